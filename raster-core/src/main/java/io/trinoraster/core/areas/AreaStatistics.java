package io.trinoraster.core.areas;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.zones.CoveredPixels;
import io.trinoraster.core.zones.WeightedStatistics;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isNaN;

/**
 * Statistics in which each valid pixel weighs the ground that a zone covers of it, over any number of rasters.
 */
public final class AreaStatistics
{
    public static final int BYTES = Double.BYTES + WeightedStatistics.BYTES;

    private final WeightedStatistics values = new WeightedStatistics();
    private double area;

    /**
     * @param covered weighed by their {@link PixelAreas}
     * @param factors on the same grid, what multiplies each pixel's area. A pixel whose factor is invalid is left out.
     */
    public void add(CoveredPixels covered, Band band, Optional<Band> factors)
    {
        List<Band> bands = Stream.concat(Stream.of(band), factors.stream()).collect(toImmutableList());
        covered.read(bands, (batch, areas) -> {
            if (factors.isEmpty()) {
                double before = values.weight();
                values.add(batch[0], areas);
                area += values.weight() - before;
            }
            else {
                area += applyFactors(batch[0], batch[1], areas);
                values.add(batch[0], areas);
            }
        });
    }

    /**
     * Turns the areas into weights, and returns the area that counts.
     */
    private static double applyFactors(double[] values, double[] factors, double[] areas)
    {
        double counted = 0;
        for (int i = 0; i < areas.length; i++) {
            if (areas[i] > 0 && !isNaN(values[i]) && !isNaN(factors[i])) {
                if (factors[i] < 0 || factors[i] == POSITIVE_INFINITY) {
                    throw invalid("A weight must be finite and at least 0, not %s. If that value means no data, declare it with RS_SetBandNoDataValue", factors[i]);
                }
                counted += areas[i];
                areas[i] *= factors[i];
            }
            else {
                areas[i] = 0;
            }
        }
        return counted;
    }

    public void addAll(AreaStatistics other)
    {
        area += other.area;
        values.addAll(other.values);
    }

    /**
     * In square metres, without the factors.
     */
    public double area()
    {
        return area;
    }

    public WeightedStatistics values()
    {
        return values;
    }

    public byte[] toBytes()
    {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES).putDouble(area);
        values.writeTo(bytes);
        return bytes.array();
    }

    public static AreaStatistics fromBytes(ByteBuffer bytes)
    {
        AreaStatistics statistics = new AreaStatistics();
        statistics.area = bytes.getDouble();
        statistics.values.addFrom(bytes);
        return statistics;
    }
}
