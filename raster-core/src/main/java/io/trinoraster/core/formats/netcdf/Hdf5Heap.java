package io.trinoraster.core.formats.netcdf;

import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.HugeFractalHeapObjectUnfilteredRecord;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

import static com.google.common.base.Preconditions.checkArgument;
import static io.jhdf.Utils.createSubBuffer;
import static io.jhdf.Utils.readBytesAsUnsignedLong;
import static io.jhdf.checksum.ChecksumUtils.checksum;
import static io.jhdf.checksum.ChecksumUtils.validateChecksum;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.toIntExact;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * A fractal heap, in which HDF5 keeps the attributes or links of an object that has many. The library's own loses the blocks after
 * an unused one, and refuses a second long attribute. Climate models write both.
 */
final class Hdf5Heap
{
    // FRHP
    private static final int SIGNATURE = 0x5048_5246;
    private static final int BLOCKS_HAVE_CHECKSUMS = 0x02;
    private static final int MANAGED = 0;
    private static final int HUGE = 1;
    private static final int TINY = 2;

    private final Hdf5Storage storage;
    private final int addressBytes;
    private final boolean checksBlocks;
    private final long hugeTree;
    // Blocks lie in rows of this many. Those of the first two rows have the first size, and then it doubles from row to row
    private final int width;
    private final long firstBlockBytes;
    private final long largestBlockBytes;
    private final int offsetBytes;
    private final int lengthBytes;
    private final long root;
    private final int rootRows;
    private final Map<Long, ByteBuffer> blocks = new HashMap<>();

    Hdf5Heap(Hdf5Storage storage, long address)
    {
        this.storage = storage;
        addressBytes = storage.getSizeOfOffsets();
        int sizeBytes = storage.getSizeOfLengths();
        ByteBuffer header = storage.map(address, 26 + 12L * sizeBytes + 3L * addressBytes);
        checkArgument(header.getInt(0) == SIGNATURE && header.getChar(7) == 0, "there is no plain heap at %s", address);
        validateChecksum(header);
        checksBlocks = (header.get(9) & BLOCKS_HAVE_CHECKSUMS) != 0;
        hugeTree = readBytesAsUnsignedLong(header.position(14 + sizeBytes), addressBytes);
        width = header.position(14 + 10 * sizeBytes + 2 * addressBytes).getChar();
        firstBlockBytes = readBytesAsUnsignedLong(header, sizeBytes);
        largestBlockBytes = readBytesAsUnsignedLong(header, sizeBytes);
        offsetBytes = ceilDiv(header.getChar(), Byte.SIZE);
        root = readBytesAsUnsignedLong(header.position(header.position() + Short.BYTES), addressBytes);
        rootRows = header.getChar();
        checkArgument(width > 0 && firstBlockBytes > 0 && rootRows < Long.SIZE, "the heap at %s has no blocks", address);
        lengthBytes = min(ceilDiv(log2(largestBlockBytes), Byte.SIZE), log2(Integer.toUnsignedLong(header.getInt(10))) / Byte.SIZE + 1);
    }

    ByteBuffer get(ByteBuffer heapId)
    {
        ByteBuffer id = heapId.slice().order(LITTLE_ENDIAN);
        int first = id.get() & 0xFF;
        return switch (first >> 4) {
            case MANAGED -> managed(root, rootRows, firstBlockBytes, number(id, offsetBytes), toIntExact(number(id, lengthBytes)));
            case HUGE -> huge(number(id, min(id.remaining(), Long.BYTES)));
            case TINY -> createSubBuffer(id, (first & 0xF) + 1);
            default -> throw new IllegalArgumentException("an object of a heap is of an unknown kind");
        };
    }

    /**
     * @param rows 0 for a block that holds objects, and has this size
     */
    private ByteBuffer managed(long address, int rows, long size, long offset, int length)
    {
        int prefixBytes = 5 + addressBytes + offsetBytes;
        if (rows == 0) {
            return blocks.computeIfAbsent(address, _ -> objects(address, size, prefixBytes)).slice(toIntExact(offset), length).order(LITTLE_ENDIAN);
        }
        ByteBuffer children = blocks.computeIfAbsent(address, _ -> {
            ByteBuffer block = storage.map(address, prefixBytes + (long) rows * width * addressBytes + Integer.BYTES);
            validateChecksum(block);
            return block;
        });
        long rest = offset;
        for (int row = 0; row < rows; row++) {
            long blockBytes = multiplyExact(firstBlockBytes, 1L << max(0, row - 1));
            if (rest / blockBytes < width) {
                long child = number(children.position(prefixBytes + (row * width + (int) (rest / blockBytes)) * addressBytes), addressBytes);
                return managed(child, blockBytes <= largestBlockBytes ? 0 : row - log2(width), blockBytes, rest % blockBytes, length);
            }
            rest -= blockBytes * width;
        }
        throw new IllegalArgumentException("an object lies outside its heap");
    }

    private ByteBuffer objects(long address, long size, int prefixBytes)
    {
        ByteBuffer block = storage.map(address, size);
        if (checksBlocks) {
            int stated = block.getInt(prefixBytes);
            checkArgument(checksum(block.putInt(prefixBytes, 0).array()) == stated, "the checksum of the heap block at %s is wrong", address);
        }
        return block;
    }

    private ByteBuffer huge(long number)
    {
        return new BTreeV2<HugeFractalHeapObjectUnfilteredRecord>(storage, hugeTree).getRecords().stream()
                .filter(object -> object.getId() == number)
                .findFirst()
                .map(object -> storage.map(object.getAddress(), object.getLength()))
                .orElseThrow(() -> new IllegalArgumentException("an object is missing from its heap"));
    }

    private static long number(ByteBuffer bytes, int count)
    {
        long number = Hdf5Storage.number(bytes, bytes.position(), count);
        bytes.position(bytes.position() + count);
        return number;
    }

    private static int log2(long number)
    {
        return Long.SIZE - 1 - Long.numberOfLeadingZeros(number);
    }
}
