package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.jhdf.GlobalHeap;
import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.AttributeNameForIndexedAttributesRecord;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.datatype.VariableLength;
import io.jhdf.object.message.AttributeInfoMessage;
import io.jhdf.object.message.AttributeMessage;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.NumberType;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static io.jhdf.Utils.createSubBuffer;
import static io.jhdf.Utils.readBytesAsUnsignedLong;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/**
 * Reads the attributes of one HDF5 file. Any number of them can point to one large value, so each use is charged.
 */
final class Hdf5Attributes
{
    private static final String DIMENSION_LIST = "DIMENSION_LIST";
    private static final Set<String> BOOKKEEPING = ImmutableSet.of("_NCProperties", "_nc3_strict", "_Netcdf4Dimid", "_Netcdf4Coordinates");

    private final Hdf5Storage storage;
    private final Map<Long, GlobalHeap> heaps = new HashMap<>();

    Hdf5Attributes(Hdf5Storage storage)
    {
        this.storage = storage;
    }

    List<AttributeMessage> messages(Hdf5Header header)
    {
        List<AttributeMessage> messages = Lists.newArrayList(header.all(AttributeMessage.class));
        header.find(AttributeInfoMessage.class).filter(info -> info.getFractalHeapAddress() != UNDEFINED_ADDRESS).ifPresent(info -> {
            Hdf5Heap heap = new Hdf5Heap(storage, info.getFractalHeapAddress());
            for (AttributeNameForIndexedAttributesRecord entry : new BTreeV2<AttributeNameForIndexedAttributesRecord>(storage, info.getAttributeNameBTreeAddress()).getRecords()) {
                ByteBuffer message = heap.get(entry.getHeapId());
                storage.chargeStructure(message.remaining());
                Hdf5Header.withPlainAttribute(message, 0).ifPresent(plain -> messages.add(new AttributeMessage(plain, storage, entry.getFlags())));
            }
        });
        messages.removeIf(message -> message.getDataBuffer() == null || BOOKKEEPING.contains(message.getName()));
        return messages;
    }

    Attributes values(List<AttributeMessage> messages)
    {
        Attributes attributes = new Attributes();
        for (AttributeMessage message : messages) {
            DataType type = message.getDataType();
            Optional<NumberType> number = Hdf5Chunks.numberType(type);
            if (number.isPresent()) {
                attributes.put(message.getName(), number.get(), number.get().readAll(message.getDataBuffer().slice().order(((OrderedDataType) type).getByteOrder())));
            }
            else if (type instanceof StringData || (type instanceof VariableLength sequence && sequence.isVariableLengthString())) {
                attributes.put(message.getName(), elements(message).stream().map(Hdf5Attributes::text).collect(joining(",")));
            }
        }
        return attributes;
    }

    /**
     * Where the dataset of each of a variable's dimensions lies, as far as its attributes say.
     */
    List<Long> dimensionAddresses(List<AttributeMessage> messages)
    {
        return messages.stream().filter(message -> message.getName().equals(DIMENSION_LIST)).findFirst().map(this::elements).orElse(ImmutableList.of()).stream()
                .map(references -> references.hasRemaining() ? readBytesAsUnsignedLong(references.order(LITTLE_ENDIAN), storage.getSizeOfOffsets()) : UNDEFINED_ADDRESS)
                .collect(toImmutableList());
    }

    private List<ByteBuffer> elements(AttributeMessage message)
    {
        ByteBuffer data = message.getDataBuffer().slice().order(LITTLE_ENDIAN);
        List<ByteBuffer> elements = new ArrayList<>();
        while (data.hasRemaining()) {
            ByteBuffer element = createSubBuffer(data, message.getDataType().getSize());
            elements.add(message.getDataType() instanceof VariableLength ? follow(element) : element);
            storage.chargeStructure(Integer.BYTES + elements.getLast().remaining());
        }
        return elements;
    }

    private ByteBuffer follow(ByteBuffer pointer)
    {
        long heap = readBytesAsUnsignedLong(pointer.position(Integer.BYTES), storage.getSizeOfOffsets());
        int index = pointer.getInt();
        if (index == 0) {
            return ByteBuffer.allocate(0);
        }
        return heaps.computeIfAbsent(heap, address -> new GlobalHeap(storage, address)).getObjectData(index);
    }

    private static String text(ByteBuffer bytes)
    {
        String text = UTF_8.decode(bytes).toString();
        int end = text.indexOf('\0');
        return end < 0 ? text : text.substring(0, end);
    }
}
