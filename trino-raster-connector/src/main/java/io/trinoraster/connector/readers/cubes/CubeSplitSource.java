package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorSplit;
import io.trinoraster.connector.readers.Destination;
import io.trinoraster.connector.readers.ListingSplitSource;
import io.trinoraster.core.cubes.SlabPlan;
import io.trinoraster.core.model.Cancellation;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.util.Objects.requireNonNull;

/**
 * Deals the wanted slabs of each variable into splits of about equal work. It reads headers and coordinates, and no pixels.
 */
final class CubeSplitSource
        extends ListingSplitSource
{
    // Splits start small and grow, so that a small cube still reaches every core
    private static final long FIRST_SPLIT_BYTES = 4 << 20;
    private static final long SPLIT_BYTES = 256 << 20;
    private static final int GROWTH_DIVISOR = 32;
    // A row costs about as much as decoding this many bytes
    private static final long ROW_BYTES = 2 << 10;

    private final Iterator<LayerSelection> layers;
    private final Destination destination;
    private long dealtBytes;

    private LayerSelection selection;
    private long next;
    // Slabs come in batches with the same steps, and each batch has the same areas
    private long batch;
    private int batchSteps;
    private final Map<Long, Boolean> wantedAreas = new HashMap<>();

    CubeSplitSource(Iterator<LayerSelection> layers, Destination destination)
    {
        this.layers = requireNonNull(layers, "layers is null");
        this.destination = requireNonNull(destination, "destination is null");
    }

    @Override
    protected List<ConnectorSplit> planNext()
    {
        while (selection == null || !skipUnwanted()) {
            if (!layers.hasNext()) {
                return ImmutableList.of();
            }
            selection = layers.next();
            next = 0;
            batch = -1;
            wantedAreas.clear();
        }
        SlabPlan plan = selection.plan();
        long first = next;
        long end = dealtBytes + clamp(dealtBytes / GROWTH_DIVISOR, FIRST_SPLIT_BYTES, SPLIT_BYTES);
        long last;
        long largest = 0;
        do {
            last = next++;
            largest = max(largest, plan.stepsPerShare(batchSteps) * plan.stepBytes());
            dealtBytes += batchSteps * (plan.stepBytes() + plan.tiles(last).size() * ROW_BYTES);
        }
        while (dealtBytes < end && skipUnwanted());
        return ImmutableList.of(new CubeSplit(selection.layer().file(), selection.layer().name(), first, last + 1, selection.layer().stepCount(), plan.count(), largest + selection.layer().chunkBytes(), destination));
    }

    /**
     * Moves to the next slab with a wanted row, and says whether there is one.
     */
    private boolean skipUnwanted()
    {
        long perBatch = selection.plan().slabsPerBatch();
        for (long count = selection.plan().count(); next < count; next += batchSteps == 0 ? perBatch : 1) {
            Cancellation.poll();
            if (next / perBatch != batch) {
                batch = next / perBatch;
                batchSteps = selection.wantedSteps(next).length;
            }
            if (batchSteps > 0 && wantedAreas.computeIfAbsent(next % perBatch, selection::wantsArea)) {
                return true;
            }
        }
        return false;
    }
}
