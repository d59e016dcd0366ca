package io.trinoraster.core.survey;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.ResampledGrids;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;

import java.util.Arrays;
import java.util.random.RandomGenerator;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A random sample of the finite values of rasters. Whenever it grows too large it drops half, so each value is as likely to be in it as any other.
 */
public final class ValueSample
{
    static final int MOST_VALUES = 40_000;

    private long seen;
    private double keptShare;
    private double[] values;
    private int size;

    public ValueSample()
    {
        this(0, 1, new double[0]);
    }

    public ValueSample(long seen, double keptShare, double[] values)
    {
        this.seen = seen;
        this.keptShare = keptShare;
        this.values = values;
        size = values.length;
    }

    /**
     * How many pixels it has looked at, valid or not.
     */
    public long seen()
    {
        return seen;
    }

    public double keptShare()
    {
        return keptShare;
    }

    public double[] values()
    {
        return Arrays.copyOf(values, size);
    }

    public long retainedBytes()
    {
        return (long) values.length * Double.BYTES;
    }

    /**
     * Looks at evenly spaced pixels of each band, up to so many a side. Shrinking the raster lets an out-db one use its overviews.
     */
    public void add(Raster raster, int side, RandomGenerator random)
    {
        Grid grid = ResampledGrids.ofSize(raster.grid(), min(side, raster.grid().width()), min(side, raster.grid().height()));
        Raster shrunk = Warp.toGrid(raster, grid, raster.crs(), Resampling.NEAREST);
        for (Band band : shrunk.bands()) {
            Pixels pixels = Limits.readWhole(shrunk, band);
            seen += pixels.size();
            for (int index = 0; index < pixels.size(); index++) {
                if (Double.isFinite(pixels.value(index))) {
                    offer(pixels.value(index), 1, random);
                }
            }
        }
    }

    public void addAll(ValueSample other, RandomGenerator random)
    {
        seen += other.seen;
        while (keptShare > other.keptShare) {
            dropHalf(random);
        }
        for (int index = 0; index < other.size; index++) {
            offer(other.values[index], other.keptShare, random);
        }
    }

    /**
     * @param share of the values that came this far
     */
    private void offer(double value, double share, RandomGenerator random)
    {
        if (size >= MOST_VALUES) {
            dropHalf(random);
        }
        if (random.nextDouble() * share < keptShare) {
            if (size == values.length) {
                values = Arrays.copyOf(values, max(1024, 2 * size));
            }
            values[size++] = value;
        }
    }

    private void dropHalf(RandomGenerator random)
    {
        int kept = 0;
        for (int index = 0; index < size; index++) {
            if (random.nextBoolean()) {
                values[kept++] = values[index];
            }
        }
        size = kept;
        keptShare /= 2;
    }
}
