package io.trinoraster.testing.tables;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.trinoraster.local.client.QueryFailure;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * Pushdown never changes a result: the engine, with pushdown off, says which rows each random filter matches.
 */
@TestInstance(PER_CLASS)
final class TestPushdownProperties
{
    private static final int FILES = 6;
    private static final int ROWS_PER_FILE = 40;
    private static final int FILTERS = 60;
    // Longitude and latitude: by the antimeridian on both sides, near both poles, at the origin and in Europe
    private static final double[][] REGIONS = {{179, 10}, {-179, -20}, {30, 86}, {-60, -85}, {0, 0}, {15, 50}};

    private final Random random = new Random(20_240_607);
    private final Sql sql = TestServer.shared().newSchema();
    private final Map<String, List<Object>> matches = new LinkedHashMap<>();

    @BeforeAll
    void createTable()
    {
        sql.execute("CREATE TABLE places (id bigint, part integer, score double, name varchar, rast raster) WITH (partitioning = ARRAY['part'], parquet_writer_row_group_size = '1kB')");
        sql.execute("SET SESSION raster.parquet_writer_batch_size = 8");
        sql.execute("INSERT INTO places SELECT id, part, score, name, RS_MakeEmptyRaster(1, 'B', 10, 10, x, y, size, -size, skew, skew, srid) FROM (VALUES %s) t(id, part, score, name, x, y, size, skew, srid)"
                .formatted(IntStream.range(0, FILES * ROWS_PER_FILE).mapToObj(this::place).collect(joining(", "))));

        List<String> filters = Stream.generate(() -> filter(2)).limit(FILTERS).distinct().collect(toImmutableList());
        sql.execute("SET SESSION allow_pushdown_into_connectors = false");
        List<List<Object>> verdicts = sql.rows("SELECT id, %s FROM places ORDER BY id".formatted(String.join(", ", filters)));
        sql.execute("RESET SESSION allow_pushdown_into_connectors");
        for (int index = 0; index < filters.size(); index++) {
            int column = index + 1;
            matches.put(filters.get(index), verdicts.stream().filter(row -> Boolean.TRUE.equals(row.get(column))).map(List::getFirst).collect(toImmutableList()));
        }
        assertThat(selectiveFilters()).hasSizeGreaterThan(FILTERS / 2);
    }

    @Test
    void testSelect()
    {
        matches.forEach((filter, ids) -> assertThat(Lists.transform(sql.rows("SELECT id, RS_Count(rast) FROM places WHERE %s ORDER BY id".formatted(filter)), List::getFirst)).as(filter).isEqualTo(ids));
    }

    @Test
    void testIndexedJoinGivesTheSamePairs()
    {
        String geometries = Stream.generate(this::geometry).limit(40).collect(joining(", "));
        sql.execute("CREATE TABLE shapes AS SELECT n, ST_AsBinary(geom) wkb FROM UNNEST(ARRAY[%s]) WITH ORDINALITY t(geom, n)".formatted(geometries));
        // Projected geometries, of which some cross the antimeridian or hold a pole
        String hulls = "SELECT id n, RS_ConvexHull(rast) geom FROM places WHERE RS_SRID(rast) > 0";
        for (String shapes : List.of("SELECT n, ST_GeomFromBinary(wkb) geom FROM shapes", hulls)) {
            String join = "SELECT id, n FROM (SELECT * FROM places WHERE RS_SRID(rast) > 0) JOIN (" + shapes + ") ON %s ORDER BY id, n";
            String indexed = join.formatted("ST_Intersects(RS_SearchBox(rast), RS_SearchBox(geom)) AND RS_Intersects(rast, geom)");
            assertThat((String) sql.value("EXPLAIN " + indexed)).contains("SpatialInnerJoin");
            assertThat(sql.rows(indexed)).isNotEmpty().isEqualTo(sql.rows(join.formatted("RS_Intersects(rast, geom)")));
            assertThat(sql.rows(join.formatted("ST_Intersects(RS_SearchBox(rast), RS_SearchBox(geom, 5e4)) AND RS_DWithin(rast, geom, 5e4)")))
                    .isEqualTo(sql.rows(join.formatted("RS_DWithin(rast, geom, 5e4)")));
        }
    }

    @Test
    void testDelete()
    {
        for (String filter : selectiveFilters().subList(0, 6)) {
            List<Object> left = new ArrayList<>(copy("deleted"));
            left.removeAll(matches.get(filter));
            assertThat(sql.update("DELETE FROM deleted WHERE " + filter)).as(filter).isEqualTo(matches.get(filter).size());
            assertThat(sql.column("SELECT id FROM deleted ORDER BY id")).as(filter).isEqualTo(left);
        }
    }

    @Test
    void testOptimize()
    {
        List<Object> ids = new ArrayList<>(copy("compacted"));
        sql.execute("INSERT INTO compacted SELECT * FROM places");
        for (String filter : selectiveFilters().subList(0, 6)) {
            assertThatThrownBy(() -> sql.execute("ALTER TABLE compacted EXECUTE optimize WHERE part < 9 AND (%s)".formatted(filter))).as(filter).isInstanceOf(QueryFailure.class);
        }
        sql.assertFails("ALTER TABLE compacted EXECUTE optimize WHERE id < 5", "NOT_SUPPORTED", "whole partitions");
        sql.execute("ALTER TABLE compacted EXECUTE optimize WHERE part = 1");
        assertThat(sql.column("SELECT id FROM compacted GROUP BY id HAVING count(*) = 2 ORDER BY id")).isEqualTo(ids);
        assertThat(sql.value("SELECT count(*) FROM \"compacted$files\"")).isEqualTo(2L * FILES - 1);
    }

