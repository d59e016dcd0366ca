package io.trinoraster.core.warp;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Window;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;
import org.locationtech.jts.geom.Envelope;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.fma;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * For the centre of each pixel in a block of the target, its position in the source, or outside it, or NaN where it has none.
 * A patch of pixels is interpolated by a cubic through 4 x 4 exact points. Where further exact points show that
 * to be wrong by more than the tolerance, the patch is split, and small patches are mapped point by point.
 */
final class SourcePositions
{
    private static final double TOLERANCE = 1e-3;
    private static final int EXACT_PATCH_PIXELS = 64;
    private static final int NODES = 4;
    // Places in the unit square near the peaks of a cubic's error, and off its axes of symmetry but for the middle
    private static final double[] CHECKS = {0.125, 0, 1, 0.125, 0.875, 1, 0, 0.875, 0.5, 0.5, 0.15, 0.45, 0.55, 0.85};
    // Adding and subtracting this rounds to 2^-20 of a pixel, so that noise does not decide what lies exactly on a pixel's edge
    private static final double SNAP = 0x1.8p32;

    private static final double ROUNDING = 1e-6;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    private final GridMapping mapping;
    private final double[] columns;
    private final double[] rows;
    private final Envelope hull = new Envelope();
    private Window block;

    SourcePositions(GridMapping mapping, int capacity)
    {
        this.mapping = mapping;
        columns = new double[capacity];
        rows = new double[capacity];
    }

    /**
     * Returns a window that holds the {@link #reach} of the whole block.
     */
    Optional<Window> compute(Window newBlock)
    {
        block = newBlock;
        hull.setToNull();
        computePatch(block);
        return mapping.pixelsUnder(hull);
    }

    /**
     * The same without interpolation, so that blocks agree to the last digit on the positions that they share.
     */
    void computeExactly(Window newBlock)
    {
        block = newBlock;
        mapExactly(block);
    }

    double[] columns()
    {
        return columns;
    }

    double[] rows()
    {
        return rows;
    }

    boolean isInside(int index)
    {
        return mapping.isInside(columns[index], rows[index]);
    }

    /**
     * Where a pixel of the target lies in the arrays.
     */
    int index(int column, int row)
    {
        return (row - block.y()) * block.width() + column - block.x();
    }

    /**
     * The source pixels that the positions of a part of the block fall in.
     */
    Optional<Window> reach(Window part)
    {
        Envelope box = new Envelope();
        for (int row = part.y(); row < part.endY(); row++) {
            int start = index(part.x(), row);
            for (int i = start; i < start + part.width(); i++) {
                if (isInside(i)) {
                    box.expandToInclude(columns[i], rows[i]);
                }
            }
        }
        return mapping.pixelsUnder(box);
    }

    /**
     * Cuts across the longer side.
     */
    static List<Window> halves(Window window)
    {
        if (window.width() >= window.height()) {
            int half = window.width() / 2;
            return ImmutableList.of(new Window(window.x(), window.y(), half, window.height()), new Window(window.x() + half, window.y(), window.width() - half, window.height()));
        }
        int half = window.height() / 2;
        return ImmutableList.of(new Window(window.x(), window.y(), window.width(), half), new Window(window.x(), window.y() + half, window.width(), window.height() - half));
    }

    private void computePatch(Window patch)
    {
        Cancellation.poll();
        if (patch.size() <= EXACT_PATCH_PIXELS) {
            mapExactly(patch);
            return;
        }
        double[] samples = sample(patch);
        if (fits(samples)) {
            interpolate(patch, samples);
        }
        else {
            halves(patch).forEach(this::computePatch);
        }
    }

    private void mapExactly(Window patch)
    {
        double[] points = new double[2 * (int) patch.size()];
        for (int i = 0; i < patch.size(); i++) {
            points[2 * i] = patch.x() + i % patch.width() + 0.5;
            points[2 * i + 1] = patch.y() + i / patch.width() + 0.5;
        }
        mapping.map(points);
        for (int i = 0; i < patch.size(); i++) {
            int index = index(patch.x() + i % patch.width(), patch.y() + i / patch.width());
            columns[index] = snap(points[2 * i]);
            rows[index] = snap(points[2 * i + 1]);
            if (isInside(index)) {
                hull.expandToInclude(columns[index], rows[index]);
            }
        }
    }

