package io.trinoraster.core.outdb;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.trinoraster.core.io.BackgroundRequests.Request;
import io.trinoraster.core.io.Prefetch;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.StoredBlock;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.collect.Comparators.emptiesFirst;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Math.max;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

/**
 * Gives the items of some work in their order, while the remote files of the coming ones are opened and their blocks fetched, many at once.
 * That only fills caches: each item then reads its pixels as ever, and meets any fault itself. For one thread.
 */
public final class ComingReads<T>
        implements Iterator<T>, AutoCloseable
{
    private static final int READS_OPENED_TOGETHER = 128;
    private static final int MAX_OPEN_FILES = 256;
    private static final int HEADER_BYTES = 128 << 10;
    // The usual height of a block
    private static final int ROWS_READ_TOGETHER = 512;
    // A sweep holds two rows of blocks and a part of the next, usually of 16 bits
    private static final int SWEEP_BYTES_PER_COLUMN = 5 * ROWS_READ_TOGETHER;
    private static final int NARROWEST_SWEEP = 1024;
    private static final Comparator<FileReference> FILE_ORDER = comparing(FileReference::uri)
            .thenComparingInt(reference -> reference.window().y() / ROWS_READ_TOGETHER)
            .thenComparingInt(reference -> reference.window().x());

    private final OutDbReader reader = OutDbReader.current();
    private final Iterator<T> items;
    private final Function<T, List<PixelSource>> readsOf;
    private final Prefetch<Item<T>> prefetch;
    private final Map<String, Opening> files = new HashMap<>();

    private record Item<T>(T value, List<FileReference> reads) {}

    private record Opening(Request request, AtomicReference<RasterFile> file) {}

    /**
     * @param readsOf what {@link PixelSource#fileReads} gives for the reads of an item
     */
    public ComingReads(Iterator<T> items, Function<T, List<PixelSource>> readsOf)
    {
        this.items = requireNonNull(items, "items is null");
        this.readsOf = requireNonNull(readsOf, "readsOf is null");
        this.prefetch = new Prefetch<>(reader.access(), Iterators.concat(batches()), this::blocks);
    }

    public static boolean isRemote(PixelSource source)
    {
        return source.file().flatMap(OutDbReader.current().access().store()::backgroundRequests).isPresent();
    }

    /**
     * How many pixels wide a sweep down so many stacked bands may be, if each of their blocks is to be decoded once.
     */
    public static long widthInCache(int bands)
    {
        return max(NARROWEST_SWEEP, OutDbReader.current().access().cache().maxBytes() / SWEEP_BYTES_PER_COLUMN / max(1, bands));
    }

    /**
     * The reads of all pixels of a raster's bands in files.
     */
    public static List<PixelSource> ofWhole(Raster raster)
    {
        return raster.bands().stream().flatMap(band -> band.source().fileReads(raster.grid().window()).stream()).collect(toImmutableList());
    }

    /**
     * For work that may be done in any order: in this one a block is needed only for a while, and its neighbours with it.
     */
    public static <T> ComingReads<T> inFileOrder(List<T> items, Function<T, List<PixelSource>> readsOf)
    {
        List<Map.Entry<T, Optional<FileReference>>> placed = new ArrayList<>();
        items.forEach(item -> placed.add(Map.entry(item, references(readsOf.apply(item)).findFirst())));
        placed.sort(Map.Entry.comparingByValue(emptiesFirst(FILE_ORDER)));
        return new ComingReads<>(Iterators.transform(placed.iterator(), Map.Entry::getKey), readsOf);
    }

    private static Stream<FileReference> references(List<PixelSource> reads)
    {
        return reads.stream().map(read -> ((OutDbPixels) read).reference());
    }

    @Override
    public boolean hasNext()
    {
        return prefetch.hasNext();
    }

    @Override
    public T next()
    {
        return prefetch.next().value();
    }

    private Iterator<Iterator<Item<T>>> batches()
    {
        return new AbstractIterator<>()
        {
            @Override
            protected Iterator<Item<T>> computeNext()
            {
                return items.hasNext() ? openBatch().iterator() : endOfData();
            }
        };
    }

    private List<Item<T>> openBatch()
    {
        if (files.size() > MAX_OPEN_FILES) {
            files.clear();
        }
        List<Item<T>> batch = new ArrayList<>();
        for (int reads = 0; reads < READS_OPENED_TOGETHER && items.hasNext(); reads += max(1, batch.getLast().reads().size())) {
            T item = items.next();
            // Cubes fetch their chunks themselves
            batch.add(new Item<>(item, references(readsOf.apply(item)).filter(reference -> reference.cubeStep().isEmpty()).collect(toImmutableList())));
            batch.getLast().reads().forEach(this::startOpening);
        }
        return batch;
    }

    private void startOpening(FileReference reference)
    {
        if (!files.containsKey(reference.uri())) {
            reader.access().store().backgroundRequests(reference.uri()).ifPresent(background -> {
                AtomicReference<RasterFile> file = new AtomicReference<>();
                files.put(reference.uri(), new Opening(background.start(() -> MemoryBudget.runIfSpare(HEADER_BYTES, () -> reader.openIfTiff(reference).ifPresent(file::set))), file));
            });
        }
    }

    private List<StoredBlock> blocks(Item<T> item)
    {
        List<StoredBlock> blocks = new ArrayList<>();
        for (FileReference reference : item.reads()) {
            Opening opening = files.get(reference.uri());
            if (opening != null) {
                opening.request().await();
                Optional.ofNullable(opening.file().get()).ifPresent(file -> blocks.addAll(blocks(file, reference)));
            }
        }
        return blocks;
    }

    private List<StoredBlock> blocks(RasterFile file, FileReference reference)
    {
        long reach = Prefetch.reach(reader.access().cache());
        try {
            // A read of more than the reach fetches ahead by itself, as it goes
            if (reference.window().size() > reach || !holds(file, reference)) {
                return ImmutableList.of();
            }
            List<StoredBlock> blocks = file.blocksUnder(reference.overview(), ImmutableList.of(reference.band() - 1), reference.window());
            return blocks.stream().mapToLong(StoredBlock::decodedBytes).sum() > reach ? ImmutableList.of() : blocks;
        }
        catch (RasterException _) {
            return ImmutableList.of();
        }
    }

    // The file may have been replaced
    private static boolean holds(RasterFile file, FileReference reference)
    {
        return (reference.overview() == 0 || (reference.overview() > 0 && reference.overview() <= file.overviewCount()))
                && reference.band() >= 1 && reference.band() <= file.storedBands().size()
                && file.grid(reference.overview()).window().contains(reference.window());
    }

    /**
     * Gives up the requests that are still under way.
     */
    @Override
    public void close()
    {
        files.values().forEach(opening -> opening.request().cancel());
        prefetch.close();
    }
}
