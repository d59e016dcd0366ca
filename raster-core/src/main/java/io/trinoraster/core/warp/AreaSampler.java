package io.trinoraster.core.warp;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Window;

import java.util.Arrays;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.ceil;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Samples with a kernel that is widened by the reduction, over the valid pixels under it.
 * Sums are gathered from one piece of the source after another, so a kernel may be larger than memory.
 */
final class AreaSampler
        extends CentreSampler
{
    // Negative lobes can cancel the rest of a kernel that is mostly over invalid pixels
    private static final double LEAST_WEIGHT = 1e-6;
    private static final int POLL_INTERVAL = 256;

    private final Grid source;
    private final Resampling resampling;
    private final double scaleAcross;
    private final double scaleDown;
    private final double radiusAcross;
    private final double radiusDown;
    private final double[] sums;
    private final double[] weights;
    private double[] pieceValues = new double[0];
    private double[] columnWeights = new double[0];

    AreaSampler(GridMapping mapping, Resampling resampling, Reduction reduction, int capacity)
    {
        super(mapping, capacity);
        source = mapping.to();
        this.resampling = resampling;
        scaleAcross = 1 / reduction.across();
        scaleDown = 1 / reduction.down();
        radiusAcross = resampling.radius() * reduction.across();
        radiusDown = resampling.radius() * reduction.down();
        sums = new double[capacity];
        weights = new double[capacity];
    }

    @Override
    void sample(Band band, Window block, Window reach, SourcePositions positions, double[] values)
    {
        int count = (int) block.size();
        Arrays.fill(values, 0, count, NaN);
        Arrays.fill(sums, 0, count, 0);
        Arrays.fill(weights, 0, count, 0);
        int left = (int) max(0, reach.x() - radiusAcross);
        int top = (int) max(0, reach.y() - radiusDown);
        int right = (int) min(source.width(), ceil(reach.endX() + radiusAcross));
        int bottom = (int) min(source.height(), ceil(reach.endY() + radiusDown));
        for (Window piece : Pieces.of(new Window(left, top, right - left, bottom - top))) {
            if (JoinedPixels.mayHoldValues(band, piece)) {
                gather(band, piece, positions, count, values);
            }
        }
        for (int i = 0; i < count; i++) {
            if (!isNaN(values[i]) && weights[i] > LEAST_WEIGHT) {
                values[i] = sums[i] / weights[i];
            }
        }
    }

    /**
     * Adds a piece to the sums of the pixels whose kernels meet it, and puts the value under a pixel's centre in {@code centres}.
     */
    private void gather(Band band, Window piece, SourcePositions positions, int count, double[] centres)
    {
        boolean loaded = false;
        for (int i = 0; i < count; i++) {
            if (!positions.isInside(i)) {
                continue;
            }
            double x = positions.columns()[i] - piece.x();
            double y = positions.rows()[i] - piece.y();
            int left = max(0, (int) ceil(x - 0.5 - radiusAcross));
            int right = min(piece.width(), (int) ceil(x - 0.5 + radiusAcross));
            int top = max(0, (int) ceil(y - 0.5 - radiusDown));
            int bottom = min(piece.height(), (int) ceil(y - 0.5 + radiusDown));
            if (left >= right || top >= bottom) {
                continue;
            }
            if (i % POLL_INTERVAL == 0) {
                Cancellation.poll();
            }
            if (!loaded) {
                load(band, piece);
                loaded = true;
            }
            if (x >= 0 && x < piece.width() && y >= 0 && y < piece.height()) {
                centres[i] = pieceValues[(int) y * piece.width() + (int) x];
            }
            double totalAcross = 0;
            double totalDown = 0;
            for (int column = left; column < right; column++) {
                columnWeights[column - left] = resampling.weight((column + 0.5 - x) * scaleAcross);
                totalAcross += columnWeights[column - left];
            }
            double sum = 0;
            for (int row = top; row < bottom; row++) {
                double rowWeight = resampling.weight((row + 0.5 - y) * scaleDown);
                sum += rowWeight * weightedSum(row * piece.width() + left, right - left);
                totalDown += rowWeight;
            }
            if (isNaN(sum)) {
                for (int row = top; row < bottom; row++) {
                    addValidOfRow(i, row * piece.width() + left, right - left, resampling.weight((row + 0.5 - y) * scaleDown));
                }
            }
            else {
                sums[i] += sum;
                weights[i] += totalAcross * totalDown;
            }
        }
    }

    private double weightedSum(int start, int length)
    {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += pieceValues[start + i] * columnWeights[i];
        }
        return sum;
    }

    private void addValidOfRow(int pixel, int start, int length, double rowWeight)
    {
        if (rowWeight == 0) {
            return;
        }
        double sum = 0;
        double weight = 0;
        for (int i = 0; i < length; i++) {
            double value = pieceValues[start + i];
            if (!isNaN(value) && columnWeights[i] != 0) {
                sum += value * columnWeights[i];
                weight += columnWeights[i];
            }
        }
        sums[pixel] += sum * rowWeight;
        weights[pixel] += weight * rowWeight;
    }

    private void load(Band band, Window piece)
    {
        if (pieceValues.length < piece.size()) {
            MemoryBudget.reserveCopies(piece.size() * Double.BYTES);
            pieceValues = new double[(int) piece.size()];
        }
        if (columnWeights.length < piece.width()) {
            columnWeights = new double[piece.width()];
        }
        band.read(piece).readValues(0, (int) piece.size(), pieceValues, 0);
    }
}