    @Test
    void testSkippingHidesNoError()
    {
        sql.assertFails("SELECT count(*) FROM places WHERE RS_Intersects(rast, ST_Point(500000, 5500000))", "INVALID_FUNCTION_ARGUMENT", "ST_SetSRID");
    }

    private List<Object> copy(String table)
    {
        sql.execute("CREATE OR REPLACE TABLE %s WITH (partitioning = ARRAY['part']) AS SELECT * FROM places".formatted(table));
        return sql.column("SELECT id FROM %s ORDER BY id".formatted(table));
    }

    private List<String> selectiveFilters()
    {
        return ImmutableList.copyOf(Maps.filterValues(matches, ids -> !ids.isEmpty() && ids.size() < FILES * ROWS_PER_FILE).keySet());
    }

    private String place(int id)
    {
        int part = id / ROWS_PER_FILE;
        double longitude = REGIONS[part][0] + random.nextDouble(-3, 3);
        double latitude = REGIONS[part][1] + random.nextDouble(-3, 3);
        double skew = pick(0.0, 0.0, 0.3);
        String grid = switch (random.nextInt(8)) {
            case 0 -> "NULL, NULL, NULL, NULL, NULL";
            case 1 -> grid(longitude < 0 ? longitude + 360 : longitude, latitude, 0.1, skew, 4326);
            case 2 -> grid(longitude, latitude, 0.1, skew, 0);
            case 3, 4, 5 -> projectedGrid(part, skew);
            default -> grid(longitude, latitude, 0.1, skew, 4326);
        };
        return "(%s, %s, %s, %s, %s)".formatted(id, part, pick("NULL", "nan()", "-0e0", "0.5e0", "2e0"), pick("NULL", "'alder'", "'ash'", "'elm'"), grid);
    }

    private String projectedGrid(int part, double skew)
    {
        // For each region a CRS, and about where the region lies in it
        double[] centre = new double[][] {{32660, 720e3, 1100e3}, {32701, 290e3, 7790e3}, {3413, 100e3, 0}, {3031, -100e3, 100e3}, {3857, 0, 0}, {3035, 4680e3, 3000e3}}[part];
        return grid(centre[1] + random.nextDouble(-3e5, 3e5), centre[2] + random.nextDouble(-3e5, 3e5), random.nextDouble(5e3, 3e4), skew, (int) centre[0]);
    }

    private static String grid(double x, double y, double size, double skew, int srid)
    {
        return "%s, %s, %s, %s, %s".formatted(number(x), number(y), number(size), number(size * skew), srid);
    }

    private String filter(int depth)
    {
        return switch (depth == 0 ? 3 + random.nextInt(4) : random.nextInt(6)) {
            case 0 -> "(%s AND %s)".formatted(filter(depth - 1), filter(depth - 1));
            case 1 -> "(%s OR %s)".formatted(filter(depth - 1), filter(depth - 1));
            case 2 -> "(NOT %s)".formatted(filter(depth - 1));
            case 6 -> "(%s)".formatted(pick(
                    "id BETWEEN 30 AND 170",
                    "id IN (3, 90, 200, NULL)",
                    "id % 3 = 0",
                    "score > 0",
                    "score <= 0",
                    "score <> 2",
                    "score < id",
                    "name LIKE 'a%'",
                    "name IS NULL",
                    "rast IS NULL",
                    "RS_SRID(rast) = 4326",
                    "RS_UpperLeftY(rast) >= score"));
            default -> pick("RS_Intersects(rast, %s)", "RS_Intersects(%s, rast)", "RS_Within(rast, %s)", "RS_Contains(%s, rast)", "RS_Contains(rast, %s)", "RS_DWithin(rast, %s, 150e3)")
                    .formatted(geometry());
        };
    }

    private String geometry()
    {
        double[] region = REGIONS[random.nextInt(REGIONS.length)];
        double x = region[0] + random.nextDouble(-2, 2);
        double y = region[1] + random.nextDouble(-1, 1);
        double reach = random.nextDouble(0.5, 2.9);
        return switch (random.nextInt(5)) {
            case 0 -> "ST_Point(%s, %s)".formatted(number(x), number(y));
            case 1 -> "ST_GeomFromText('LINESTRING (%s %s, %s %s)', 4326)".formatted(x - reach, y - reach, x + reach, y + reach);
            default -> "ST_GeomFromText('POLYGON ((%1$s %2$s, %3$s %2$s, %3$s %4$s, %1$s %4$s, %1$s %2$s))')".formatted(x - reach, y - reach, x + reach, y + reach);
        };
    }

    private static String number(double value)
    {
        return "DOUBLE '%s'".formatted(value);
    }

    @SafeVarargs
    private <T> T pick(T... choices)
    {
        return choices[random.nextInt(choices.length)];
    }
}
