package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static java.util.Comparator.comparingLong;

/**
 * Assembles a window of one resolution from its blocks, and gives each band its validity mask.
 *
 * @param data the number of the image with the samples
 * @param mask the number of the image with their mask, which overrides the masks that come from bands
 */
record WindowReader(List<TiffImage> images, int data, OptionalInt mask, BandMask bandMask)
{
    BlockLayout layout()
    {
        return images.get(data).layout();
    }

    List<Pixels> read(List<Integer> bands, Window window, BlockProvider provider)
    {
        Canvas canvas = canvas(bands, window);
        Optional<Canvas> maskCanvas = maskCanvas(bands, window);
        boolean maskPerBand = hasMaskPerBand();
        canvas.fillGaps();
        maskCanvas.ifPresent(Canvas::fillGaps);
        List<TiffBlock> blocks = blocks(canvas, maskCanvas);
        Iterator<List<Pixels>> decoded = provider.decoded(ImmutableList.copyOf(blocks));
        for (TiffBlock block : blocks) {
            Cancellation.poll();
            (block.image() == data ? canvas : maskCanvas.orElseThrow()).paste(block, decoded.next());
        }

        boolean[] shared = maskCanvas.isEmpty() ? bandMask.compute(canvas) : null;
        if (maskCanvas.isPresent() && !maskPerBand) {
            shared = Masks.nonZero(maskCanvas.get().band(0));
        }
        ImmutableList.Builder<Pixels> result = ImmutableList.builderWithExpectedSize(bands.size());
        for (int band : bands) {
            Pixels pixels = canvas.band(band);
            if (maskPerBand) {
                pixels = Masks.apply(pixels, Masks.nonZero(maskCanvas.orElseThrow().band(band)));
            }
            else if (mask.isPresent() || bandMask.covers(band)) {
                pixels = Masks.apply(pixels, shared);
            }
            result.add(pixels);
        }
        return result.build();
    }

    List<TiffBlock> blocksUnder(List<Integer> bands, Window window)
    {
        return blocks(canvas(bands, window), maskCanvas(bands, window));
    }

    private Canvas canvas(List<Integer> bands, Window window)
    {
        BitSet wanted = toBitSet(bands);
        if (mask.isEmpty()) {
            bandMask.addInputs(wanted);
        }
        return new Canvas(data, images.get(data), wanted, window);
    }

    private Optional<Canvas> maskCanvas(List<Integer> bands, Window window)
    {
        if (mask.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Canvas(mask.getAsInt(), images.get(mask.getAsInt()), toBitSet(hasMaskPerBand() ? bands : ImmutableList.of(0)), window));
    }

    private boolean hasMaskPerBand()
    {
        return mask.isPresent() && images.get(mask.getAsInt()).layout().bands() > 1;
    }

    private static List<TiffBlock> blocks(Canvas canvas, Optional<Canvas> maskCanvas)
    {
        List<TiffBlock> blocks = new ArrayList<>();
        canvas.addBlocks(blocks);
        maskCanvas.ifPresent(present -> present.addBlocks(blocks));
        blocks.sort(comparingLong(TiffBlock::offset));
        return blocks;
    }

    private static BitSet toBitSet(List<Integer> bands)
    {
        BitSet set = new BitSet();
        bands.forEach(set::set);
        return set;
    }
}
