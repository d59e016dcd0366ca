package io.trinoraster.core.zones;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.zones.ShapePart.Path;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;

import static java.lang.Math.abs;
import static java.lang.Math.ceil;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;
import static java.lang.Math.signum;

/**
 * Selects the pixels of one window that GDAL 3.6's rasterizer burns for a shape. Each pixel follows from the
 * shape's coordinates alone, never from where the window starts, so pieces and tiles add up to the whole.
 * <p>
 * A centre exactly on an outline belongs to the polygon on its left or in later rows; one on a level edge at a
 * ring's south belongs to the ring as well. Rings fill by the even-odd rule, and parts add up.
 */
final class Rasterizer
{
    // GDAL takes a segment for upright or level, and an outline for lying on a pixel's edge, within this share of a pixel
    private static final double ALIGNED = 0.01;
    private static final int SEGMENTS_PER_POLL = 4096;

    private final Window window;
    private final BitSet selected;
    // A bit where the polygon at hand starts or stops along a row. The end of a row is the start of the next
    private final long[] crossings;

    private Rasterizer(Window window)
    {
        this.window = window;
        this.selected = new BitSet((int) window.size());
        this.crossings = new long[(int) (window.size() / Long.SIZE) + 1];
    }

    static Optional<PixelRuns> select(List<ShapePart> parts, SelectionRule rule, Window window)
    {
        Rasterizer rasterizer = new Rasterizer(window);
        for (ShapePart part : parts) {
            rasterizer.add(part, rule);
        }
        return PixelRuns.of(rasterizer.selected, window);
    }

    private void add(ShapePart part, SelectionRule rule)
    {
        switch (part.kind()) {
            case POINT -> selectPixel(floor(part.box().getMinX()), floor(part.box().getMinY()));
            case LINE -> forEachSegment(part, rule == SelectionRule.CENTER ? this::stepAlong : this::touch);
            case POLYGON -> {
                forEachSegment(part, this::cross);
                fillBetweenCrossings(part.reach(window).orElseThrow());
                if (rule == SelectionRule.ALL_TOUCHED) {
                    forEachSegment(part, this::touchOutline);
                }
            }
        }
    }

    private void forEachSegment(ShapePart part, SegmentAction action)
    {
        for (Path path : part.paths()) {
            double[] columns = path.columns();
            double[] rows = path.rows();
            for (int i = 1; i < columns.length; i++) {
                if (i % SEGMENTS_PER_POLL == 1) {
                    Cancellation.poll();
                }
                if ((rows[i - 1] >= window.y() || rows[i] >= window.y()) && (rows[i - 1] < window.endY() || rows[i] < window.endY())) {
                    action.accept(columns[i - 1], rows[i - 1], columns[i], rows[i]);
                }
            }
        }
    }

    private void cross(double x1, double y1, double x2, double y2)
    {
        if (y1 < y2) {
            crossDownwards(x1, y1, x2, y2);
        }
        else if (y1 > y2) {
            crossDownwards(x2, y2, x1, y1);
        }
        else if (x1 > x2 && y1 == floor(y1) + 0.5) {
            selectRun(floor(y1), floor(x2 + 0.5), floor(x1 + 0.5));
        }
    }

    private void crossDownwards(double x1, double y1, double x2, double y2)
    {
        for (int row = clampRow(floor(y1)); row < window.endY() && row + 0.5 < y2; row++) {
            if (row + 0.5 >= y1) {
                double x = x1 + (row + 0.5 - y1) * (x2 - x1) / (y2 - y1);
                int position = position(clampColumn(floor(x + 0.5)), row);
                crossings[position / Long.SIZE] ^= 1L << position;
            }
        }
    }

    private void fillBetweenCrossings(Window reach)
    {
        int start = -1;
        int lastWord = position(window.x(), reach.endY()) / Long.SIZE;
        for (int word = position(window.x(), reach.y()) / Long.SIZE; word <= lastWord; word++) {
            for (long bits = crossings[word]; bits != 0; bits &= bits - 1) {
                int position = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                if (start < 0) {
                    start = position;
                }
                else {
                    selected.set(start, position);
                    start = -1;
                }
            }
            crossings[word] = 0;
        }
    }

