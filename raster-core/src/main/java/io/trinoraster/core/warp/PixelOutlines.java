package io.trinoraster.core.warp;

import com.google.common.base.Suppliers;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.function.Supplier;

import static java.lang.Math.abs;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * The outline in the source of each pixel in a block of the target, as pairs of column and row that do not jump at the seam of a global source.
 * For a sum it is a ring, and neighbours share their edges exactly. Otherwise it is GDAL's box: the first corner and the opposite one.
 */
final class PixelOutlines
{
    // In source pixels: a longer edge is followed until it strays no further than this from its chord
    private static final double STRAIGHT_LENGTH = 8;
    private static final double TOLERANCE = 0.01;
    private static final int MAX_BISECTIONS = 24;

    private final GridMapping mapping;
    private final boolean rings;
    private final boolean curved;
    private final double turn;
    private final SourcePositions corners;
    private final Supplier<PartialRings> partialRings;
    private double[] points = new double[16];
    private int length;
    private int firstColumn;
    private int firstRow;

    PixelOutlines(GridMapping mapping, Resampling resampling, int width, int height)
    {
        this.mapping = mapping;
        rings = resampling == Resampling.SUM;
        curved = !mapping.isAffine();
        turn = mapping.columnsPerTurn();
        corners = new SourcePositions(mapping.ofCorners(), (width + 1) * (height + 1));
        partialRings = Suppliers.memoize(() -> new PartialRings(mapping));
    }

    void moveTo(Window block)
    {
        Window withFarCorners = new Window(block.x(), block.y(), block.width() + 1, block.height() + 1);
        if (rings && curved) {
            corners.computeExactly(withFarCorners);
        }
        else {
            corners.compute(withFarCorners);
        }
    }

    /**
     * A box is empty where a corner has no place in the source.
     */
    double[] of(int column, int row)
    {
        length = 0;
        addCorner(column, row);
        if (rings) {
            addEdge(column, row, column + 1, row);
            addEdge(column + 1, row, column + 1, row + 1);
            addEdge(column + 1, row + 1, column, row + 1);
            addEdge(column, row + 1, column, row);
            closeOverPole();
        }
        else {
            addCorner(column + 1, row + 1);
        }
        double[] outline = Arrays.copyOf(points, length);
        if (SamplePoints.allFinite(outline)) {
            return outline;
        }
        return rings ? partialRings.get().of(column, row) : new double[0];
    }

    private void addCorner(int column, int row)
    {
        int index = corners.index(column, row);
        double sourceColumn = corners.columns()[index];
        if (length > 0) {
            // In the source's own CRS it is known how far a pixel reaches, even if that is around the Earth
            sourceColumn = near(sourceColumn, curved ? points[length - 2] : points[0] + affineStep(column, row));
        }
        else {
            firstColumn = column;
            firstRow = row;
        }
        add(sourceColumn, corners.rows()[index]);
    }

    private double affineStep(int column, int row)
    {
        return ((column - firstColumn) * mapping.from().scaleX() + (row - firstRow) * mapping.from().skewX()) / mapping.to().scaleX();
    }

    private void addEdge(int fromColumn, int fromRow, int toColumn, int toRow)
    {
        addCorner(toColumn, toRow);
        if (curved) {
            length -= 2;
            follow(fromColumn, fromRow, toColumn, toRow, points[length], points[length + 1], MAX_BISECTIONS);
        }
    }

    /**
     * Goes on from the last point to an end in the source, along a line of the target.
     */
    private void follow(double fromX, double fromY, double toX, double toY, double endColumn, double endRow, int bisections)
    {
        double startColumn = points[length - 2];
        double startRow = points[length - 1];
        double nearEnd = near(endColumn, startColumn);
        if (bisections > 0 && abs(nearEnd - startColumn) + abs(endRow - startRow) > STRAIGHT_LENGTH) {
            double x = (fromX + toX) / 2;
            double y = (fromY + toY) / 2;
            double[] middle = mapping.map(x, y);
            middle[0] = near(middle[0], (startColumn + nearEnd) / 2);
            if (hypot(middle[0] - (startColumn + nearEnd) / 2, middle[1] - (startRow + endRow) / 2) > TOLERANCE) {
                follow(fromX, fromY, x, y, middle[0], middle[1], bisections - 1);
                follow(x, y, toX, toY, endColumn, endRow, bisections - 1);
                return;
            }
        }
        add(nearEnd, endRow);
    }

    /**
     * A ring around a pole ends a turn from its start, and holds all that lies between it and the pole.
     */
    private void closeOverPole()
    {
        if (turn > 0 && abs(points[length - 2] - points[0]) > turn / 2) {
            Grid source = mapping.to();
            boolean towardFirstRow = source.worldY(0, points[1]) > 0 == source.scaleY() < 0;
            double row = towardFirstRow ? min(0, points[1]) : max(source.height(), points[1]);
            add(points[length - 2], row);
            add(points[0], row);
            add(points[0], points[1]);
        }
    }

    private double near(double column, double other)
    {
        return turn == 0 ? column : column - turn * rint((column - other) / turn);
    }

    private void add(double column, double row)
    {
        if (length == points.length) {
            points = Arrays.copyOf(points, 2 * length);
        }
        points[length++] = column;
        points[length++] = row;
    }
}
