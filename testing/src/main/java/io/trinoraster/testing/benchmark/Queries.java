package io.trinoraster.testing.benchmark;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

import static io.trinoraster.testing.benchmark.Inputs.BANDS;
import static io.trinoraster.testing.benchmark.Inputs.SEARCH_AREA;
import static io.trinoraster.testing.benchmark.Inputs.TILE_SIDE;
import static io.trinoraster.testing.benchmark.Inputs.WARP_SRID;
import static java.util.stream.Collectors.joining;

/**
 * The SQL that is the same in Trino and in Spark. Trino takes a join hint for a comment.
 */
final class Queries
{
    static final String STATS = "SELECT sum(%s), sum(%s), sum(%s) FROM (SELECT %s FROM chips)".formatted(
            eachBand("s%s.mean"::formatted, " + "),
            eachBand("s%s.stddev"::formatted, " + "),
            eachBand("s%1$s.max - s%1$s.min"::formatted, " + "),
            eachBand("RS_SummaryStatsAll(rast, %1$s) s%1$s"::formatted, ", "));

    static final String WARP =
            """
            SELECT avg(RS_SummaryStats(RS_ReprojectMatch(rast, RS_MakeEmptyRaster(1, 'US', %1$s, %1$s, west, north, cell, -cell, 0e0, 0e0, %2$s), 'Bilinear'), 'mean', 1))
            FROM tiles
            """.formatted(TILE_SIDE, WARP_SRID);

    static final String ZONAL =
            """
            SELECT sum(s.count), sum(s.sum)
            FROM (SELECT /*+ BROADCAST(zones) */ RS_ZonalStatsAll(rast, geom) s FROM tiles JOIN zones ON RS_Intersects(rast, geom))
            """;

    static final String POINTS =
            """
            SELECT count(v), sum(v)
            FROM (SELECT /*+ BROADCAST(points) */ RS_Value(rast, geom) v FROM tiles JOIN points ON RS_Intersects(rast, geom))
            """;

    private Queries() {}

    static String find(String table)
    {
        return "SELECT count(*) FROM %s WHERE RS_Intersects(rast, ST_GeomFromText('%s'))".formatted(table, SEARCH_AREA);
    }

    static String ndvi(String table)
    {
        return "SELECT avg(RS_SummaryStats(RS_MapAlgebra(rast, 'D', 'out = (rast[7] - rast[3]) / (rast[7] + rast[3]);'), 'mean', 1)) FROM " + table;
    }

    private static String eachBand(IntFunction<String> text, String separator)
    {
        return IntStream.rangeClosed(1, BANDS).mapToObj(text).collect(joining(separator));
    }
}