    /**
     * The nodes, row by row, and then the checks.
     */
    private double[] sample(Window patch)
    {
        double[] points = new double[2 * NODES * NODES + CHECKS.length];
        for (int node = 0; node < NODES * NODES; node++) {
            points[2 * node] = node % NODES / (NODES - 1.0);
            points[2 * node + 1] = node / NODES / (NODES - 1.0);
        }
        System.arraycopy(CHECKS, 0, points, 2 * NODES * NODES, CHECKS.length);
        for (int i = 0; i < points.length; i += 2) {
            points[i] = patch.x() + 0.5 + points[i] * (patch.width() - 1);
            points[i + 1] = patch.y() + 0.5 + points[i + 1] * (patch.height() - 1);
        }
        return mapping.map(points);
    }

    private static boolean fits(double[] samples)
    {
        for (int i = 0; i < CHECKS.length; i++) {
            int axis = i % 2;
            double error = abs(alongRow(samples, axis, CHECKS[i - axis + 1]).at(CHECKS[i - axis]) - samples[2 * NODES * NODES + i]);
            // Half, since the worst place is not quite at a check
            if (isNaN(error) || error > TOLERANCE / 2) {
                return false;
            }
        }
        return true;
    }

    private void interpolate(Window patch, double[] samples)
    {
        double[] fractions = new double[patch.width()];
        Arrays.setAll(fractions, i -> (double) i / max(1, patch.width() - 1));
        for (int row = 0; row < patch.height(); row++) {
            double down = (double) row / max(1, patch.height() - 1);
            Cubic sourceColumn = alongRow(samples, 0, down);
            Cubic sourceRow = alongRow(samples, 1, down);
            int start = index(patch.x(), patch.y() + row);
            sourceColumn.evaluate(fractions, columns, start);
            sourceRow.evaluate(fractions, rows, start);
            hull.expandToInclude(snap(sourceColumn.lowerBound()), snap(sourceRow.lowerBound()));
            hull.expandToInclude(snap(sourceColumn.upperBound()), snap(sourceRow.upperBound()));
        }
    }

    static double snap(double position)
    {
        return position + SNAP - SNAP;
    }

    private static Cubic alongRow(double[] samples, int axis, double down)
    {
        return Cubic.through(downColumn(samples, axis, down), downColumn(samples, axis + 2, down), downColumn(samples, axis + 4, down), downColumn(samples, axis + 6, down));
    }

    private static double downColumn(double[] samples, int first, double down)
    {
        return Cubic.through(samples[first], samples[first + 2 * NODES], samples[first + 4 * NODES], samples[first + 6 * NODES]).at(down);
    }

    private record Cubic(double constant, double linear, double square, double cube)
    {
        /**
         * Through values at 0, 1/3, 2/3 and 1, from Newton's forward differences.
         */
        static Cubic through(double first, double second, double third, double fourth)
        {
            double slope = second - first;
            double bend = third - second - slope;
            double twist = fourth - third - (third - second) - bend;
            return new Cubic(first, 3 * slope - 1.5 * bend + twist, 4.5 * (bend - twist), 4.5 * twist);
        }

        /**
         * Between 0 and 1 the cubic keeps this close to its chord.
         */
        private double sag()
        {
            return abs(square) / 4 + abs(cube) / 2 + ROUNDING;
        }

        double lowerBound()
        {
            return min(constant, at(1)) - sag();
        }

        double upperBound()
        {
            return max(constant, at(1)) + sag();
        }

        void evaluate(double[] places, double[] results, int offset)
        {
            int i = 0;
            for (; i < DOUBLES.loopBound(places.length); i += DOUBLES.length()) {
                DoubleVector x = DoubleVector.fromArray(DOUBLES, places, i);
                x.fma(x.fma(x.fma(cube, square), x.broadcast(linear)), x.broadcast(constant)).add(SNAP).sub(SNAP).intoArray(results, offset + i);
            }
            for (; i < places.length; i++) {
                results[offset + i] = snap(at(places[i]));
            }
        }

        double at(double x)
        {
            return fma(x, fma(x, fma(x, cube, square), linear), constant);
        }
    }
}
