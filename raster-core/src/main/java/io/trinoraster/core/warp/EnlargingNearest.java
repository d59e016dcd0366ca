package io.trinoraster.core.warp;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;

import static java.lang.Double.NaN;
import static java.lang.Math.abs;

/**
 * Nearest neighbours where an upright source is only made finer, as a scene's coarse bands are.
 * A source column then depends on the target's column alone, and a row on the row, and most rows repeat the one above.
 */
final class EnlargingNearest
{
    static final int BLOCK_SIDE = 512;

    private static final int OUTSIDE = -1;

    private EnlargingNearest() {}

    static boolean takes(GridMapping mapping)
    {
        return mapping.isAffine() && mapping.columnsPerTurn() == 0 && !mapping.from().isSkewed() && !mapping.to().isSkewed()
                && abs(mapping.from().scaleX()) <= abs(mapping.to().scaleX()) && abs(mapping.from().scaleY()) <= abs(mapping.to().scaleY());
    }

    /**
     * Writes a block of the target into the results, which hold the given window of it.
     */
    static void warp(GridMapping mapping, List<Band> bands, Window block, Window window, List<Pixels> results)
    {
        Cancellation.poll();
        int[] columns = sourceIndexes(mapping, block.x(), block.width(), 0, mapping.to().width());
        int[] rows = sourceIndexes(mapping, block.y(), block.height(), 1, mapping.to().height());
        IntSummaryStatistics across = inside(columns);
        IntSummaryStatistics down = inside(rows);
        Window place = block.shift(-window.x(), -window.y());
        if (across.getCount() == 0 || down.getCount() == 0) {
            results.forEach(result -> invalidate(result, place));
            return;
        }
        Window reach = new Window(across.getMin(), down.getMin(), across.getMax() - across.getMin() + 1, down.getMax() - down.getMin() + 1);
        // The place after a row's values stands for the outside
        Arrays.setAll(columns, i -> columns[i] == OUTSIDE ? reach.width() : columns[i] - reach.x());
        Arrays.setAll(rows, i -> rows[i] == OUTSIDE ? OUTSIDE : rows[i] - reach.y());
        for (int band = 0; band < bands.size(); band++) {
            enlarge(bands.get(band).read(reach), columns, rows, results.get(band), place);
        }
    }

    private static void enlarge(Pixels source, int[] columns, int[] rows, Pixels result, Window place)
    {
        double[] run = new double[source.width() + 1];
        run[source.width()] = NaN;
        double[] values = new double[columns.length];
        for (int row = 0; row < rows.length; row++) {
            int y = place.y() + row;
            if (rows[row] == OUTSIDE) {
                invalidate(result, new Window(place.x(), y, place.width(), 1));
            }
            else if (row > 0 && rows[row] == rows[row - 1]) {
                result.paste(result, new Window(place.x(), y - 1, place.width(), 1), place.x(), y);
            }
            else {
                source.readValues(rows[row] * source.width(), source.width(), run, 0);
                for (int i = 0; i < values.length; i++) {
                    values[i] = run[columns[i]];
                }
                result.writeValues(y * result.width() + place.x(), values.length, values, 0);
            }
        }
    }

    private static void invalidate(Pixels result, Window place)
    {
        for (int y = place.y(); y < place.endY(); y++) {
            result.invalidate(y * result.width() + place.x(), place.width());
        }
    }

    /**
     * @param axis 0 for columns, and 1 for rows
     */
    private static int[] sourceIndexes(GridMapping mapping, int first, int count, int axis, int sourceCount)
    {
        double[] points = new double[2 * count];
        for (int i = 0; i < count; i++) {
            points[2 * i + axis] = first + i + 0.5;
        }
        mapping.map(points);
        int[] indexes = new int[count];
        for (int i = 0; i < count; i++) {
            double position = SourcePositions.snap(points[2 * i + axis]);
            indexes[i] = position >= 0 && position < sourceCount ? (int) position : OUTSIDE;
        }
        return indexes;
    }

    private static IntSummaryStatistics inside(int[] indexes)
    {
        return Arrays.stream(indexes).filter(index -> index != OUTSIDE).summaryStatistics();
    }
}
