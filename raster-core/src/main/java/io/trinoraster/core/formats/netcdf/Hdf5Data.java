package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import io.jhdf.btree.BTreeV1;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.BTreeIndex;
import io.jhdf.dataset.chunked.indexing.ChunkIndex;
import io.jhdf.dataset.chunked.indexing.ExtensibleArrayIndex;
import io.jhdf.dataset.chunked.indexing.FixedArrayIndex;
import io.jhdf.dataset.chunked.indexing.ImplicitChunkIndex;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.DataLayoutMessage.CompactDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ContiguousDataLayoutMessage;
import io.jhdf.object.message.DataSpace;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.DataTypeMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.trinoraster.core.io.StreamCodecs;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;

/**
 * Loads the values of an HDF5 dataset. The library's own way inflates without a bound, and takes chunks that were never written for zeros.
 */
final class Hdf5Data
{
    private static final int DEFLATE = 1;
    private static final int SHUFFLE = 2;
    private static final int CHECKSUM = 3;
    private static final int CHECKSUM_BYTES = 4;

    private static final int SINGLE_CHUNK = 1;
    private static final int IMPLICIT = 2;
    private static final int FIXED_ARRAY = 3;
    private static final int EXTENSIBLE_ARRAY = 4;
    private static final int TREE = 5;

    private final Hdf5Storage storage;
    private final Hdf5Header header;
    private final DataType type;
    private final int valueBytes;
    private final DataSpace space;
    private final int[] shape;
    private final List<FilterInfo> filters;

    Hdf5Data(Hdf5Storage storage, Hdf5Header header)
    {
        this.storage = storage;
        this.header = header;
        type = header.find(DataTypeMessage.class).orElseThrow().getDataType();
        valueBytes = type.getSize();
        space = header.find(DataSpaceMessage.class).orElseThrow().getDataSpace();
        shape = space.getDimensions();
        filters = header.find(FilterPipelineMessage.class).map(FilterPipelineMessage::getFilters).orElse(ImmutableList.of());
        // Deflate twice would make gigabytes of work out of a few bytes
        checkArgument(filters.stream().map(FilterInfo::getId).distinct().count() == filters.size(), "a variable repeats a filter");
    }

    static Optional<NumberType> numberType(DataType type)
    {
        if (type instanceof FloatingPoint) {
            return Optional.of(type.getSize() == Float.BYTES ? NumberType.FLOAT : NumberType.DOUBLE).filter(number -> number.bytes() == type.getSize());
        }
        if (!(type instanceof FixedPoint integer)) {
            return Optional.empty();
        }
        return ImmutableList.of(NumberType.BYTE, NumberType.SHORT, NumberType.INT, NumberType.LONG).stream()
                .filter(number -> number.bytes() == type.getSize())
                .map(number -> integer.isSigned() ? number : number.unsigned())
                .findAny();
    }

    ByteBuffer load(String file)
    {
        ByteBuffer data = ByteBuffer.allocate(Arrays.stream(shape).reduce(valueBytes, Math::multiplyExact)).order(((OrderedDataType) type).getByteOrder());
        header.find(FillValueMessage.class).filter(FillValueMessage::isFillValueDefined).ifPresent(message -> fill(data.array(), message.getFillValue()));
        switch (header.find(DataLayoutMessage.class).orElse(null)) {
            case CompactDataLayoutMessage layout -> data.put(0, layout.getDataBuffer(), 0, data.limit());
            case ContiguousDataLayoutMessage layout -> {
                if (layout.getAddress() != UNDEFINED_ADDRESS) {
                    data.put(0, storage.map(layout.getAddress(), layout.getSize()), 0, data.limit());
                }
            }
            case ChunkedDataLayoutMessage layout -> {
                if (layout.getBTreeAddress() != UNDEFINED_ADDRESS) {
                    loadChunks(file, layout.getChunkDimensions(), _ -> BTreeV1.createDataBTree(storage, layout.getBTreeAddress(), shape.length).getChunks(), data.array());
                }
            }
            case ChunkedDataLayoutMessageV4 layout -> {
                if (layout.getAddress() != UNDEFINED_ADDRESS) {
                    // The last is the size of a value
                    int[] lengths = layout.getChunkDimensions();
                    loadChunks(file, Arrays.copyOf(lengths, lengths.length - 1), info -> chunks(layout, info), data.array());
                }
            }
            case null, default -> throw new IllegalArgumentException("a variable has no layout");
        }
        return data;
    }

    private void fill(byte[] data, ByteBuffer value)
    {
        value.get(0, data, 0, valueBytes);
        for (int filled = valueBytes; filled < data.length; filled *= 2) {
            System.arraycopy(data, 0, data, filled, min(filled, data.length - filled));
        }
    }

