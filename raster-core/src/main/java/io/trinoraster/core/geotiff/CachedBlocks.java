package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.Prefetch;
import io.trinoraster.core.io.RangeReader;
import io.trinoraster.core.io.RangeReader.Range;
import io.trinoraster.core.io.StoredBlock;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static java.lang.Math.max;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/**
 * The decoded blocks of a GeoTIFF: from the cache, or else fetched together with their missing neighbours in one request.
 * The requests of one window to a remote file run side by side.
 */
final class CachedBlocks
        implements BlockProvider
{
    private static final int MAX_MERGED_BYTES = 8 << 20;
    private static final int PLANE_BYTES = 96;

    private final OutsideFile file;
    private final GeoTiff tiff;
    private final FileAccess access;
    private final FileCache cache;

    private record Decoded(List<Pixels> planes) {}

    CachedBlocks(OutsideFile file, GeoTiff tiff, FileAccess access)
    {
        this.file = requireNonNull(file, "file is null");
        this.tiff = requireNonNull(tiff, "tiff is null");
        this.access = requireNonNull(access, "access is null");
        this.cache = access.cache();
    }

    @Override
    public Optional<StoredBlock> stored(TiffBlock block)
    {
        return Optional.of(toStored(block));
    }

    private StoredBlock toStored(TiffBlock block)
    {
        return new StoredBlock(file, block, block.offset(), block.length(), tiff.decodedBytes(block), (bytes, offset) -> decode(block, bytes, offset));
    }

    @Override
    public Iterator<List<Pixels>> decoded(List<TiffBlock> blocks)
    {
        RangeReader reader = new RangeReader(file, cache, access.readAhead());
        if (blocks.size() == 1 || access.store().backgroundRequests(file.name()).isEmpty() || blocks.stream().allMatch(block -> cached(block) != null)) {
            return IntStream.range(0, blocks.size()).mapToObj(index -> planes(reader, blocks, index)).iterator();
        }
        Prefetch<Integer> indexes = new Prefetch<>(access, IntStream.range(0, blocks.size()).iterator(), index -> ImmutableList.of(toStored(blocks.get(index))));
        return Iterators.transform(indexes, index -> {
            try {
                return planes(reader, blocks, index);
            }
            catch (RuntimeException e) {
                indexes.close();
                throw e;
            }
        });
    }

    private List<Pixels> planes(RangeReader reader, List<TiffBlock> blocks, int index)
    {
        TiffBlock block = blocks.get(index);
        Decoded cached = cached(block);
        if (cached == null) {
            access.fetcher().await(toStored(block));
            cached = cached(block);
        }
        if (cached != null) {
            cache.blocks().hit();
            return cached.planes();
        }
        Cancellation.poll();
        Range range = reader.known(block.offset(), block.length()).orElseGet(() -> reader.range(block.offset(), mergedLength(blocks, index)));
        return decode(block, range.bytes(), range.indexOf(block.offset()));
    }

    private Decoded cached(TiffBlock block)
    {
        return cache.get(file, block, Decoded.class);
    }

    private List<Pixels> decode(TiffBlock block, byte[] bytes, int offset)
    {
        cache.blocks().miss();
        List<Pixels> planes = tiff.decode(block, bytes, offset);
        cache.put(file, block, new Decoded(planes), planes.stream().mapToLong(plane -> plane.sizeInBytes() + PLANE_BYTES).sum());
        return planes;
    }

    private int mergedLength(List<TiffBlock> blocks, int first)
    {
        long start = blocks.get(first).offset();
        long end = start + blocks.get(first).length();
        for (TiffBlock block : blocks.subList(first + 1, blocks.size())) {
            long blockEnd = block.offset() + block.length();
            if (block.offset() - end > access.readAhead() || blockEnd - start > MAX_MERGED_BYTES) {
                break;
            }
            if (cached(block) == null) {
                end = max(end, blockEnd);
            }
        }
        return toIntExact(end - start);
    }
}
