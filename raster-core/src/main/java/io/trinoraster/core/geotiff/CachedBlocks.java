package io.trinoraster.core.geotiff;

import com.google.common.collect.AbstractIterator;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RangeReader;
import io.trinoraster.core.io.RangeReader.Range;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;

import java.util.Iterator;
import java.util.List;

import static java.lang.Math.max;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/**
 * The decoded blocks of a GeoTIFF: from the cache, or else fetched together with their missing neighbours in one request.
 */
final class CachedBlocks
        implements BlockProvider
{
    private static final int MAX_MERGED_BYTES = 8 << 20;
    private static final int PLANE_BYTES = 96;

    private final OutsideFile file;
    private final GeoTiff tiff;
    private final FileCache cache;
    private final int readAhead;

    private record Decoded(List<Pixels> planes) {}

    CachedBlocks(OutsideFile file, GeoTiff tiff, FileCache cache, int readAhead)
    {
        this.file = requireNonNull(file, "file is null");
        this.tiff = requireNonNull(tiff, "tiff is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.readAhead = readAhead;
    }

    @Override
    public Iterator<List<Pixels>> decoded(List<TiffBlock> blocks)
    {
        RangeReader reader = new RangeReader(file, cache, readAhead);
        return new AbstractIterator<>()
        {
            private int index;

            @Override
            protected List<Pixels> computeNext()
            {
                return index == blocks.size() ? endOfData() : planes(reader, blocks, index++);
            }
        };
    }

    private List<Pixels> planes(RangeReader reader, List<TiffBlock> blocks, int index)
    {
        TiffBlock block = blocks.get(index);
        Decoded cached = cache.get(file, block, Decoded.class);
        if (cached != null) {
            cache.blocks().hit();
            return cached.planes();
        }
        Cancellation.poll();
        cache.blocks().miss();
        Range range = reader.known(block.offset(), block.length()).orElseGet(() -> reader.range(block.offset(), mergedLength(blocks, index)));
        List<Pixels> planes = tiff.decode(block, range.bytes(), range.indexOf(block.offset()));
        cache.put(file, block, new Decoded(planes), planes.stream().mapToLong(plane -> plane.sizeInBytes() + PLANE_BYTES).sum());
        return planes;
    }

    private int mergedLength(List<TiffBlock> blocks, int first)
    {
        long start = blocks.get(first).offset();
        long end = start + blocks.get(first).length();
        for (TiffBlock block : blocks.subList(first + 1, blocks.size())) {
            long blockEnd = block.offset() + block.length();
            if (block.offset() - end > readAhead || blockEnd - start > MAX_MERGED_BYTES) {
                break;
            }
            if (cache.get(file, block, Decoded.class) == null) {
                end = max(end, blockEnd);
            }
        }
        return toIntExact(end - start);
    }
}
