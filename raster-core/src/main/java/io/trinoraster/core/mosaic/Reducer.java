package io.trinoraster.core.mosaic;

import java.util.List;

/**
 * Combines the layers over one piece of one band. NaN is an invalid value.
 */
interface Reducer
{
    void clear();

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
