package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

import static io.trinoraster.map.trino.SqlText.literal;
import static java.util.stream.Collectors.joining;

/**
 * The different things that a column's rows hold for the same place, such as a cube's variables or an item's assets.
 * They share neither a range nor a series, so a layer shows one of them.
 */
final class Variables
{
    private static final int MOST_VARIABLES = 1_000;
    private static final int EXTENT_FIELDS = 6;

    private Variables() {}

    /**
     * @param condition what the variable's rows meet
     */
    record Variable(String name, String condition) {}

    /**
     * Whether columns tell them apart, which geometries need. Rasters also have their bands' names.
     */
    static boolean haveColumns(Source source)
    {
        return !keyColumns(source).isEmpty();
    }

    /**
     * The rows of one of the variables.
     */
    static Source rowsOf(Source source, List<Variable> variables, int index)
    {
        if (index < 0 || index >= variables.size()) {
            throw new IllegalArgumentException("This layer has no variable " + index);
        }
        return source.where(variables.get(index).condition());
    }

    /**
     * An aggregate: whether those columns differ. NULL if there are none.
     */
    static String columnsDiffer(Source source)
    {
        if (!haveColumns(source)) {
            return "NULL";
        }
        return keyColumns(source).stream().map("min(coalesce(%1$s, '')) <> max(coalesce(%1$s, ''))"::formatted).collect(joining(" OR "));
    }

    /**
     * Empty if the rows of different names lie side by side, as the parts of a mosaic do.
     */
    static List<Variable> ofRasters(Trino trino, Job job, Source source, String raster)
            throws SQLException
    {
        List<Rows.Row> groups = groups(trino, job, source, raster);
        long stacked = groups.stream().filter(group -> groups.stream().anyMatch(other -> other != group && overlap(group, other))).count();
        return 2 * stacked > groups.size() ? variables(groups, keys(source, raster)) : List.of();
    }

    /**
     * Empty unless the same geometries come under different names. Since a table of pumps and pipes has a column {@code asset} too, most must do so for that.
     */
    static List<Variable> ofGeometries(Trino trino, Job job, Source source, String geometry)
            throws SQLException
    {
        if (!haveColumns(source)) {
            return List.of();
        }
        String sql = "SELECT avg(IF(differ, 1e0, 0)) FROM (SELECT %s differ FROM %s WHERE west IS NOT NULL GROUP BY west, south, east, north)"
                .formatted(columnsDiffer(source), Survey.boxes(geometry, source.relation()));
        double least = source.positionsOf(column -> column.name().equalsIgnoreCase("variable")).isEmpty() ? 0.5 : 0;
        return trino.query(job, sql).first().number(0) > least ? variables(groups(trino, job, source, geometry), keyColumns(source)) : List.of();
    }

    /**
     * For each name its extent, its first and last time, and its keys.
     */
    private static List<Rows.Row> groups(Trino trino, Job job, Source source, String shape)
            throws SQLException
    {
        List<String> keys = keys(source, "shape");
        // Bands may be named after their dates, which the slider tells apart
        String time = source.timeColumn().filter(_ -> keyColumns(source).isEmpty()).map(Source::name).map("to_unixtime(CAST(%s AS timestamp))"::formatted).orElse("0");
        String positions = IntStream.rangeClosed(1, keys.size()).mapToObj(key -> String.valueOf(EXTENT_FIELDS + key)).collect(joining(", "));
        String sql = "SELECT min(west), min(south), max(east), max(north), min(%1$s), max(%1$s), %2$s FROM %4$s WHERE west IS NOT NULL GROUP BY %3$s ORDER BY %3$s LIMIT %5$s"
                .formatted(time, String.join(", ", keys), positions, Survey.boxes(shape, source.relation()), MOST_VARIABLES);
        return trino.query(job, sql).rows();
    }

    private static List<Variable> variables(List<Rows.Row> groups, List<String> keys)
    {
        return groups.stream().map(group -> variable(keys, group.values().subList(EXTENT_FIELDS, group.values().size()))).toList();
    }

    private static Variable variable(List<String> keys, List<?> values)
    {
        String name = values.stream().filter(Objects::nonNull).map(String.class::cast).collect(joining(", "));
        String condition = IntStream.range(0, keys.size())
                .mapToObj(key -> keys.get(key) + (values.get(key) instanceof String value ? " = " + literal(value) : " IS NULL"))
                .collect(joining(" AND "));
        return new Variable(name.isEmpty() ? "Unnamed" : name, condition);
    }

    /**
     * In time, and over half of the smaller extent. Rows without a time are of all times.
     */
    private static boolean overlap(Rows.Row one, Rows.Row other)
    {
        boolean otherTimes = one.number(5) < other.number(4) || other.number(5) < one.number(4);
        return !otherTimes && 2 * sharedArea(one, other) > Math.min(sharedArea(one, one), sharedArea(other, other));
    }

    private static double sharedArea(Rows.Row one, Rows.Row other)
    {
        double width = Math.min(one.number(2), other.number(2)) - Math.max(one.number(0), other.number(0));
        double height = Math.min(one.number(3), other.number(3)) - Math.max(one.number(1), other.number(1));
        return Math.max(0, width) * Math.max(0, height);
    }

    /**
     * SQL for the texts that tell what a row holds.
     */
    private static List<String> keys(Source source, String raster)
    {
        List<String> columns = keyColumns(source);
        return columns.isEmpty() ? List.of("RS_BandName(%s, 1)".formatted(raster)) : columns;
    }

    /**
     * Those of read_cube and read_stac.
     */
    private static List<String> keyColumns(Source source)
    {
        List<String> keys = new ArrayList<>();
        for (int position : source.positionsOf(column -> column.name().matches("(?i)variable|asset") && column.type().startsWith("varchar"))) {
            keys.add(Source.name(position));
        }
        for (int position : source.positionsOf(column -> column.name().equalsIgnoreCase("coordinates") && column.type().matches("map\\(varchar.*, ?double\\)"))) {
            keys.add("nullif(array_join(array_sort(transform(map_entries(%s), entry -> format('%%s %%s', entry[1], entry[2]))), ', '), '')".formatted(Source.name(position)));
        }
        return keys;
    }
}
