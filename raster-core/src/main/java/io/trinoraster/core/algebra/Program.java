package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.algebra.PixelReads.Feed;
import io.trinoraster.core.algebra.PixelReads.Gaps;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.LongConsumer;

import static java.lang.Math.min;

/**
 * A script, compiled for rasters of one {@link Signature}.
 *
 * @param bands what it reads at the current pixel
 * @param neighbours what it reads at constant offsets
 * @param positional whether it asks for a pixel's column or row
 * @param writesInts whether the results of valid samples are ints, for a type of integers
 * @param deferrable whether no pixel can fail, and each depends on nothing but the inputs' values at that pixel
 */
record Program(Script script, KernelWriter.Compiled compiled, List<Feed> bands, List<Feed> neighbours, boolean positional, boolean writesInts, boolean deferrable)
{
    private static final int BLOCK_PIXELS = 1024;
    // Invalid pixels seldom come alone
    private static final int GAP_PIXELS = 64;

    record Input(PixelType type, int bandCount) {}

    record Signature(List<Input> inputs, int resultBands, PixelType resultType, boolean direct)
    {
        static Signature of(List<Raster> rasters, PixelType type, OptionalDouble noData, int bandCount)
        {
            ImmutableList.Builder<Input> inputs = ImmutableList.builder();
            for (Raster raster : rasters) {
                inputs.add(new Input(raster.pixelType(), raster.bands().size()));
            }
            return new Signature(inputs.build(), bandCount, type, ScriptResults.isDirect(type, noData));
        }
    }

    /**
     * @param reservation takes the bytes of the work, without the result
     */
    List<Band> run(List<Raster> rasters, PixelType type, OptionalDouble noData, int bandCount, LongConsumer reservation)
    {
        Grid grid = rasters.getFirst().grid();
        int blockPixels = (int) min(BLOCK_PIXELS, grid.size());
        reservation.accept(((long) (neighbours.size() + bandCount) * blockPixels + (positional ? 2L * grid.width() : 0)) * Double.BYTES);
        ScriptInputs inputs = new ScriptInputs(rasters, script, reservation);
        ScriptState state = new ScriptState(compiled, script.all(), grid.width());
        PixelReads reads = new PixelReads(inputs, this, blockPixels);
        ScriptResults results = new ScriptResults(grid, type, noData, bandCount, blockPixels);
        compiled.kernel().init(state, reads, results);
        for (int row = 0; row < grid.height(); row += inputs.stripHeight()) {
            Gaps gaps = reads.startStrip(row);
            int stripEnd = min(grid.height(), row + inputs.stripHeight()) * grid.width();
            for (int from = row * grid.width(); from < stripEnd; from += blockPixels) {
                Cancellation.poll();
                runBlock(state, reads, results, gaps, from, min(stripEnd, from + blockPixels));
            }
        }
        return results.toBands();
    }

    private void runBlock(ScriptState state, PixelReads reads, ScriptResults results, Gaps gaps, int blockStart, int blockEnd)
    {
        reads.startBlock(blockStart, blockEnd);
        Kernel kernel = compiled.kernel();
        int from = blockStart;
        while (from < blockEnd) {
            int to = positional ? min(blockEnd, reads.startRow(from)) : blockEnd;
            if (gaps != Gaps.MASKS) {
                from = gaps == Gaps.NONE ? kernel.runValid(state, reads, results, from, to) : kernel.runUntilNoData(state, reads, results, from, to);
                if (writesInts) {
                    results.skipTo(from);
                }
            }
            if (from < to) {
                from = kernel.runAny(state, reads, results, from, gaps == Gaps.MASKS ? to : min(to, from + GAP_PIXELS));
                if (writesInts) {
                    results.storeUpTo(from);
                }
            }
        }
        results.storeUpTo(blockEnd);
    }
}
