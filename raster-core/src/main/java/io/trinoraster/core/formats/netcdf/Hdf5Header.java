package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.jhdf.object.message.AttributeInfoMessage;
import io.jhdf.object.message.AttributeMessage;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataSpaceMessage;
import io.jhdf.object.message.DataTypeMessage;
import io.jhdf.object.message.FillValueMessage;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.object.message.Message;
import io.jhdf.object.message.ObjectHeaderContinuationMessage;
import io.jhdf.object.message.SymbolTableMessage;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;
import static io.jhdf.Utils.createSubBuffer;
import static io.jhdf.Utils.readBytesAsUnsignedInt;
import static io.jhdf.checksum.ChecksumUtils.validateChecksum;
import static java.lang.Math.addExact;

/**
 * The messages that describe a group or a dataset. The library parses only those that a raster needs:
 * a few kilobytes of nested types would make it allocate gigabytes.
 */
final class Hdf5Header
{
    // OHDR
    private static final int SIGNATURE = 0x5244_484F;
    private static final int SIGNATURE_BYTES = 4;
    private static final int CHECKSUM_BYTES = 4;
    private static final int OLD_PREFIX_BYTES = 16;
    private static final int HAS_CREATION_ORDER = 0x04;
    private static final int HAS_ATTRIBUTE_LIMITS = 0x10;
    private static final int HAS_TIMES = 0x20;
    private static final int SHARED = 0x02;

    // The library refuses it. Left out, its dataset would seem never written
    private static final int EXTERNAL_DATA = 7;
    private static final Set<Integer> NEEDED = ImmutableSet.of(
            AttributeInfoMessage.MESSAGE_TYPE,
            DataLayoutMessage.MESSAGE_TYPE,
            DataSpaceMessage.MESSAGE_TYPE,
            EXTERNAL_DATA,
            FillValueMessage.MESSAGE_TYPE,
            FilterPipelineMessage.MESSAGE_TYPE,
            LinkInfoMessage.MESSAGE_TYPE,
            LinkMessage.MESSAGE_TYPE,
            ObjectHeaderContinuationMessage.MESSAGE_TYPE,
            SymbolTableMessage.MESSAGE_TYPE);
    // Integers, floats, text and references
    private static final Set<Integer> PLAIN_TYPES = ImmutableSet.of(0, 1, 3, 7);
    private static final List<String> TYPE_NAMES = ImmutableList.of("integer", "float", "time", "char", "bit field", "opaque", "compound", "reference", "enum", "vlen", "array", "complex");
    private static final int ENUM_TYPE = 8;
    private static final int SEQUENCE_TYPE = 9;
    private static final int TYPE_PREFIX_BYTES = 8;
    private static final int INTEGER_TYPE_BYTES = 12;
    // Version 4, and chunked
    private static final int NEWER_CHUNKED_LAYOUT = 0x0204;

    private final Hdf5Storage storage;
    private final List<Message> messages = new ArrayList<>();
    private final Queue<ByteBuffer> blocks = new ArrayDeque<>();
    private final boolean oldVersion;
    private final int flags;
    private boolean plainEdges;
    private String typeName = "unknown";

    Hdf5Header(Hdf5Storage storage, long address)
    {
        this.storage = storage;
        ByteBuffer start = storage.map(address, SIGNATURE_BYTES + 2);
        oldVersion = start.getInt(0) != SIGNATURE;
        flags = oldVersion ? 0 : start.get(SIGNATURE_BYTES + 1);
        if (oldVersion) {
            checkArgument(start.get(0) == 1, "there is no header at %s", address);
            blocks.add(storage.readBufferFromAddress(address + OLD_PREFIX_BYTES, storage.map(address, OLD_PREFIX_BYTES).getInt(8)));
        }
        else {
            int sizeAt = start.limit() + ((flags & HAS_TIMES) == 0 ? 0 : 16) + ((flags & HAS_ATTRIBUTE_LIMITS) == 0 ? 0 : 4);
            int sizeBytes = 1 << (flags & 3);
            int size = readBytesAsUnsignedInt(storage.map(address + sizeAt, sizeBytes), sizeBytes);
            blocks.add(checked(storage.readBufferFromAddress(address, addExact(size, sizeAt + sizeBytes + CHECKSUM_BYTES)), sizeAt + sizeBytes));
        }
        while (!blocks.isEmpty()) {
            readBlock(blocks.remove());
        }
    }

    <T extends Message> Iterable<T> all(Class<T> type)
    {
        return Iterables.filter(messages, type);
    }

