package io.trinoraster.core.mosaic;

import java.util.Arrays;
import java.util.List;

/**
 * Combines the layers over one piece of one band. NaN is an invalid value.
 */
interface Reducer
{
    /**
     * Suits a reducer whose planes are all of its state, and start at 0.
     */
    default void clear()
    {
        folded().forEach(plane -> Arrays.fill(plane, 0));
    }

    /**
     * Takes a run of one layer, which lies at the offset in the piece.
     *
     * @param planes the layer's values, then any further planes of a folded layer or the scores of a best pixel
     */
    void add(Layer layer, double[][] planes, int offset, int length);

    /**
     * The planes of a layer that stands for all so far.
     */
    List<double[]> folded();

    /**
     * The result's bands for this band. It may use up what was added.
     */
    List<double[]> result();
}