    /**
     * The pixels of Bresenham's line between the pixels of the two ends, each computed by itself so that steps outside the window cost nothing.
     */
    private void stepAlong(double x1, double y1, double x2, double y2)
    {
        double startColumn = floor(x1);
        double startRow = floor(y1);
        double across = floor(x2) - startColumn;
        double down = floor(y2) - startRow;
        if (abs(across) >= abs(down)) {
            int end = clampColumn(floor(max(x1, x2)) + 1);
            for (int column = clampColumn(floor(min(x1, x2))); column < end; column++) {
                selectPixel(column, startRow + sideSteps(column - startColumn, across, down));
            }
        }
        else {
            int end = clampRow(floor(max(y1, y2)) + 1);
            for (int row = clampRow(floor(min(y1, y2))); row < end; row++) {
                selectPixel(startColumn + sideSteps(row - startRow, down, across), row);
            }
        }
    }

    private static double sideSteps(double steps, double length, double sideLength)
    {
        if (sideLength == 0) {
            return 0;
        }
        return signum(sideLength) * ceil(abs(steps * sideLength / length) - 0.5);
    }

    private void touchOutline(double x1, double y1, double x2, double y2)
    {
        boolean alongPixelEdge;
        if (isAligned(x1, x2)) {
            alongPixelEdge = isOnPixelEdge(x1) && isOnPixelEdge(x2);
        }
        else {
            alongPixelEdge = isAligned(y1, y2) && isOnPixelEdge(y1) && isOnPixelEdge(y2);
        }
        if (!alongPixelEdge) {
            touch(x1, y1, x2, y2);
        }
    }

    private void touch(double x1, double y1, double x2, double y2)
    {
        if (x1 > x2) {
            touch(x2, y2, x1, y1);
            return;
        }
        if (x2 < window.x() || x1 >= window.endX()) {
            return;
        }
        int firstRow = clampRow(floor(min(y1, y2)));
        int endRow = clampRow(floor(max(y1, y2)) + 1);
        if (isAligned(x1, x2)) {
            for (int row = firstRow; row < endRow; row++) {
                selectPixel(floor(x2), row);
            }
        }
        else if (isAligned(y1, y2)) {
            selectRun(floor(y1), floor(x1), floor(x2) + 1);
        }
        else {
            for (int row = firstRow; row < endRow; row++) {
                touchSloping(x1, y1, x2, y2, row);
            }
        }
    }

    /**
     * A pixel holds its top and left edges, and a segment all its points but the right end.
     */
    private void touchSloping(double x1, double y1, double x2, double y2, int row)
    {
        double atTop = x1 + (row - y1) * (x2 - x1) / (y2 - y1);
        double atBottom = x1 + (row + 1 - y1) * (x2 - x1) / (y2 - y1);
        if (y1 < y2) {
            if (row < y2) {
                selectRun(row, floor(row > y1 ? atTop : x1), ceil(row + 1 < y2 ? atBottom : x2));
            }
        }
        else {
            selectRun(row, floor(row + 1 <= y1 ? atBottom : x1), row > y2 ? floor(atTop) + 1 : ceil(x2));
        }
    }

    private static boolean isAligned(double first, double second)
    {
        return floor(first) == floor(second) || abs(first - second) < ALIGNED;
    }

    private static boolean isOnPixelEdge(double coordinate)
    {
        return abs(coordinate - rint(coordinate)) < ALIGNED;
    }

    private void selectPixel(double column, double row)
    {
        selectRun(row, column, column + 1);
    }

    private void selectRun(double row, double startColumn, double endColumn)
    {
        if (row >= window.y() && row < window.endY() && startColumn < endColumn) {
            selected.set(position(clampColumn(startColumn), (int) row), position(clampColumn(endColumn), (int) row));
        }
    }

    private int position(int column, int row)
    {
        return (row - window.y()) * window.width() + column - window.x();
    }

    private int clampColumn(double column)
    {
        return max(window.x(), min(window.endX(), (int) column));
    }

    private int clampRow(double row)
    {
        return max(window.y(), min(window.endY(), (int) row));
    }

    private interface SegmentAction
    {
        void accept(double x1, double y1, double x2, double y2);
    }
}
