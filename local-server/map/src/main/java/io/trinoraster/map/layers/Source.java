package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Column;
import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

import static io.trinoraster.map.trino.SqlText.literal;
import static java.util.stream.Collectors.joining;

/**
 * A user's query as a part of other queries. There its columns are called by position, since their names may be missing or repeated.
 *
 * @param expectedRows the planner's estimate, or NaN
 */
record Source(String sql, List<Column> columns, double expectedRows)
{
    static String name(int column)
    {
        return "c" + column;
    }

    /**
     * On lines of its own, since it may end in a comment.
     */
    static String nest(String sql)
    {
        return "(\n" + sql + "\n)";
    }

    String relation()
    {
        return nest(sql) + " source (" + names(positions()) + ")";
    }

    Source where(String condition)
    {
        return new Source("SELECT * FROM %s WHERE %s".formatted(relation(), condition), columns, Double.NaN);
    }

    List<Integer> positions()
    {
        return IntStream.range(0, columns.size()).boxed().toList();
    }

    List<Integer> positionsOf(Predicate<Column> kind)
    {
        return positions().stream().filter(column -> kind.test(columns.get(column))).toList();
    }

    /**
     * The column whose dates or times the slider steps through.
     */
    Optional<Integer> timeColumn()
    {
        return positionsOf(Column::holdsTimes).stream().findFirst();
    }

    String atTime(Optional<String> time)
    {
        if (time.isEmpty()) {
            return "true";
        }
        int column = timeColumn().orElseThrow(() -> new IllegalArgumentException("This layer has no dates or times"));
        return "%s = %s %s".formatted(name(column), columns.get(column).type().equals("date") ? "DATE" : "TIMESTAMP", literal(time.get()));
    }

    /**
     * The columns that are neither rasters nor geometries, of the first rows that meet a condition.
     */
    TextTable attributes(Trino trino, Job job, String condition, int count)
            throws SQLException
    {
        List<Integer> attributes = positionsOf(column -> !column.holdsPlaces());
        if (attributes.isEmpty()) {
            return new TextTable(List.of(), List.of(), false);
        }
        String query = "SELECT %s FROM %s WHERE %s LIMIT %s".formatted(names(attributes), relation(), condition, count + 1);
        return TextTable.of(trino.runToEnd(job, query, count)).named(attributes.stream().map(columns::get).toList());
    }

    private static String names(List<Integer> columns)
    {
        return columns.stream().map(Source::name).collect(joining(", "));
    }
}
