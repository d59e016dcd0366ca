package io.trinoraster.core.warp;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Envelope;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.warp.BilinearRows.nextLeftOut;
import static io.trinoraster.core.warp.BilinearRows.unlessEqual;
import static io.trinoraster.core.warp.Steps.weight;
import static io.trinoraster.core.warp.Steps.whole;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.floor;

/**
 * What {@link PointSampler} gives for bilinear, several times as fast, for imagery of up to 16 bits.
 * It keeps no positions and no doubles, but for the few pixels that {@link BilinearRows} leaves out.
 */
final class WholeNumberBilinear
{
    static final int BLOCK_SIDE = 256;

    private static final double WHOLE_WEIGHT = 1 << Steps.WEIGHT_BITS;
    // Well within what Steps can count
    private static final int LONGEST_WINDOW_SIDE = 2 * BLOCK_SIDE;
    private static final int INVALID = -1;

    private final GridMapping mapping;
    private final int lowest;
    private final int[] wholeValues = new int[BLOCK_SIDE + BilinearRows.PADDING];
    private final double[] otherValues = new double[BLOCK_SIDE];
    // The source around a block, counted from the type's lowest value, and INVALID outside the source too
    private int[] window = new int[0];
    private int stride;

    WholeNumberBilinear(GridMapping mapping, PixelType type)
    {
        this.mapping = mapping;
        lowest = (int) type.minimum();
    }

    static boolean takes(PixelType type)
    {
        return type.bytes() <= Short.BYTES;
    }

    /**
     * Fills a block of each result, which holds the given window of the target. False, with nothing done, where the mapping is not smooth enough.
     */
    boolean warp(List<Band> bands, Window block, Window target, List<Pixels> results)
    {
        Cancellation.poll();
        Optional<Patch> patch = Patch.fit(mapping, block);
        if (patch.isEmpty()) {
            return false;
        }
        Envelope hull = patch.get().hull();
        if (hull.maxExtent() > LONGEST_WINDOW_SIDE || mapping.pixelsUnder(hull).isEmpty()) {
            return false;
        }
        int left = (int) floor(hull.getMinX() - 0.5);
        int top = (int) floor(hull.getMinY() - 0.5);
        Window around = new Window(left, top, (int) floor(hull.getMaxX() - 0.5) + 2 - left, (int) floor(hull.getMaxY() - 0.5) + 2 - top);
        for (int band = 0; band < bands.size(); band++) {
            load(bands.get(band), around);
            for (int row = 0; row < block.height(); row++) {
                Steps columns = Steps.of(patch.get().sourceColumns(row), around.x(), block.width());
                Steps rows = Steps.of(patch.get().sourceRows(row), around.y(), block.width());
                warpRow(columns, rows, new Window(block.x() - target.x(), block.y() - target.y() + row, block.width(), 1), results.get(band));
            }
        }
        return true;
    }

    private void load(Band band, Window around)
    {
        if (window.length < around.size() + BilinearRows.PADDING) {
            window = new int[(int) around.size() + BilinearRows.PADDING];
        }
        stride = around.width();
        Window inside = around.intersect(mapping.to().window()).orElseThrow();
        Pixels pixels = band.read(inside);
        int end = 0;
        for (int row = 0; row < inside.height(); row++) {
            int start = (inside.y() - around.y() + row) * stride + inside.x() - around.x();
            Arrays.fill(window, end, start, INVALID);
            loadRun(pixels, row * inside.width(), inside.width(), start);
            end = start + inside.width();
        }
        Arrays.fill(window, end, (int) around.size(), INVALID);
    }

    private void loadRun(Pixels pixels, int offset, int length, int start)
    {
        int[] target = window;
        int shift = lowest;
        int noData = noData(pixels);
        if (pixels.samples() instanceof short[] samples) {
            BilinearRows.widen(samples, offset, length, shift, noData, target, start);
        }
        else {
            byte[] samples = (byte[]) pixels.samples();
            for (int i = 0; i < length; i++) {
                target[start + i] = unlessEqual((samples[offset + i] - shift) & 0xFF, noData);
            }
        }
        boolean[] mask = pixels.mask();
        for (int i = 0; mask != null && i < length; i++) {
            if (!mask[offset + i]) {
                target[start + i] = INVALID;
            }
        }
    }

    private int noData(Pixels pixels)
    {
        return isNaN(pixels.noDataSample()) ? Integer.MAX_VALUE : (int) pixels.noDataSample() - lowest;
    }

    private void warpRow(Steps columns, Steps rows, Window place, Pixels result)
    {
        int count = place.width();
        BilinearRows.compute(window, stride, columns, rows, noData(result), wholeValues, count);
        store(result, place.y() * result.width() + place.x(), count);
        int end = 0;
        for (int start = nextLeftOut(wholeValues, 0, count); start < count; start = nextLeftOut(wholeValues, end, count)) {
            for (end = start; end < count && wholeValues[end] < 0; end++) {
                otherValues[end - start] = interpolate(columns.at(end), rows.at(end));
            }
            Warper.write(Resampling.BILINEAR, otherValues, new Window(place.x() + start, place.y(), end - start, 1), result);
        }
    }

    private double interpolate(long x, long y)
    {
        int index = whole(y) * stride + whole(x);
        return PointSampler.bilinearOfValid(value(index), value(index + 1), value(index + stride), value(index + stride + 1), weight(x) / WHOLE_WEIGHT, weight(y) / WHOLE_WEIGHT);
    }

    private double value(int index)
    {
        return window[index] == INVALID ? NaN : window[index] + lowest;
    }

    private void store(Pixels result, int offset, int count)
    {
        int[] values = wholeValues;
        int shift = lowest;
        if (result.samples() instanceof short[] samples) {
            for (int i = 0; i < count; i++) {
                samples[offset + i] = (short) (values[i] + shift);
            }
        }
        else {
            byte[] samples = (byte[]) result.samples();
            for (int i = 0; i < count; i++) {
                samples[offset + i] = (byte) (values[i] + shift);
            }
        }
        if (result.mask() != null) {
            Arrays.fill(result.mask(), offset, offset + count, true);
        }
    }
}