    <T extends Message> Optional<T> find(Class<T> type)
    {
        return Optional.ofNullable(Iterables.getFirst(all(type), null));
    }

    /**
     * Whether chunks that reach beyond the dataset skip its filters. The library drops this flag.
     */
    boolean hasPlainEdges()
    {
        return plainEdges;
    }

    String typeName()
    {
        return typeName;
    }

    private static String typeName(ByteBuffer message, int position)
    {
        int kind = message.get(position) & 0xF;
        if (kind == SEQUENCE_TYPE && (message.get(position + 1) & 0xF) == 1) {
            return "string";
        }
        String name = kind < TYPE_NAMES.size() ? TYPE_NAMES.get(kind) : "unknown";
        // Of integers and floats only some sizes are read
        return kind <= 1 ? name + Byte.SIZE * (long) message.getInt(position + 4) : name;
    }

    /**
     * The attribute that starts at a position of a message, as {@link #withPlainType} gives it.
     */
    static Optional<ByteBuffer> withPlainAttribute(ByteBuffer message, int start)
    {
        int version = message.get(start);
        int nameBytes = message.getChar(start + 2);
        if (version == 1) {
            return withPlainType(message, start + 8 + Math.ceilDiv(nameBytes, 8) * 8);
        }
        // Its flags say that its type or shape lies elsewhere
        return message.get(start + 1) == 0 ? withPlainType(message, start + (version == 2 ? 8 : 9) + nameBytes) : Optional.empty();
    }

    /**
     * Empty unless the library may parse the type at a position. An enum gives way to the integers that it is made of.
     */
    private static Optional<ByteBuffer> withPlainType(ByteBuffer message, int position)
    {
        int kind = message.get(position) & 0xF;
        int base = position + TYPE_PREFIX_BYTES;
        if (kind == ENUM_TYPE && (message.get(base) & 0xF) == 0) {
            return Optional.of(ByteBuffer.allocate(message.limit()).order(message.order()).put(0, message, 0, message.limit()).put(position, message, base, INTEGER_TYPE_BYTES));
        }
        return Optional.of(message).filter(_ -> PLAIN_TYPES.contains(kind == SEQUENCE_TYPE ? message.get(base) & 0xF : kind));
    }

    private static ByteBuffer checked(ByteBuffer block, int firstMessage)
    {
        validateChecksum(block);
        return block.position(firstMessage).limit(block.limit() - CHECKSUM_BYTES);
    }

    private void readBlock(ByteBuffer block)
    {
        boolean ordered = (flags & HAS_CREATION_ORDER) != 0;
        int typeBytes = oldVersion ? 2 : 1;
        int prefixBytes = oldVersion ? 8 : 4 + (ordered ? 2 : 0);
        while (block.remaining() >= prefixBytes) {
            int type = oldVersion ? block.getChar(block.position()) : block.get(block.position());
            ByteBuffer message = createSubBuffer(block, prefixBytes + block.getChar(block.position() + typeBytes));
            boolean shared = (message.get(typeBytes + Short.BYTES) & SHARED) != 0;
            Optional<ByteBuffer> needed = switch (type) {
                case DataTypeMessage.MESSAGE_TYPE -> shared ? Optional.empty() : withPlainType(message, prefixBytes);
                case AttributeMessage.MESSAGE_TYPE -> shared ? Optional.of(message) : withPlainAttribute(message, prefixBytes);
                default -> Optional.of(message).filter(_ -> NEEDED.contains(type));
            };
            if (type == DataTypeMessage.MESSAGE_TYPE) {
                typeName = shared ? "user-defined" : typeName(message, prefixBytes);
            }
            if (type == DataLayoutMessage.MESSAGE_TYPE) {
                plainEdges = message.getChar(prefixBytes) == NEWER_CHUNKED_LAYOUT && (message.get(prefixBytes + Short.BYTES) & 1) != 0;
            }
            if (needed.isPresent()) {
                checkArgument(!shared, "its headers share messages");
                add(oldVersion ? Message.readObjectHeaderV1Message(needed.get(), storage) : Message.readObjectHeaderV2Message(needed.get(), storage, ordered));
            }
        }
    }

    private void add(Message message)
    {
        if (message instanceof ObjectHeaderContinuationMessage next) {
            ByteBuffer block = storage.readBufferFromAddress(next.getOffset(), next.getLength());
            blocks.add(oldVersion ? block : checked(block, SIGNATURE_BYTES));
        }
        else {
            messages.add(message);
        }
    }
}