    private Collection<Chunk> chunks(ChunkedDataLayoutMessageV4 layout, DatasetInfo info)
    {
        if (layout.getIndexingType() == TREE) {
            return new BTreeIndex(storage, layout.getAddress(), info).getAllChunks();
        }
        // The library places these chunks by counting them, which is right only if none is missing and only the first dimension can grow
        checkArgument(IntStream.range(1, shape.length).allMatch(i -> space.getMaxSizes()[i] == shape[i]), "a variable can grow along a dimension other than its first");
        long count = IntStream.range(0, shape.length).map(i -> ceilDiv(shape[i], info.getChunkDimensions()[i])).reduce(1, Math::multiplyExact);
        storage.chargeStructure(count * shape.length);
        ChunkIndex index = switch (layout.getIndexingType()) {
            case SINGLE_CHUNK -> new SingleChunkIndex(layout, info);
            case IMPLICIT -> new ImplicitChunkIndex(layout.getAddress(), info);
            case FIXED_ARRAY -> new FixedArrayIndex(storage, layout.getAddress(), info);
            case EXTENSIBLE_ARRAY -> new ExtensibleArrayIndex(storage, layout.getAddress(), info);
            default -> throw new IllegalArgumentException("index %s is unknown".formatted(layout.getIndexingType()));
        };
        Collection<Chunk> chunks = index.getAllChunks();
        checkArgument(chunks.size() == count, "a variable is written only in part");
        return chunks;
    }

    private void loadChunks(String file, int[] chunkShape, Function<DatasetInfo, Collection<Chunk>> index, byte[] data)
    {
        checkArgument(chunkShape.length == shape.length && Arrays.stream(chunkShape).allMatch(length -> length > 0), "its chunks do not fit its variable");
        double chunkBytes = Arrays.stream(chunkShape).asDoubleStream().reduce(valueBytes, (left, right) -> left * right);
        Limits.reserveResult("A chunk of " + file, chunkBytes);
        // Each filter makes a copy
        MemoryBudget.reserveCopies(2 * (long) chunkBytes);
        for (Chunk chunk : index.apply(new DatasetInfo((int) chunkBytes, shape, chunkShape))) {
            storage.chargeValues(chunk.getSize());
            int[] corner = chunk.getChunkOffset();
            checkArgument(
                    IntStream.range(0, shape.length).allMatch(i -> corner[i] >= 0 && corner[i] < shape[i] && corner[i] % chunkShape[i] == 0),
                    "a chunk is out of place");
            paste(decode(chunk, (int) chunkBytes), chunkShape, corner, data);
        }
    }

    private byte[] decode(Chunk chunk, int chunkBytes)
    {
        ByteBuffer stored = storage.map(chunk.getAddress(), chunk.getSize());
        byte[] bytes = new byte[stored.remaining()];
        stored.get(bytes);
        for (int i = filters.size() - 1; i >= 0; i--) {
            if (!chunk.getFilterMask().get(i)) {
                bytes = switch (filters.get(i).getId()) {
                    case DEFLATE -> inflate(bytes, chunkBytes + CHECKSUM_BYTES);
                    case SHUFFLE -> unshuffle(bytes, valueBytes);
                    case CHECKSUM -> Arrays.copyOf(bytes, bytes.length - CHECKSUM_BYTES);
                    default -> throw new IllegalArgumentException("filter %s (%s) is not supported".formatted(filters.get(i).getId(), filters.get(i).getName()));
                };
            }
        }
        checkArgument(bytes.length == chunkBytes, "a chunk holds %s bytes, not %s", bytes.length, chunkBytes);
        return bytes;
    }

    private static byte[] inflate(byte[] input, int capacity)
    {
        byte[] output = new byte[capacity];
        try {
            return Arrays.copyOf(output, StreamCodecs.inflate(input, 0, input.length, output));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static byte[] unshuffle(byte[] input, int valueBytes)
    {
        byte[] output = input.clone();
        int count = input.length / valueBytes;
        for (int part = 0; part < valueBytes; part++) {
            for (int i = 0; i < count; i++) {
                output[i * valueBytes + part] = input[part * count + i];
            }
        }
        return output;
    }

    private void paste(byte[] chunk, int[] chunkShape, int[] corner, byte[] data)
    {
        int[] extent = new int[shape.length];
        Arrays.setAll(extent, i -> min(chunkShape[i], shape[i] - corner[i]));
        // A run along the last dimension at a time
        int[] steps = new int[shape.length];
        Arrays.setAll(steps, i -> i == shape.length - 1 ? extent[i] : 1);
        int[] position = new int[shape.length];
        do {
            int from = 0;
            int to = 0;
            for (int i = 0; i < shape.length; i++) {
                from = from * chunkShape[i] + position[i];
                to = to * shape[i] + corner[i] + position[i];
            }
            System.arraycopy(chunk, from * valueBytes, data, to * valueBytes, extent[shape.length - 1] * valueBytes);
        }
        while (advance(position, steps, extent));
    }

    /**
     * Moves like an odometer, and says whether there is a position left.
     */
    private static boolean advance(int[] position, int[] steps, int[] limits)
    {
        for (int i = position.length - 1; i >= 0; i--) {
            if (steps[i] < limits[i] - position[i]) {
                position[i] += steps[i];
                return true;
            }
            position[i] = 0;
        }
        return false;
    }
}
