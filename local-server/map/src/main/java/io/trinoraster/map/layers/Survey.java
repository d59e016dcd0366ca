package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.map.trino.SqlText.literal;

/**
 * Where and when a column's rows lie.
 *
 * @param bounds west, south, east and north, or empty; east is past 180 for a layer across the antimeridian
 * @param repeats whether the same places come again, as in a time series
 * @param area of all rows' boxes, in square degrees
 * @param usualArea of one row's box
 * @param extras the aggregates that the caller asked for
 */
record Survey(long rows, List<Double> bounds, List<String> times, boolean repeats, double area, double usualArea, Rows.Row extras)
{
    private static final int MOST_TIMES = 10_000;
    // Trino's limit
    private static final int LONGEST_SEQUENCE = 10_000;
    private static final int OWN_FIELDS = 3;
    private static final String EXTENT = "RS_SurveyExtent(RS_SearchBox(shape))";

    /**
     * @param extras aggregates over {@code shape} and the source's columns
     */
    static Survey take(Trino trino, Job job, Source source, String shape, String extras)
            throws SQLException
    {
        boolean timed = source.timeColumn().isPresent();
        // Scenes on either side of one grid's line share a cell of another
        String places = timed ? "least(%s, %s, %s)".formatted(places(0.1), places(0.43), places(0.77)) : "NULL";
        String sql = "SELECT %s, count(shape), %s, %s FROM %s".formatted(EXTENT, places, extras, timed ? boxes(shape, source.relation()) : shapes(shape, source.relation()));
        Rows.Row row = trino.query(job, sql).first();
        Rows.Row extent = row.row(0);
        long rows = (long) row.number(1);
        return new Survey(
                rows,
                bounds(extent),
                times(trino, job, source),
                rows >= 1.5 * row.number(2),
                extent.number(7),
                Math.exp(extent.number(8) / extent.number(6)),
                new Rows.Row(row.values().subList(OWN_FIELDS, row.values().size())));
    }

    /**
     * SQL for the rows with {@code shape} added, which may be NULL.
     *
     * @param rows what follows FROM
     */
    static String shapes(String shape, String rows)
    {
        return "(SELECT *, %s shape FROM %s)".formatted(shape, rows);
    }

    /**
     * SQL for the rows that have a shape, with {@code shape}, {@code west}, {@code south}, {@code east} and {@code north} added.
     */
    static String boxes(String shape, String rows)
    {
        // A box across the antimeridian comes in two parts
        return """
               (SELECT *, ST_YMin(box) south, ST_YMax(box) north,
                   IF(ST_NumGeometries(box) = 2, greatest(ST_XMin(ST_GeometryN(box, 1)), ST_XMin(ST_GeometryN(box, 2))), ST_XMin(box)) west,
                   IF(ST_NumGeometries(box) = 2, least(ST_XMax(ST_GeometryN(box, 1)), ST_XMax(ST_GeometryN(box, 2))) + 360, ST_XMax(box)) east
               FROM (SELECT *, RS_SearchBox(shape) box FROM %s WHERE shape IS NOT NULL))
               """.formatted(shapes(shape, rows));
    }

    /**
     * A geometry that is cut at the antimeridian has a box all round the Earth, but its parts do not.
     */
    List<Double> boundsOfParts(Trino trino, Job job, Source source, String geometry)
            throws SQLException
    {
        if (bounds.isEmpty() || bounds.get(2) - bounds.get(0) < 360) {
            return bounds;
        }
        String parts = "%1$s CROSS JOIN UNNEST(IF(ST_NumGeometries(%2$s) BETWEEN 2 AND %3$s, transform(sequence(1, ST_NumGeometries(%2$s)), n -> ST_GeometryN(%2$s, CAST(n AS integer))), ARRAY[%2$s])) parts (part)"
                .formatted(source.relation(), geometry, LONGEST_SEQUENCE);
        return bounds(trino.query(job, "SELECT %s FROM %s".formatted(EXTENT, shapes("part", parts))).first().row(0));
    }

    double extentArea()
    {
        return bounds.isEmpty() ? 0 : (bounds.get(2) - bounds.get(0)) * (bounds.get(3) - bounds.get(1));
    }

    /**
     * Whether the rows of one time leave most of the extent empty.
     */
    boolean isScattered()
    {
        return area / Math.max(1, times.size()) < extentArea() / 2;
    }

    /**
     * Rows that lie on top of each other are shown a time at a time. Others are shown all at once.
     */
    Optional<String> firstTime()
    {
        return times.stream().findFirst().filter(_ -> repeats);
    }

    /**
     * An aggregate that counts places. Since scenes shift a little from date to date, a place is a cell of a grid, a quarter to a half of the box across.
     *
     * @param shift of the grid's lines and of the steps between its sizes, from 0 to 1
     */
    private static String places(double shift)
    {
        String cell = "floor((%1$s + %2$s) / 2 / power(2, floor(log2(%2$s - %1$s) + %3$s) - %3$s - 1) + %3$s)";
        return "approx_distinct(%s + pi() * %s)".formatted(cell.formatted("west", "east", literal(shift)), cell.formatted("south", "north", literal(shift)));
    }

    /**
     * @param row the result of {@link #EXTENT}
     */
    private static List<Double> bounds(Rows.Row row)
    {
        if (row.get(0) == null) {
            return List.of();
        }
        double width = row.number(2) - row.number(0);
        if (width > 180 && row.number(5) - row.number(4) < 180) {
            return List.of(row.number(4), row.number(1), row.number(5), row.number(3));
        }
        return width >= 360 ? List.of(-180.0, row.number(1), 180.0, row.number(3)) : List.of(row.number(0), row.number(1), row.number(2), row.number(3));
    }

    private static List<String> times(Trino trino, Job job, Source source)
            throws SQLException
    {
        if (source.timeColumn().isEmpty()) {
            return List.of();
        }
        String sql = "SELECT DISTINCT %1$s FROM %2$s WHERE %1$s IS NOT NULL ORDER BY 1 LIMIT %3$s".formatted(Source.name(source.timeColumn().get()), source.relation(), MOST_TIMES);
        return trino.query(job, sql).rows().stream().map(row -> row.text(0)).toList();
    }
}
