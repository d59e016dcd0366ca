package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.ByteSource;

import java.nio.ByteBuffer;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;

/**
 * The B-tree in which the NetCDF library indexes chunks. A look-up reads one path from its root, where jHDF would read all of it.
 */
record Hdf5Tree(NetCdfFile file, int addressBytes, long root, int[] chunkShape)
        implements Hdf5Index
{
    // TREE
    private static final int SIGNATURE = 0x4545_5254;
    private static final int OF_CHUNKS = 1;
    private static final int PREFIX_BYTES = 8;
    private static final int MAX_LEVEL = 16;

    /**
     * Keys and children take turns. A key has a chunk's size, its skipped filters, and its corner with one more dimension.
     */
    private record Node(int level, int count, ByteBuffer entries) {}

    @Override
    public Optional<StoredChunk> find(int[] position)
    {
        if (root == UNDEFINED_ADDRESS) {
            return Optional.empty();
        }
        Node node = node(root);
        while (true) {
            int entry = lastNotAfter(node, position);
            if (entry < 0) {
                return Optional.empty();
            }
            ByteBuffer entries = node.entries();
            int key = entry * (keyBytes() + addressBytes);
            long address = addressBytes == Long.BYTES ? entries.getLong(key + keyBytes()) : Integer.toUnsignedLong(entries.getInt(key + keyBytes()));
            if (node.level() == 0) {
                return compare(node, entry, position) == 0 ? Optional.of(new StoredChunk(address, Integer.toUnsignedLong(entries.getInt(key)), entries.getInt(key + Integer.BYTES))) : Optional.empty();
            }
            Node child = node(address);
            checkArgument(child.level() == node.level() - 1, "its index of chunks runs in circles");
            node = child;
        }
    }

    private int lastNotAfter(Node node, int[] position)
    {
        int low = 0;
        int high = node.count();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(node, middle, position) <= 0) {
                low = middle + 1;
            }
            else {
                high = middle;
            }
        }
        return low - 1;
    }

    private int compare(Node node, int entry, int[] position)
    {
        int corner = entry * (keyBytes() + addressBytes) + 2 * Integer.BYTES;
        for (int i = 0; i < position.length; i++) {
            long start = node.entries().getLong(corner + i * Long.BYTES);
            // The tree has no checksum, and a chunk that is not found would pass for one never written
            checkArgument(start >= 0 && start <= Integer.MAX_VALUE && start % chunkShape[i] == 0, "a chunk is out of place");
            if (start != (long) position[i] * chunkShape[i]) {
                return Long.compare(start, (long) position[i] * chunkShape[i]);
            }
        }
        return 0;
    }

    private int keyBytes()
    {
        return 2 * Integer.BYTES + (chunkShape.length + 1) * Long.BYTES;
    }

    private Node node(long address)
    {
        return file.cache().get(ImmutableList.of(address, chunkShape.length), Node.class, () -> read(address), node -> node.entries().capacity());
    }

    private Node read(long address)
    {
        ByteSource source = file.readingAhead().get();
        ByteBuffer prefix = Hdf5Storage.read(source, address, PREFIX_BYTES);
        int level = prefix.get(5);
        checkArgument(prefix.getInt(0) == SIGNATURE && prefix.get(4) == OF_CHUNKS && level >= 0 && level <= MAX_LEVEL, "there is no index of chunks at %s", address);
        int count = prefix.getChar(6);
        // After the addresses of its neighbours
        return new Node(level, count, Hdf5Storage.read(source, address + PREFIX_BYTES + 2L * addressBytes, count * (keyBytes() + addressBytes)));
    }
}
