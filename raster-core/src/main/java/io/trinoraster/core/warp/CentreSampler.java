package io.trinoraster.core.warp;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.Optional;

import static java.lang.Double.NaN;

/**
 * A sampler whose pixels are valid exactly where the source pixel under their centre is.
 */
abstract class CentreSampler
        implements Sampler
{
    private final SourcePositions positions;
    private Window block;
    private Optional<Window> reach = Optional.empty();

    CentreSampler(GridMapping mapping, int capacity)
    {
        positions = new SourcePositions(mapping, capacity);
    }

    @Override
    public final void moveTo(Window newBlock)
    {
        block = newBlock;
        reach = positions.compute(block);
    }

    @Override
    public final void sample(Band band, double[] values)
    {
        reach.ifPresentOrElse(window -> sample(band, block, window, positions, values), () -> Arrays.fill(values, NaN));
    }

    abstract void sample(Band band, Window block, Window reach, SourcePositions positions, double[] values);
}
