package io.trinoraster.core.areas;

import io.trinoraster.core.crs.GroundSurface;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;

import java.util.Arrays;

import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.max;

/**
 * A projection's scale changes slowly. So it is measured at 3 x 3 points of a block of pixels, and each pixel takes its mean of the
 * parabolas through them. A block is cut in two until they also fit at other points. For one pixel this is Simpson's rule.
 */
record InterpolatedAreas(Grid grid, GroundSurface surface)
        implements PixelAreas
{
    private static final double TOLERANCE = 1e-7;
    // A larger block with no point on the Earth could still hold some of it
    private static final int EMPTY_BLOCK_SIDE = 8;
    // Where a parabola is furthest from a smooth curve
    private static final double[] CHECKS = {0.2113, 0.7887};

    @Override
    public void multiply(Window window, double[] shares)
    {
        multiply(window, window, shares);
    }

    private void multiply(Window block, Window window, double[] shares)
    {
        Cancellation.poll();
        double[] nodes = new double[9];
        Arrays.setAll(nodes, node -> areaAt(block, node % 3 / 2.0, (node - node % 3) / 6.0));
        boolean offEarth = Arrays.stream(nodes).allMatch(Double::isNaN);
        if (block.size() == 1 && !offEarth) {
            Arrays.setAll(nodes, node -> isNaN(nodes[node]) ? 0 : nodes[node]);
        }
        if (block.size() == 1 || (offEarth ? max(block.width(), block.height()) <= EMPTY_BLOCK_SIDE : fits(block, nodes))) {
            interpolate(block, nodes, window, shares);
        }
        else if (block.width() > block.height()) {
            int half = block.width() / 2;
            multiply(new Window(block.x(), block.y(), half, block.height()), window, shares);
            multiply(new Window(block.x() + half, block.y(), block.width() - half, block.height()), window, shares);
        }
        else {
            int half = block.height() / 2;
            multiply(new Window(block.x(), block.y(), block.width(), half), window, shares);
            multiply(new Window(block.x(), block.y() + half, block.width(), block.height() - half), window, shares);
        }
    }

    private boolean fits(Window block, double[] nodes)
    {
        for (double down : CHECKS) {
            double[] row = row(nodes, down, 0);
            for (double across : CHECKS) {
                double predicted = parabola(row[0], row[1], row[2], across, 0);
                if (isNaN(predicted) || !(abs(areaAt(block, across, down) - predicted) <= TOLERANCE * predicted)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static void interpolate(Window block, double[] nodes, Window window, double[] shares)
    {
        double width = 1.0 / block.width();
        double height = 1.0 / block.height();
        // What each of a row's three values gives to each pixel
        double[] ofLeft = new double[block.width()];
        double[] ofRight = new double[block.width()];
        for (int x = 0; x < block.width(); x++) {
            ofLeft[x] = parabola(1, 0, 0, (x + 0.5) * width, width);
            ofRight[x] = parabola(0, 0, 1, (x + 0.5) * width, width);
        }
        for (int y = 0; y < block.height(); y++) {
            double[] row = row(nodes, (y + 0.5) * height, height);
            double middle = row[1];
            double left = row[0] - middle;
            double right = row[2] - middle;
            int start = (block.y() - window.y() + y) * window.width() + block.x() - window.x();
            for (int x = 0; x < ofLeft.length; x++) {
                shares[start + x] *= middle + left * ofLeft[x] + right * ofRight[x];
            }
        }
    }

    private static double[] row(double[] nodes, double down, double height)
    {
        double[] row = new double[3];
        Arrays.setAll(row, column -> parabola(nodes[column], nodes[column + 3], nodes[column + 6], down, height));
        return row;
    }

    /**
     * The mean, over a stretch around a position, of the parabola with the given values at 0, 1/2 and 1.
     */
    private static double parabola(double start, double middle, double end, double position, double stretch)
    {
        return start + (4 * middle - 3 * start - end) * position + 2 * (start + end - 2 * middle) * (position * position + stretch * stretch / 12);
    }

    private double areaAt(Window block, double across, double down)
    {
        double column = block.x() + across * block.width();
        double row = block.y() + down * block.height();
        return abs(grid.determinant()) * surface.scale(grid.worldX(column, row), grid.worldY(column, row));
    }
}
