package io.trinoraster.core.zones;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.sqrt;

/**
 * Statistics in which each valid pixel weighs the share of it that a zone covers.
 */
public final class WeightedStatistics
{
    // A share this close to none or all is rounding, and must not bring a neighbour into the minimum and maximum
    private static final double ROUNDING = 1e-9;

    private double weight;
    private double sum;
    private double squaredDeviations;
    private double min = POSITIVE_INFINITY;
    private double max = NEGATIVE_INFINITY;

    private WeightedStatistics() {}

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
        List<ShapePart> polygons = zone.parts().stream().filter(part -> part.kind() == ShapePart.Kind.POLYGON).collect(toImmutableList());
        // A zone far smaller than a pixel still counts
        double negligible = ROUNDING * Math.min(1, polygons.stream().mapToDouble(polygon -> polygon.box().getArea()).sum());
        MemoryBudget.reserve(Math.min(zone.box().size(), ShapePieces.LARGEST_PIECE) * Double.BYTES);
        WeightedStatistics statistics = new WeightedStatistics();
        ShapePieces.forEach(polygons, zone.grid().window(), (piece, near) -> statistics.add(band, piece, Coverage.of(near, piece, zone.grid().determinant()), negligible));
        return statistics;
    }

    private void add(Band band, Window piece, double[] shares, double negligible)
    {
        Pixels pixels = null;
        double[] values = new double[piece.width()];
        for (int rowStart = 0; rowStart < shares.length; rowStart += piece.width()) {
            if (!cleanRow(shares, rowStart, piece.width(), negligible)) {
                continue;
            }
            if (pixels == null) {
                pixels = band.read(piece);
            }
            pixels.readValues(rowStart, piece.width(), values, 0);
            addRow(values, shares, rowStart);
        }
    }

    /**
     * Takes the rounding out of a row's shares, and tells whether any is left.
     */
    private static boolean cleanRow(double[] shares, int start, int length, double negligible)
    {
        boolean covered = false;
        for (int i = start; i < start + length; i++) {
            if (shares[i] <= negligible) {
                shares[i] = 0;
                continue;
            }
            if (shares[i] >= 1 - ROUNDING) {
                shares[i] = 1;
            }
            covered = true;
        }
        return covered;
    }

    private void addRow(double[] values, double[] shares, int rowStart)
    {
        double rowWeight = 0;
        double rowSum = 0;
        for (int i = 0; i < values.length; i++) {
            if (shares[rowStart + i] > 0 && !Double.isNaN(values[i])) {
                rowWeight += shares[rowStart + i];
                rowSum += shares[rowStart + i] * values[i];
                min = Math.min(min, values[i]);
                max = Math.max(max, values[i]);
            }
        }
        if (rowWeight == 0) {
            return;
        }
        double rowMean = rowSum / rowWeight;
        for (int i = 0; i < values.length; i++) {
            if (shares[rowStart + i] > 0 && !Double.isNaN(values[i])) {
                squaredDeviations += shares[rowStart + i] * (values[i] - rowMean) * (values[i] - rowMean);
            }
        }
        if (weight > 0) {
            double distance = rowMean - mean();
            squaredDeviations += distance * distance * weight * rowWeight / (weight + rowWeight);
        }
        weight += rowWeight;
        sum += rowSum;
    }

    /**
     * The covered area in pixels. Nothing else has a meaning when it is 0.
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
