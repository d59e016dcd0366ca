package io.trinoraster.core.formats.jpeg2000;

import java.util.List;

import static java.lang.Math.floor;

/**
 * The inverse transforms, as steps of lifting on interleaved coefficients (ITU-T T.800, F.3.8). Doubles hold the reversible one's integers exactly.
 */
enum Wavelet
{
    REVERSIBLE(1, 1, new Step(0, -0.25, 0.25), new Step(1, 0.5, 0)),
    // The second gain is OpenJPEG's, and so GDAL's. It is 0.003% below the inverse of the first, which the standard has
    IRREVERSIBLE(
            1.230174104914001,
            0.812866211,
            new Step(0, -0.443506852043971, 0),
            new Step(1, -0.882911075530934, 0),
            new Step(0, 0.052980118572961, 0),
            new Step(1, 1.586134342059924, 0));

    /**
     * Adds to every other sample a multiple of the sum of its two neighbours.
     */
    private record Step(int parity, double factor, double rounding) {}

    private final double lowGain;
    private final double highGain;
    private final List<Step> steps;

    Wavelet(double lowGain, double highGain, Step... steps)
    {
        this.lowGain = lowGain;
        this.highGain = highGain;
        this.steps = List.of(steps);
    }

    /**
     * How far a sample's value depends on the coefficients around it.
     */
    int reach()
    {
        return steps.size();
    }

    /**
     * What a subband's coefficients are multiplied by before {@link #synthesize}. A lone column or row is not filtered.
     */
    double gain(Subband subband, Area resolution)
    {
        return gain(subband.column(), resolution.width()) * gain(subband.row(), resolution.height());
    }

    private double gain(int parity, int length)
    {
        if (length == 1) {
            return parity == 0 ? 1 : 0.5;
        }
        return parity == 0 ? lowGain : highGain;
    }

    /**
     * The area's edges are mirrored, so the result holds where they are the tile's, and elsewhere from {@link #reach} inwards.
     */
    void synthesize(double[][] rows, Area area)
    {
        int width = area.width();
        int height = area.height();
        for (int row = 0; row < height && width > 1; row++) {
            for (Step step : steps) {
                liftAcross(rows[row], step.parity() + area.x() & 1, step);
            }
        }
        for (Step step : steps) {
            for (int row = step.parity() + area.y() & 1; row < height && height > 1; row += 2) {
                liftDown(rows[row], rows[row == 0 ? 1 : row - 1], rows[row == height - 1 ? row - 1 : row + 1], step);
            }
        }
    }

    private void liftAcross(double[] row, int first, Step step)
    {
        int last = row.length - 1;
        for (int column = first; column <= last; column += 2) {
            row[column] += lift(row[column == 0 ? 1 : column - 1] + row[column == last ? last - 1 : column + 1], step);
        }
    }

    private void liftDown(double[] row, double[] above, double[] below, Step step)
    {
        for (int column = 0; column < row.length; column++) {
            row[column] += lift(above[column] + below[column], step);
        }
    }

    private double lift(double sum, Step step)
    {
        return this == REVERSIBLE ? floor(sum * step.factor() + step.rounding()) : sum * step.factor();
    }
}
