package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;

/**
 * The values over which colours are spread.
 *
 * @param classes the values that were seen, if they are few
 */
public record Range(double min, double max, List<?> classes)
{
    static final double SAMPLE_SIZE = 20_000;
    static final Range UNIT = new Range(0, 1, List.of());

    private static final int MOST_CLASSES = 256;

    /**
     * From the 2nd to the 98th percentile of a query's column {@code v}, which should have about {@link #SAMPLE_SIZE} rows.
     * Where those are equal, as in a mask, it spans all values.
     */
    static Range of(Trino trino, Job job, String values)
            throws SQLException
    {
        // approx_percentile interpolates, so a few wild values would pull it far off
        String sql =
                """
                SELECT sorted[1 + (cardinality(sorted) - 1) / 50], sorted[cardinality(sorted) - (cardinality(sorted) - 1) / 50],
                    sorted[1], sorted[cardinality(sorted)], IF(cardinality(array_distinct(sorted)) <= %s, array_distinct(sorted))
                FROM (SELECT array_sort(array_agg(v)) sorted FROM (%s) WHERE is_finite(v))
                """.formatted(MOST_CLASSES, values);
        Rows.Row row = trino.query(job, sql).first();
        if (row.get(0) == null) {
            return UNIT;
        }
        List<?> classes = row.list(4);
        double lowest = row.number(2);
        double highest = row.number(3);
        if (lowest == highest) {
            return lowest == 0 ? new Range(0, 1, classes) : new Range(Math.min(0, lowest), Math.max(0, lowest), classes);
        }
        double low = round(row.number(0), row.number(1) - row.number(0));
        double high = round(row.number(1), row.number(1) - row.number(0));
        boolean mask = lowest == 0 && highest == 1;
        return low < high && !mask ? new Range(low, high, classes) : new Range(lowest, highest, classes);
    }

    /**
     * To three digits of the span, for a legend that can be read.
     */
    private static double round(double value, double span)
    {
        if (span <= 0 || Double.isInfinite(span)) {
            return value;
        }
        return BigDecimal.valueOf(value).setScale(2 - (int) Math.floor(Math.log10(span)), RoundingMode.HALF_UP).doubleValue();
    }
}
