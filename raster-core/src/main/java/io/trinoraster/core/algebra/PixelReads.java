package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

import static java.lang.Double.NaN;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.isNaN;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * What a {@link Kernel} reads of its inputs, by the names of these methods. A band at the current pixel comes straight from its samples,
 * and one at a constant offset from a block of its values.
 */
final class PixelReads
{
    record Feed(int raster, int band, int columnShift, int rowShift) {}

    /**
     * What can make a sample of a strip invalid, other than being NaN.
     */
    enum Gaps
    {
        NONE, NO_DATA, MASKS
    }

    private final ScriptInputs inputs;
    private final Grid grid;
    private final OptionalDouble outside;
    private final List<Feed> bands;
    private final Object[] samples;
    // As bits and as whole numbers, so that the JIT sees that no store of a result changes them
    private final long[] noData;
    private final long[] wholeNoData;
    private final boolean[][] masks;
    private final List<Feed> neighbours;
    private final double[][] neighbourValues;
    // The world coordinates of the columns at row 0, to which a row adds its own part
    private final double[] columnX;
    private final double[] columnY;
    private int stripStart;
    private int blockStart;
    private int rowStart;
    private int row;

    PixelReads(ScriptInputs inputs, Program program, int blockPixels)
    {
        this.inputs = inputs;
        grid = inputs.grid();
        outside = program.script().outside();
        bands = program.bands();
        neighbours = program.neighbours();
        samples = new Object[bands.size()];
        noData = new long[bands.size()];
        wholeNoData = new long[bands.size()];
        masks = new boolean[bands.size()][];
        neighbourValues = new double[neighbours.size()][];
        Arrays.setAll(neighbourValues, _ -> new double[blockPixels]);
        columnX = new double[program.positional() ? grid.width() : 0];
        columnY = new double[columnX.length];
        for (int column = 0; column < columnX.length; column++) {
            columnX[column] = grid.worldX(column + 0.5, 0);
            columnY[column] = grid.worldY(column + 0.5, 0);
        }
    }

    Gaps startStrip(int top)
    {
        inputs.dropIdleStrips();
        stripStart = top * grid.width();
        boolean masked = false;
        boolean hasNoData = false;
        for (int feed = 0; feed < samples.length; feed++) {
            Pixels strip = inputs.band(bands.get(feed).raster(), bands.get(feed).band()).at(top);
            samples[feed] = strip.samples();
            noData[feed] = doubleToRawLongBits(strip.noDataSample());
            wholeNoData[feed] = isNaN(strip.noDataSample()) ? Long.MAX_VALUE : (long) strip.noDataSample();
            masks[feed] = strip.mask();
            masked |= masks[feed] != null;
            hasNoData |= !isNaN(strip.noDataSample());
        }
        if (masked) {
            return Gaps.MASKS;
        }
        return hasNoData ? Gaps.NO_DATA : Gaps.NONE;
    }

    void startBlock(int from, int to)
    {
        blockStart = from;
        for (int feed = 0; feed < neighbourValues.length; feed++) {
            readNeighbours(neighbours.get(feed), to - from, neighbourValues[feed]);
        }
    }

    private void readNeighbours(Feed feed, int length, double[] target)
    {
        int width = grid.width();
        Arrays.fill(target, outside.orElseThrow());
        int done = 0;
        while (done < length) {
            int column = (blockStart + done) % width;
            int run = min(length - done, width - column);
            long shiftedRow = (long) (blockStart + done) / width + feed.rowShift();
            long start = (long) column + feed.columnShift();
            long from = max(start, 0);
            long to = min(start + run, width);
            if (shiftedRow >= 0 && shiftedRow < grid.height() && from < to) {
                inputs.band(feed.raster(), feed.band()).readValues((int) from, (int) shiftedRow, (int) (to - from), target, done + (int) (from - start));
            }
            done += run;
        }
    }

    /**
     * Moves to the row of a pixel, and returns the first pixel of the next.
     */
    int startRow(int pixel)
    {
        row = pixel / grid.width();
        rowStart = row * grid.width();
        return rowStart + grid.width();
    }

    int uint8(int feed, int pixel)
    {
        return int8(feed, pixel) & 0xFF;
    }

    int int8(int feed, int pixel)
    {
        return ((byte[]) samples[feed])[pixel - stripStart];
    }

    int uint16(int feed, int pixel)
    {
        return int16(feed, pixel) & 0xFFFF;
    }

    int int16(int feed, int pixel)
    {
        return ((short[]) samples[feed])[pixel - stripStart];
    }

    double uint32(int feed, int pixel)
    {
        return Integer.toUnsignedLong(int32(feed, pixel));
    }

    int int32(int feed, int pixel)
    {
        return ((int[]) samples[feed])[pixel - stripStart];
    }

    double float32(int feed, int pixel)
    {
        return ((float[]) samples[feed])[pixel - stripStart];
    }

    double float64(int feed, int pixel)
    {
        return ((double[]) samples[feed])[pixel - stripStart];
    }

    boolean isNoData(int feed, double sample)
    {
        return sample == longBitsToDouble(noData[feed]);
    }

    boolean isWholeNoData(int feed, int sample)
    {
        return sample == wholeNoData[feed];
    }

    double unlessInvalid(int feed, int pixel, double sample)
    {
        return sample == longBitsToDouble(noData[feed]) || (masks[feed] != null && !masks[feed][pixel - stripStart]) ? NaN : sample;
    }

    double neighbour(int feed, int pixel)
    {
        return neighbourValues[feed][pixel - blockStart];
    }

    double anywhere(int raster, double band, double x, double y, Place place)
    {
        ScriptInputs.Strips strips = inputs.band(raster, place.checkBand(band, inputs.bandCount(raster), "the raster"));
        if (x > -1 && x < grid.width() && y > -1 && y < grid.height()) {
            return strips.value((int) x, (int) y);
        }
        return beyondEdge(x, y, place);
    }

    private double beyondEdge(double x, double y, Place place)
    {
        if (isNaN(x) || isNaN(y)) {
            return NaN;
        }
        if (outside.isEmpty()) {
            throw place.error("x = %s, y = %s is outside the raster of %s x %s pixels; give such reads a value with options { outside = null; }", (long) x, (long) y, grid.width(), grid.height());
        }
        return outside.getAsDouble();
    }

    int column(int pixel)
    {
        return pixel - rowStart;
    }

    int row()
    {
        return row;
    }

    double worldX(int pixel)
    {
        return columnX[column(pixel)] + (row + 0.5) * grid.skewX();
    }

    double worldY(int pixel)
    {
        return columnY[column(pixel)] + (row + 0.5) * grid.scaleY();
    }

    int width()
    {
        return grid.width();
    }

    int height()
    {
        return grid.height();
    }

    double size()
    {
        return grid.size();
    }
}
