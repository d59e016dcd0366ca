package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Where and when a column's rows lie.
 *
 * @param bounds west, south, east and north, or empty; east is past 180 for a layer across the antimeridian
 * @param repeats whether the same places come again, as in a time series
 * @param extras the aggregates that the caller asked for
 */
record Survey(long rows, List<Double> bounds, List<String> times, boolean repeats, Rows.Row extras)
{
    private static final int MOST_TIMES = 10_000;
    private static final int OWN_FIELDS = 8;

    /**
     * @param extras aggregates over {@code shape}, and {@code chance}, a random number for each row
     */
    static Survey take(Trino trino, Job job, Source source, String shape, String extras)
            throws SQLException
    {
        // A box across the antimeridian comes in two parts
        String sql =
                """
                SELECT count(*), min(west), min(south), max(east), max(north),
                    min(west + IF(west < 0, 360, 0)), max(east + IF(west < 0, 360, 0)), approx_distinct(west + pi() * north), %s
                FROM (
                    SELECT shape, rand() chance, ST_YMin(box) south, ST_YMax(box) north,
                        IF(ST_NumGeometries(box) = 2, greatest(ST_XMin(ST_GeometryN(box, 1)), ST_XMin(ST_GeometryN(box, 2))), ST_XMin(box)) west,
                        IF(ST_NumGeometries(box) = 2, least(ST_XMax(ST_GeometryN(box, 1)), ST_XMax(ST_GeometryN(box, 2))) + 360, ST_XMax(box)) east
                    FROM (SELECT shape, RS_SearchBox(shape) box FROM (SELECT %s shape FROM %s) WHERE shape IS NOT NULL))
                """.formatted(extras, shape, source.relation());
        Rows.Row row = trino.query(job, sql).first();
        long rows = (long) row.number(0);
        return new Survey(rows, bounds(row), times(trino, job, source), rows >= 1.5 * row.number(7), new Rows.Row(row.values().subList(OWN_FIELDS, row.values().size())));
    }

    /**
     * Rows that lie on top of each other are shown a time at a time. Others are shown all at once.
     */
    Optional<String> firstTime()
    {
        return times.stream().findFirst().filter(_ -> repeats);
    }

    private static List<Double> bounds(Rows.Row row)
    {
        if (row.get(1) == null) {
            return List.of();
        }
        double width = row.number(3) - row.number(1);
        if (width > 180 && row.number(6) - row.number(5) < 180) {
            return List.of(row.number(5), row.number(2), row.number(6), row.number(4));
        }
        return width >= 360 ? List.of(-180.0, row.number(2), 180.0, row.number(4)) : List.of(row.number(1), row.number(2), row.number(3), row.number(4));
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
