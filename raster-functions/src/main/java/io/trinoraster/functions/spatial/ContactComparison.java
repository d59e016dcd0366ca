package io.trinoraster.functions.spatial;

import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trinoraster.core.crs.Shape;
import io.trinoraster.core.crs.SpatialPredicates;
import org.locationtech.jts.geom.Envelope;

import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * A predicate that holds only where its operands share a point.
 */
public abstract class ContactComparison
        extends Comparison
{
    static final BiPredicate<Shape, Shape> INTERSECTS = SpatialPredicates::intersects;

    private Block searchedLeft;
    private Block searchedRight;
    private Boxes leftBoxes;
    private Boxes rightBoxes;
    // False for each row of the two blocks whose boxes are known to be apart
    private boolean[] mayMeet = new boolean[0];

    ContactComparison(Operand.Kind left, Operand.Kind right)
    {
        super(left, right);
    }

    // A join calls this for every pair, so it is as small as can be
    final Boolean test(BiPredicate<Shape, Shape> predicate, Block leftBlock, int leftPosition, Block rightBlock, int rightPosition)
    {
        if (leftPosition == rightPosition && leftBlock == searchedLeft && rightBlock == searchedRight && leftPosition < mayMeet.length && !mayMeet[leftPosition]) {
            return Boolean.FALSE;
        }
        return testPair(predicate, leftBlock, leftPosition, rightBlock, rightPosition);
    }

    private Boolean testPair(BiPredicate<Shape, Shape> predicate, Block leftBlock, int leftPosition, Block rightBlock, int rightPosition)
    {
        if (leftBlock != searchedLeft || rightBlock != searchedRight) {
            searchBoxes(leftBlock, rightBlock);
        }
        Envelope leftBox = leftBoxes.get(leftPosition);
        Envelope rightBox = rightBoxes.get(rightPosition);
        if (leftBox.disjoint(rightBox)) {
            return Boolean.FALSE;
        }
        if (predicate == INTERSECTS && (leftBoxes.covers(leftPosition, rightBox) || rightBoxes.covers(rightPosition, leftBox))) {
            return Boolean.TRUE;
        }
        return testShapes(predicate, leftBlock, leftPosition, rightBlock, rightPosition);
    }

    /**
     * Where one block repeats a value, searches the other's boxes for it, which leaves a look-up for each of the engine's calls.
     */
    private void searchBoxes(Block leftBlock, Block rightBlock)
    {
        Optional<Boxes> leftOwn = left.ownBoxes(leftBlock);
        Optional<Boxes> rightOwn = leftOwn.flatMap(first -> right.ownBoxes(rightBlock).filter(second -> second.srid() == first.srid()));
        leftBoxes = rightOwn.isPresent() ? leftOwn.orElseThrow() : left.lonLatBoxes(leftBlock);
        rightBoxes = rightOwn.orElseGet(() -> right.lonLatBoxes(rightBlock));
        if (leftBlock instanceof RunLengthEncodedBlock) {
            mayMeet = rightBoxes.meeting(leftBoxes.get(0));
        }
        else {
            mayMeet = rightBlock instanceof RunLengthEncodedBlock ? leftBoxes.meeting(rightBoxes.get(0)) : new boolean[0];
        }
        searchedLeft = leftBlock;
        searchedRight = rightBlock;
    }
}
