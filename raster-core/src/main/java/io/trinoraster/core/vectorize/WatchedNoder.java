package io.trinoraster.core.vectorize;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import org.locationtech.jts.algorithm.RobustLineIntersector;
import org.locationtech.jts.noding.IntersectionAdder;
import org.locationtech.jts.noding.MCIndexNoder;
import org.locationtech.jts.noding.SegmentString;

import java.util.Collection;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Finds where lines cross, as JTS does for a buffer. On the way it polls for a cancel, and reserves what JTS's graph of the crossings will take.
 */
final class WatchedNoder
        extends MCIndexNoder
{
    private static final int VERTEX_BYTES = 128;
    private static final int LINE_BYTES = 1024;
    private static final int CROSSING_BYTES = 2048;
    private static final int PAIRS_BETWEEN_POLLS = 1024;

    private final Crossings crossings;

    /**
     * @param maxPairs of segments that have to be compared
     */
    WatchedNoder(long maxPairs)
    {
        crossings = new Crossings(maxPairs);
        setSegmentIntersector(crossings);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public void computeNodes(Collection lines)
    {
        long bytes = 0;
        for (Object line : lines) {
            bytes += LINE_BYTES + (long) VERTEX_BYTES * ((SegmentString) line).size();
        }
        MemoryBudget.reserve(bytes);
        super.computeNodes(lines);
        crossings.settle();
    }

    boolean foundIntersection()
    {
        return crossings.hasIntersection();
    }

    private static final class Crossings
            extends IntersectionAdder
    {
        private final long maxPairs;
        private long pairs;
        private int reserved;

        Crossings(long maxPairs)
        {
            super(new RobustLineIntersector());
            this.maxPairs = maxPairs;
        }

        @Override
        public void processIntersections(SegmentString first, int firstSegment, SegmentString second, int secondSegment)
        {
            super.processIntersections(first, firstSegment, second, secondSegment);
            pairs++;
            if (pairs % PAIRS_BETWEEN_POLLS == 0) {
                settle();
            }
        }

        void settle()
        {
            Cancellation.poll();
            if (pairs > maxPairs) {
                throw invalid("The geometry has more than %s pairs of edges whose boxes overlap. Simplify it first, with simplify_geometry", maxPairs);
            }
            MemoryBudget.reserve((long) CROSSING_BYTES * (numInteriorIntersections - reserved));
            reserved = numInteriorIntersections;
        }
    }
}
