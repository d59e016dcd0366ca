package io.trinoraster.functions;

import io.trinoraster.core.codec.DeferredPixels;
import io.trinoraster.core.codec.StoredRow;

import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Adds up the rasters of a block. Bands that are not fetched yet count as held: the engine asks once, and they may arrive at any time.
 */
final class BlockSize
{
    private static final int POSITION_BYTES = 8;

    private final Map<StoredRow.Group, Long> bytesByGroup = new IdentityHashMap<>(1);
    private SizedRaster previous;
    private long bytes;
    private long retainedBytes;

    static BlockSize of(SizedRaster[] rasters, int count)
    {
        BlockSize size = new BlockSize();
        for (int position = 0; position < count; position++) {
            size.add(rasters[position]);
        }
        return size;
    }

    static long bytesOf(SizedRaster nullable)
    {
        return POSITION_BYTES + (nullable == null ? 0 : nullable.bytes());
    }

    void add(SizedRaster nullable)
    {
        bytes += bytesOf(nullable);
        // A join repeats a raster without copying it
        if (nullable == null || nullable == previous) {
            return;
        }
        previous = nullable;
        retainedBytes += nullable.ownBytes();
        for (DeferredPixels stored : nullable.storedRows()) {
            StoredRow.Group group = stored.row().group();
            long before = bytesByGroup.getOrDefault(group, 0L);
            long after = Math.min(before + stored.maxRowBytes(), group.pixelBytes());
            bytesByGroup.put(group, after);
            retainedBytes += after - before;
        }
    }

    long bytes()
    {
        return bytes;
    }

    long retainedBytes()
    {
        return retainedBytes;
    }
}
