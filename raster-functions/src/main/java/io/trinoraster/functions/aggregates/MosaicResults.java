package io.trinoraster.functions.aggregates;

import io.trinoraster.core.memory.HeapShare;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.mosaic.Mosaic;
import io.trinoraster.core.outdb.ComingReads;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.CoreCalls.run;
import static java.lang.Math.round;
import static java.util.Comparator.comparingLong;

/**
 * Makes the mosaics of a state's groups as the engine asks for them, which is by their numbers and so all over the map.
 * Neighbouring tiles share the blocks of their files, so the coming mosaics over files are made together, neighbour after neighbour, and wait for their turn.
 */
final class MosaicResults
{
    // Trino runs an aggregation on each core
    private static final long MAX_WAITING_BYTES = HeapShare.WAITING_MOSAICS.bytes() / Runtime.getRuntime().availableProcessors();

    private final Map<Integer, Raster> waiting = new HashMap<>();
    private long waitingBytes;

    private record Group(int number, Mosaic mosaic)
    {
        double column()
        {
            return mosaic.grid().upperLeftX() / mosaic.grid().scaleX();
        }

        double row()
        {
            return mosaic.grid().upperLeftY() / mosaic.grid().scaleY();
        }
    }

    Raster take(ObjectState<Mosaic> state, Mosaic mosaic)
    {
        if (!waiting.containsKey(state.group())) {
            if (!readsFiles(mosaic)) {
                return call(mosaic::result);
            }
            make(comingGroups(state));
        }
        waitingBytes -= mosaic.resultBytes();
        return waiting.remove(state.group());
    }

    long retainedBytes()
    {
        return waitingBytes;
    }

    private List<Group> comingGroups(ObjectState<Mosaic> state)
    {
        List<Group> groups = new ArrayList<>();
        long bytes = waitingBytes;
        for (int number = state.group(); number < state.groupCount(); number++) {
            Optional<Mosaic> mosaic = state.get(number).filter(MosaicResults::readsFiles);
            if (mosaic.isPresent() && !waiting.containsKey(number)) {
                bytes += mosaic.get().resultBytes();
                if (bytes > MAX_WAITING_BYTES && !groups.isEmpty()) {
                    break;
                }
                groups.add(new Group(number, mosaic.get()));
            }
        }
        return groups;
    }

    private void make(List<Group> groups)
    {
        try (ComingReads<Group> coming = new ComingReads<>(call(() -> inStrips(groups)).iterator(), group -> reads(group.mosaic()))) {
            // A call for each, so that their working memory does not add up
            for (int made = 0; made < groups.size(); made++) {
                run(() -> {
                    Group group = coming.next();
                    waiting.put(group.number(), group.mosaic().result());
                    waitingBytes += group.mosaic().resultBytes();
                    MemoryBudget.checkRoomToKeep(0);
                });
            }
        }
    }

    // Down one upright strip and up the next, each so narrow that the blocks of a row of its tiles stay in the cache for the next row
    private static List<Group> inStrips(List<Group> groups)
    {
        Mosaic deepest = groups.stream().map(Group::mosaic).max(comparingLong(Mosaic::retainedBytes)).orElseThrow();
        long width = ComingReads.widthInCache(planes(deepest).mapToInt(plane -> ComingReads.ofWhole(plane).size()).sum());
        double left = groups.stream().mapToDouble(Group::column).min().orElseThrow();
        ToLongFunction<Group> strip = group -> round(group.column() - left) / width;
        return groups.stream()
                .sorted(comparingLong(strip)
                        .thenComparingDouble(group -> strip.applyAsLong(group) % 2 == 0 ? group.row() : -group.row())
                        .thenComparingDouble(Group::column))
                .collect(toImmutableList());
    }

    private static boolean readsFiles(Mosaic mosaic)
    {
        return planes(mosaic).flatMap(plane -> plane.bands().stream()).anyMatch(band -> band.source().file().isPresent());
    }

    private static List<PixelSource> reads(Mosaic mosaic)
    {
        return planes(mosaic).flatMap(plane -> ComingReads.ofWhole(plane).stream()).collect(toImmutableList());
    }

    private static Stream<Raster> planes(Mosaic mosaic)
    {
        return mosaic.layers().stream().flatMap(layer -> layer.planes().stream());
    }
}
