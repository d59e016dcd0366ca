package io.trinoraster.core.formats.netcdf;

import java.nio.ByteBuffer;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.math.LongMath.log2;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static io.trinoraster.core.formats.netcdf.Hdf5Blocks.CHECKSUM_BYTES;
import static io.trinoraster.core.formats.netcdf.Hdf5Blocks.PREFIX_BYTES;
import static io.trinoraster.core.formats.netcdf.Hdf5Storage.number;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.toIntExact;
import static java.math.RoundingMode.FLOOR;

/**
 * The B-tree in which HDF5 1.10 indexes the chunks of a dataset with several unlimited dimensions. A look-up reads one path from its root.
 * A node has records, each an entry and a chunk's position, and then its children, each an address and counts of records.
 */
record Hdf5NewerTree(Hdf5Blocks blocks, long header)
        implements Hdf5Index
{
    private static final int MAX_DEPTH = 16;

    @Override
    public Optional<StoredChunk> find(int[] position)
    {
        int addressBytes = blocks.addressBytes();
        int rootAt = PREFIX_BYTES + 10;
        ByteBuffer head = blocks.read("BTHD", header, rootAt + addressBytes + Short.BYTES + blocks.lengthBytes());
        int room = head.getInt(PREFIX_BYTES) - PREFIX_BYTES - CHECKSUM_BYTES;
        int recordBytes = head.getChar(PREFIX_BYTES + 4);
        int depth = head.getChar(PREFIX_BYTES + 6);
        int entryBytes = recordBytes - position.length * Long.BYTES;
        checkArgument(depth <= MAX_DEPTH && entryBytes >= addressBytes && room >= recordBytes, "its index of chunks does not fit their variable");
        int countBytes = bytesFor(room / recordBytes);
        int[] childBytes = childBytes(depth, room, recordBytes, addressBytes + countBytes);

        long address = blocks.address(head, rootAt);
        int count = head.getChar(rootAt + addressBytes);
        for (int level = depth; level >= 0 && address != UNDEFINED_ADDRESS; level--) {
            ByteBuffer node = blocks.read(level == 0 ? "BTLF" : "BTIN", address, PREFIX_BYTES + (long) count * recordBytes + (count + 1L) * childBytes[level]);
            int low = 0;
            int high = count;
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = compare(node, PREFIX_BYTES + middle * recordBytes + entryBytes, position);
                if (order == 0) {
                    return blocks.entry(node, PREFIX_BYTES + middle * recordBytes, entryBytes);
                }
                if (order < 0) {
                    low = middle + 1;
                }
                else {
                    high = middle;
                }
            }
            if (level > 0) {
                int child = PREFIX_BYTES + count * recordBytes + low * childBytes[level];
                address = blocks.address(node, child);
                count = toIntExact(number(node, child + addressBytes, countBytes));
            }
        }
        return Optional.empty();
    }

    /**
     * For each level from the leaves. From level 2 on, a child also counts all records beneath it, in as few bytes as the most there can be.
     */
    private static int[] childBytes(int depth, int room, int recordBytes, int plainBytes)
    {
        int[] bytes = new int[depth + 1];
        long mostBeneath = room / recordBytes;
        for (int level = 1; level <= depth; level++) {
            bytes[level] = plainBytes + (level == 1 ? 0 : bytesFor(mostBeneath));
            long mostRecords = (room - bytes[level]) / (recordBytes + bytes[level]);
            mostBeneath = multiplyExact(mostRecords + 1, mostBeneath) + mostRecords;
        }
        return bytes;
    }

    private static int bytesFor(long number)
    {
        return log2(number, FLOOR) / Byte.SIZE + 1;
    }

    private static int compare(ByteBuffer node, int start, int[] position)
    {
        int order = 0;
        for (int i = 0; i < position.length && order == 0; i++) {
            order = Long.compare(node.getLong(start + i * Long.BYTES), position[i]);
        }
        return order;
    }
}
