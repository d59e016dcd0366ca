package io.trinoraster.core.zones;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Band;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

import java.nio.ByteBuffer;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.sqrt;

/**
 * Statistics in which each valid pixel has a weight, such as the share of it that a zone covers.
 */
public final class WeightedStatistics
{
    public static final int BYTES = 5 * Double.BYTES;

    private double weight;
    private double sum;
    private double squaredDeviations;
    private double min = POSITIVE_INFINITY;
    private double max = NEGATIVE_INFINITY;

    /**
     * The same area as polygons that neither overlap nor cross themselves, which {@link #of} needs.
     */
    public static Geometry withoutOverlaps(Geometry geometry)
    {
        TopologyValidationError error = new IsValidOp(geometry).getValidationError();
        if (error != null && error.getErrorType() == TopologyValidationError.INVALID_COORDINATE) {
            // Repair would drop the point in silence; laying the zone on a grid refuses it by name
            return geometry;
        }
        Geometry result = error == null ? geometry : GeometryFixer.fix(geometry);
        if (!(result instanceof Polygonal) && result.getDimension() == 2) {
            result = OverlayNGRobust.union(result);
        }
        result.setSRID(geometry.getSRID());
        return result;
    }

    public static WeightedStatistics of(Band band, Zone zone)
    {
        WeightedStatistics statistics = new WeightedStatistics();
        CoveredPixels.of(zone, PixelWeights.EQUAL).read(ImmutableList.of(band), (values, weights) -> statistics.add(values[0], weights));
        return statistics;
    }

    /**
     * Takes the valid values whose weights are above 0.
     */
    public void add(double[] values, double[] weights)
    {
        double batchWeight = 0;
        double batchSum = 0;
        double least = min;
        double greatest = max;
        for (int i = 0; i < values.length; i++) {
            if (weights[i] > 0 && !Double.isNaN(values[i])) {
                batchWeight += weights[i];
                batchSum += weights[i] * values[i];
                if (values[i] < least) {
                    least = values[i];
                }
                if (values[i] > greatest) {
                    greatest = values[i];
                }
            }
        }
        if (batchWeight == 0) {
            return;
        }
        double batchMean = batchSum / batchWeight;
        double batchDeviations = 0;
        for (int i = 0; i < values.length; i++) {
            if (weights[i] > 0 && !Double.isNaN(values[i])) {
                batchDeviations += weights[i] * (values[i] - batchMean) * (values[i] - batchMean);
            }
        }
        add(batchWeight, batchSum, batchDeviations, least, greatest);
    }

    public void addAll(WeightedStatistics other)
    {
        add(other.weight, other.sum, other.squaredDeviations, other.min, other.max);
    }

    private void add(double addedWeight, double addedSum, double addedDeviations, double least, double greatest)
    {
        if (weight > 0 && addedWeight > 0) {
            double distance = addedSum / addedWeight - mean();
            squaredDeviations += distance * distance * weight * addedWeight / (weight + addedWeight);
        }
        weight += addedWeight;
        sum += addedSum;
        squaredDeviations += addedDeviations;
        min = Math.min(min, least);
        max = Math.max(max, greatest);
    }

    public void writeTo(ByteBuffer target)
    {
        target.putDouble(weight).putDouble(sum).putDouble(squaredDeviations).putDouble(min).putDouble(max);
    }

    /**
     * Adds what {@link #writeTo} wrote.
     */
    public void addFrom(ByteBuffer source)
    {
        add(source.getDouble(), source.getDouble(), source.getDouble(), source.getDouble(), source.getDouble());
    }

    /**
     * The sum of the weights. Nothing else has a meaning when it is 0.
     */
    public double weight()
    {
        return weight;
    }

    public double sum()
    {
        return sum;
    }

    public double mean()
    {
        return sum / weight;
    }

    public double populationDeviation()
    {
        return sqrt(squaredDeviations / weight);
    }

    public double min()
    {
        return min;
    }

    public double max()
    {
        return max;
    }
}
