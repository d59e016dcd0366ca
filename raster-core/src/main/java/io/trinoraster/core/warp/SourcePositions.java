package io.trinoraster.core.warp;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Envelope;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static java.lang.Math.max;

/**
 * For the centre of each pixel in a block of the target, its position in the source, or outside it, or NaN where it has none.
 * What does not fit one {@link Patch} is split, and small parts are mapped point by point.
 */
final class SourcePositions
{
    // Adding and subtracting this rounds to 2^-20 of a pixel, so that noise does not decide what lies exactly on a pixel's edge
    static final double SNAP = 0x1.8p32;

    private static final int EXACT_PATCH_PIXELS = 64;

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
        Patch.fit(mapping, patch).ifPresentOrElse(this::interpolate, () -> halves(patch).forEach(this::computePatch));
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

    private void interpolate(Patch patch)
    {
        Window window = patch.window();
        double[] fractions = new double[window.width()];
        Arrays.setAll(fractions, i -> (double) i / max(1, window.width() - 1));
        for (int row = 0; row < window.height(); row++) {
            int start = index(window.x(), window.y() + row);
            patch.sourceColumns(row).evaluate(fractions, columns, start);
            patch.sourceRows(row).evaluate(fractions, rows, start);
        }
        hull.expandToInclude(patch.hull());
    }

    static double snap(double position)
    {
        return position + SNAP - SNAP;
    }
}
