package io.trinoraster.core.warp;

import io.trinoraster.core.model.Grid;
import org.locationtech.jts.geom.Envelope;

import static java.lang.Double.isFinite;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Points spread over a grid, as pairs of column and row.
 */
final class SamplePoints
{
    static final int FEW_STEPS = 3;

    // As a share of a mesh's box. Tiles of a few kilometres bend less in most projections
    private static final double NEARLY_STRAIGHT = 1e-4;

    private SamplePoints() {}

    /**
     * Once around the edge, from the first corner and back to it. The opposite corner is the middle point.
     */
    static double[] outline(Grid grid, int steps)
    {
        double[] points = new double[2 * (4 * steps + 1)];
        for (int step = 0; step <= 4 * steps; step++) {
            points[2 * step] = (double) grid.width() * clamp(min(step, 3 * steps - step), 0, steps) / steps;
            points[2 * step + 1] = (double) grid.height() * clamp(min(step - steps, 4 * steps - step), 0, steps) / steps;
        }
        return points;
    }

    /**
     * Rows of points from edge to edge.
     */
    static double[] mesh(Grid grid, int steps)
    {
        double[] points = new double[2 * (steps + 1) * (steps + 1)];
        for (int i = 0; i < points.length / 2; i++) {
            points[2 * i] = (double) grid.width() * (i % (steps + 1)) / steps;
            points[2 * i + 1] = (double) grid.height() * (i / (steps + 1)) / steps;
        }
        return points;
    }

    /**
     * The largest second difference along the rows and columns of a mapped mesh, or NaN if a point is missing.
     * A smooth mapping strays from the mesh by an eighth of that.
     */
    static double largestBend(double[] mesh, int steps)
    {
        int stride = 2 * (steps + 1);
        double largest = 0;
        for (int line = 0; line <= steps; line++) {
            for (int step = 1; step < steps; step++) {
                for (int axis = 0; axis < 2; axis++) {
                    int inRow = line * stride + 2 * step + axis;
                    int inColumn = step * stride + 2 * line + axis;
                    largest = max(largest, abs(mesh[inRow - 2] - 2 * mesh[inRow] + mesh[inRow + 2]));
                    largest = max(largest, abs(mesh[inColumn - stride] - 2 * mesh[inColumn] + mesh[inColumn + stride]));
                }
            }
        }
        return largest;
    }

    /**
     * Whether a mapped mesh of {@link #FEW_STEPS} bends so little that more points would tell nothing new.
     */
    static boolean isNearlyStraight(double[] mesh)
    {
        return largestBend(mesh, FEW_STEPS) < NEARLY_STRAIGHT * box(mesh).maxExtent();
    }

    static boolean allFinite(double[] points)
    {
        for (double coordinate : points) {
            if (!isFinite(coordinate)) {
                return false;
            }
        }
        return true;
    }

    /**
     * The box of the finite points.
     */
    static Envelope box(double[] points)
    {
        Envelope box = new Envelope();
        for (int i = 0; i < points.length; i += 2) {
            if (isFinite(points[i] + points[i + 1])) {
                box.expandToInclude(points[i], points[i + 1]);
            }
        }
        return box;
    }
}
