package io.trinoraster.functions.spatial;

import io.trino.spi.block.Block;
import io.trinoraster.core.crs.Shape;
import io.trinoraster.core.crs.SpatialPredicates;
import org.locationtech.jts.geom.Envelope;

import java.util.function.BiPredicate;

import static java.lang.Math.cos;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.toRadians;

/**
 * Whether two operands are within a distance, which may differ from row to row.
 */
public abstract class DistanceComparison
        extends Comparison
{
    // No degree of latitude is shorter than this
    private static final double METRES_PER_DEGREE = 110_500;

    DistanceComparison(Operand.Kind left, Operand.Kind right)
    {
        super(left, right);
    }

    final Boolean isNear(Object leftValue, Object rightValue, double metres)
    {
        return test(withinDistance(metres), leftValue, rightValue, metres);
    }

    final Boolean isNear(Block leftBlock, int leftPosition, Block rightBlock, int rightPosition, double metres)
    {
        if (metres >= 0 && areApart(left.lonLatBoxes(leftBlock).get(leftPosition), right.lonLatBoxes(rightBlock).get(rightPosition), metres / METRES_PER_DEGREE)) {
            return Boolean.FALSE;
        }
        return testShapes(withinDistance(metres), leftBlock, leftPosition, rightBlock, rightPosition);
    }

    private static BiPredicate<Shape, Shape> withinDistance(double metres)
    {
        return (first, second) -> SpatialPredicates.withinDistance(first, second, metres);
    }

    /**
     * Whether two boxes are certainly further apart than an arc of a meridian.
     */
    private static boolean areApart(Envelope first, Envelope second, double degrees)
    {
        if (max(first.getMinY() - second.getMaxY(), second.getMinY() - first.getMaxY()) > degrees) {
            return true;
        }
        double gap = max(first.getMinX() - second.getMaxX(), second.getMinX() - first.getMaxX());
        double gapAcrossAntimeridian = 360 - (max(first.getMaxX(), second.getMaxX()) - min(first.getMinX(), second.getMinX()));
        double furthestLatitude = max(-first.getMinY(), first.getMaxY()) + degrees;
        return furthestLatitude < 90 && min(gap, gapAcrossAntimeridian) * cos(toRadians(furthestLatitude)) > degrees;
    }
}
