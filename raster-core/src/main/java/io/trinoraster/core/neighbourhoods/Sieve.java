package io.trinoraster.core.neighbourhoods;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.vectorize.Connectedness;
import io.trinoraster.core.vectorize.Regions;

import java.util.Arrays;

import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.core.vectorize.Regions.NONE;

/**
 * Gives each small patch the value of its largest neighbour, by the rules of gdal_sieve: where that is small too, the value of
 * the first large patch that a chain of largest neighbours leads to. Of equally large neighbours, the first met in row order counts.
 */
public final class Sieve
{
    private final Regions regions;
    private final long minPixels;
    // Both by the number of a region
    private final int[] sizes;
    private final int[] successors;

    private Sieve(Pixels pixels, long minPixels, Connectedness connectedness)
    {
        this.minPixels = minPixels;
        MemoryBudget.reserve(2L * Integer.BYTES * pixels.size());
        regions = new Regions(pixels, connectedness);
        sizes = new int[pixels.size()];
        successors = new int[pixels.size()];
        Arrays.fill(successors, NONE);
        for (int row = 0; row < pixels.height(); row++) {
            Cancellation.poll();
            for (int column = 0; column < pixels.width(); column++) {
                int region = regions.at(column, row);
                if (region != NONE) {
                    sizes[region]++;
                }
            }
        }
        for (int row = 0; row < pixels.height(); row++) {
            Cancellation.poll();
            for (int column = 0; column < pixels.width(); column++) {
                int region = regions.at(column, row);
                meet(region, regions.at(column, row - 1));
                if (connectedness == Connectedness.CORNERS) {
                    meet(region, regions.at(column - 1, row - 1));
                    meet(region, regions.at(column + 1, row - 1));
                }
                meet(region, regions.at(column - 1, row));
            }
        }
    }

    public static Raster apply(Raster raster, Band band, long minPixels, Connectedness connectedness)
    {
        if (minPixels < 1) {
            throw invalid("minPixels must be at least 1, not %s", minPixels);
        }
        Limits.reserveResult(raster.grid().width(), raster.grid().height(), 1, raster.pixelType());
        Pixels source = Limits.readWhole(raster, band);
        Sieve sieve = new Sieve(source, minPixels, connectedness);
        Pixels result = source.copy(source.window());
        for (int row = 0; row < source.height(); row++) {
            Cancellation.poll();
            for (int column = 0; column < source.width(); column++) {
                int region = sieve.regions.at(column, row);
                int large = region == NONE ? NONE : sieve.follow(region);
                if (large != NONE && large != region) {
                    result.fill(row * source.width() + column, 1, source.sample(large));
                }
            }
        }
        return raster.withBands(raster.pixelType(), ImmutableList.of(new Band(band.info(), result)));
    }

    private void meet(int first, int second)
    {
        if (first != second && first != NONE && second != NONE) {
            offer(first, second);
            offer(second, first);
        }
    }

    private void offer(int region, int neighbour)
    {
        if (successors[region] == NONE || sizes[successors[region]] < sizes[neighbour]) {
            successors[region] = neighbour;
        }
    }

    /**
     * The large region at the end of a chain, or none. The chain is shortened, so that it is walked only once.
     */
    private int follow(int start)
    {
        int end = start;
        while (end != NONE && sizes[end] < minPixels) {
            int next = successors[end];
            // All regions choose by one order of sizes and meetings, so the only circles are pairs
            end = next != NONE && sizes[next] < minPixels && successors[next] == end ? NONE : next;
        }
        int region = start;
        while (region != end && region != NONE) {
            int next = successors[region];
            successors[region] = end;
            region = next;
        }
        return end;
    }
}
