package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;

import static java.util.stream.Collectors.joining;

/**
 * What a click finds.
 *
 * @param values a pixel's, band by band
 * @param series for each time, that time and a value for each band that is shown
 */
public record Inspection(List<?> values, TextTable attributes, List<List<Object>> series)
{
    static final int MOST_ROWS = 5;

    private static final int LONGEST_SERIES = 10_000;

    /**
     * Rows of one time are averaged.
     */
    static List<List<Object>> series(Trino trino, Job job, Source source, String condition, List<String> values)
            throws SQLException
    {
        if (source.timeColumn().isEmpty() || values.isEmpty()) {
            return List.of();
        }
        String sql = "SELECT %1$s, %2$s FROM %3$s WHERE %4$s AND %1$s IS NOT NULL GROUP BY 1 ORDER BY 1 LIMIT %5$s".formatted(
                Source.name(source.timeColumn().get()),
                values.stream().map("avg(%s)"::formatted).collect(joining(", ")),
                source.relation(),
                condition,
                LONGEST_SERIES);
        return trino.query(job, sql).rows().stream().map(Rows.Row::values).toList();
    }
}
