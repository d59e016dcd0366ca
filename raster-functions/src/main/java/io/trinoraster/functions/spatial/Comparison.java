package io.trinoraster.functions.spatial;

import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trinoraster.core.crs.Shape;
import io.trinoraster.core.crs.SpatialPredicates;
import org.locationtech.jts.geom.Envelope;

import java.util.Optional;
import java.util.function.BiPredicate;

import static io.trinoraster.functions.Calls.call;
import static java.lang.Math.cos;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.toRadians;

/**
 * A spatial predicate with its two operands. A NULL operand gives NULL.
 * <p>
 * The SQL functions take plain blocks and look for NULL themselves. The engine's adapters for either cost several virtual
 * calls for each pair of a join, which is more than rejecting the pair does.
 */
public abstract class Comparison
{
    // No degree of latitude is shorter than this
    private static final double METRES_PER_DEGREE = 110_500;

    private final Operand left;
    private final Operand right;
    private Block siftedLeft;
    private Block siftedRight;
    private Boxes leftBoxes;
    private Boxes rightBoxes;
    private boolean oneRepeats;
    private boolean leftRepeats;
    // Where one side repeats a value: whether its box meets that of each position of the other
    private boolean[] boxesMeet = new boolean[0];

    Comparison(Operand.Kind left, Operand.Kind right)
    {
        this.left = new Operand(left);
        this.right = new Operand(right);
    }

    final Boolean test(BiPredicate<Shape, Shape> predicate, Object leftValue, Object rightValue)
    {
        if (leftValue == null || rightValue == null) {
            return null;
        }
        return call(() -> predicate.test(left.shape(leftValue), right.shape(rightValue)));
    }

    final Boolean test(BiPredicate<Shape, Shape> predicate, Block leftBlock, int leftPosition, Block rightBlock, int rightPosition)
    {
        if (leftBlock != siftedLeft || rightBlock != siftedRight) {
            sift(leftBlock, rightBlock);
        }
        if (oneRepeats ? !boxesMeet[leftRepeats ? rightPosition : leftPosition] : leftBoxes.get(leftPosition).disjoint(rightBoxes.get(rightPosition))) {
            return Boolean.FALSE;
        }
        return testShapes(predicate, leftBlock, leftPosition, rightBlock, rightPosition);
    }

    /**
     * Searches one block's boxes for the value that the other repeats, which leaves a look-up for each of the engine's calls.
     */
    private void sift(Block leftBlock, Block rightBlock)
    {
        Optional<Boxes> leftOwn = left.ownBoxes(leftBlock);
        Optional<Boxes> rightOwn = leftOwn.flatMap(first -> right.ownBoxes(rightBlock).filter(second -> second.srid() == first.srid()));
        leftBoxes = rightOwn.isPresent() ? leftOwn.orElseThrow() : left.lonLatBoxes(leftBlock);
        rightBoxes = rightOwn.orElseGet(() -> right.lonLatBoxes(rightBlock));

        leftRepeats = leftBlock instanceof RunLengthEncodedBlock;
        oneRepeats = leftRepeats != (rightBlock instanceof RunLengthEncodedBlock);
        if (oneRepeats) {
            int count = (leftRepeats ? rightBlock : leftBlock).getPositionCount();
            if (boxesMeet.length < count) {
                boxesMeet = new boolean[count];
            }
            (leftRepeats ? rightBoxes : leftBoxes).markMeeting((leftRepeats ? leftBoxes : rightBoxes).get(0), boxesMeet);
        }
        siftedLeft = leftBlock;
        siftedRight = rightBlock;
    }

    final Boolean isNear(Object leftValue, Object rightValue, double metres)
    {
        return test(withinDistance(metres), leftValue, rightValue);
    }

    final Boolean isNear(Block leftBlock, int leftPosition, Block rightBlock, int rightPosition, double metres)
    {
        if (leftBlock != siftedLeft) {
            leftBoxes = left.lonLatBoxes(leftBlock);
            siftedLeft = leftBlock;
        }
        if (rightBlock != siftedRight) {
            rightBoxes = right.lonLatBoxes(rightBlock);
            siftedRight = rightBlock;
        }
        if (metres >= 0 && areApart(leftBoxes.get(leftPosition), rightBoxes.get(rightPosition), metres / METRES_PER_DEGREE)) {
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

    private Boolean testShapes(BiPredicate<Shape, Shape> predicate, Block leftBlock, int leftPosition, Block rightBlock, int rightPosition)
    {
        if (leftBlock.isNull(leftPosition) || rightBlock.isNull(rightPosition)) {
            return null;
        }
        return call(() -> predicate.test(left.shape(leftBlock, leftPosition), right.shape(rightBlock, rightPosition)));
    }
}
