package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;

import static io.trinoraster.map.trino.SqlText.literal;

/**
 * Finds the range of a layer's pixels from a few of them.
 *
 * @param raster SQL for a row's raster
 * @param pixels what reading all rows costs
 */
record Sample(Source source, String raster, long rows, double pixels)
{
    private static final double ROWS = 48;
    private static final int LONGEST_SIDE = 100;

    private static final double WIDE_ROWS = 10_000;
    private static final double WIDE_READ_PIXELS = 32e6;
    private static final double WIDE_VALUES = 4e6;

    /**
     * An aggregate over {@code shape}: evenly spaced values of a few rows from all over the layer.
     *
     * @param mostBands leaves out the rows that have more
     */
    static String aggregate(double rows, List<Integer> bands, int mostBands)
    {
        return aggregate(bands, mostBands, ROWS / rows, Math.min(LONGEST_SIDE, Math.sqrt(Range.SAMPLE_SIZE / Math.clamp(rows, 1, ROWS))));
    }

    private static String aggregate(List<Integer> bands, int mostBands, double share, double side)
    {
        return "RS_SurveySample(shape, ARRAY%s, %s, %s, %s)".formatted(bands, mostBands, literal(share), (int) side);
    }

    Range range(Trino trino, Job job, List<Integer> bands)
            throws SQLException
    {
        return rows == 0 ? Range.UNIT : range(trino, job, bands, take(trino, job, aggregate(rows, bands, Integer.MAX_VALUE)));
    }

    /**
     * Where few of the values are valid, looks at many more rows and pixels.
     *
     * @param first the result of {@link #aggregate}
     */
    Range range(Trino trino, Job job, List<Integer> bands, Rows.Row first)
            throws SQLException
    {
        if (first.list(2).size() > first.number(0) * first.number(1) / 4) {
            return Range.of(first.list(2));
        }
        double wideRows = Math.min(rows, Math.clamp(rows * WIDE_READ_PIXELS / pixels, ROWS, WIDE_ROWS));
        List<?> valid = take(trino, job, aggregate(bands, Integer.MAX_VALUE, wideRows / rows, Math.sqrt(WIDE_VALUES / wideRows / bands.size()))).list(2);
        return Range.of(valid.isEmpty() ? first.list(2) : valid);
    }

    private Rows.Row take(Trino trino, Job job, String aggregate)
            throws SQLException
    {
        return trino.query(job, "SELECT %s FROM %s".formatted(aggregate, Survey.shapes(raster, source.relation()))).first().row(0);
    }
}
