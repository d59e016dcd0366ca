package io.trinoraster.core.crs;

import io.trinoraster.core.model.Window;
import org.locationtech.jts.math.Vector3D;

import static java.lang.Math.abs;
import static java.lang.Math.max;
import static java.lang.Math.sqrt;

/**
 * The places in space of the pixels of a small block, as a biquadratic through nine exact ones, with a bound on its error.
 */
public final class BlockPlaces
{
    public interface Exact
    {
        /**
         * NaN off the Earth.
         */
        Vector3D at(double column, double row);
    }

    public static final int BYTES = 512;

    // The error is measured near where a parabola's is greatest, and then taken this many times
    private static final double SAFETY = 4;

    private final Window block;
    // For each axis, three rows of three
    private final double[][] nodes = new double[3][9];
    // For each axis, the terms of the current row's parabola in the columns from the block's middle
    private final double[] terms = new double[9];
    private final double error;
    private final double pixelArea;

    public BlockPlaces(Window block, Exact exact)
    {
        this.block = block;
        Vector3D[] places = new Vector3D[9];
        for (int node = 0; node < 9; node++) {
            int down = node / 3;
            places[node] = exact.at(block.x() + node % 3 * block.width() / 2.0, block.y() + down * block.height() / 2.0);
            nodes[0][node] = places[node].getX();
            nodes[1][node] = places[node].getY();
            nodes[2][node] = places[node].getZ();
        }
        pixelArea = places[5].subtract(places[3]).length() * places[7].subtract(places[1]).length() / block.size();
        double worst = 0;
        for (double down : new double[] {0.25, 0.75}) {
            double row = block.y() + down * block.height();
            moveTo(row);
            for (double across : new double[] {0.25, 0.75}) {
                double column = block.x() + across * block.width();
                worst = max(worst, exact.at(column, row).subtract(new Vector3D(along(0, column), along(1, column), along(2, column))).length());
            }
        }
        error = SAFETY * worst;
    }

    /**
     * NaN if part of the block is off the Earth.
     */
    public double error()
    {
        return error;
    }

    /**
     * Roughly.
     */
    public double pixelArea()
    {
        return pixelArea;
    }

    public void moveTo(double row)
    {
        double down = 2 * (row - block.y()) / block.height() - 1;
        double half = block.width() / 2.0;
        for (int axis = 0; axis < 3; axis++) {
            double left = between(nodes[axis], 0, down);
            double middle = between(nodes[axis], 1, down);
            double right = between(nodes[axis], 2, down);
            terms[3 * axis] = middle;
            terms[3 * axis + 1] = (right - left) / (2 * half);
            terms[3 * axis + 2] = (right + left - 2 * middle) / (2 * half * half);
        }
    }

    private static double between(double[] nodes, int column, double down)
    {
        double top = nodes[column];
        double middle = nodes[3 + column];
        double bottom = nodes[6 + column];
        return middle + down * (bottom - top + down * (bottom + top - 2 * middle)) / 2;
    }

    /**
     * One coordinate of the place at a column of the current row.
     */
    public double along(int axis, double column)
    {
        double offset = column - block.x() - block.width() / 2.0;
        return terms[3 * axis] + offset * (terms[3 * axis + 1] + offset * terms[3 * axis + 2]);
    }

    /**
     * No step of one column in the current row is longer.
     */
    public double longestStep()
    {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double slope = abs(terms[3 * axis + 1]) + abs(terms[3 * axis + 2]) * block.width();
            squared += slope * slope;
        }
        return sqrt(squared);
    }
}
