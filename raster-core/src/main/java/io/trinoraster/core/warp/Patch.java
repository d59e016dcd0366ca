package io.trinoraster.core.warp;

import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Envelope;

import java.util.Optional;

import static io.trinoraster.core.warp.SourcePositions.snap;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.max;

/**
 * A window of the target over which the source positions of pixel centres follow a cubic through 4 x 4 exact points.
 */
final class Patch
{
    private static final double TOLERANCE = 1e-3;
    private static final int NODES = 4;
    // Places in the unit square near the peaks of a cubic's error, and off its axes of symmetry but for the middle
    private static final double[] CHECKS = {0.125, 0, 1, 0.125, 0.875, 1, 0, 0.875, 0.5, 0.5, 0.15, 0.45, 0.55, 0.85};

    private final Window window;
    // Down each column of nodes, for the source's column and then its row
    private final Cubic[] downward = new Cubic[2 * NODES];

    private Patch(Window window, double[] samples)
    {
        this.window = window;
        for (int i = 0; i < downward.length; i++) {
            downward[i] = Cubic.through(samples[i], samples[i + 2 * NODES], samples[i + 4 * NODES], samples[i + 6 * NODES]);
        }
    }

    /**
     * Absent where further exact points show the cubic to be wrong by more than the tolerance.
     */
    static Optional<Patch> fit(GridMapping mapping, Window window)
    {
        double[] samples = mapping.map(nodesAndChecks(window));
        Patch patch = new Patch(window, samples);
        for (int i = 0; i < CHECKS.length; i++) {
            int axis = i % 2;
            double error = abs(patch.across(axis, CHECKS[i - axis + 1]).at(CHECKS[i - axis]) - samples[2 * NODES * NODES + i]);
            // Half, since the worst place is not quite at a check
            if (isNaN(error) || error > TOLERANCE / 2) {
                return Optional.empty();
            }
        }
        return Optional.of(patch);
    }

    private static double[] nodesAndChecks(Window window)
    {
        double[] points = new double[2 * NODES * NODES + CHECKS.length];
        for (int node = 0; node < NODES * NODES; node++) {
            points[2 * node] = node % NODES / (NODES - 1.0);
            points[2 * node + 1] = node / NODES / (NODES - 1.0);
        }
        System.arraycopy(CHECKS, 0, points, 2 * NODES * NODES, CHECKS.length);
        for (int i = 0; i < points.length; i += 2) {
            points[i] = window.x() + 0.5 + points[i] * (window.width() - 1);
            points[i + 1] = window.y() + 0.5 + points[i + 1] * (window.height() - 1);
        }
        return points;
    }

    Window window()
    {
        return window;
    }

    /**
     * The source's columns along a row, which counts from the patch's first.
     */
    Cubic sourceColumns(int row)
    {
        return across(0, (double) row / max(1, window.height() - 1));
    }

    Cubic sourceRows(int row)
    {
        return across(1, (double) row / max(1, window.height() - 1));
    }

    /**
     * Holds all positions.
     */
    Envelope hull()
    {
        Envelope hull = new Envelope();
        for (int row = 0; row < window.height(); row++) {
            Cubic columns = sourceColumns(row);
            Cubic rows = sourceRows(row);
            hull.expandToInclude(snap(columns.lowerBound()), snap(rows.lowerBound()));
            hull.expandToInclude(snap(columns.upperBound()), snap(rows.upperBound()));
        }
        return hull;
    }

    private Cubic across(int axis, double down)
    {
        return Cubic.through(downward[axis].at(down), downward[axis + 2].at(down), downward[axis + 4].at(down), downward[axis + 6].at(down));
    }
}
