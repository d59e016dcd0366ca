package io.trinoraster.testing.spatial;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static java.lang.Math.min;
import static org.assertj.core.api.Assertions.assertThat;

final class TestSpatialQueries
{
    private static final Sql SQL = TestServer.shared().newSchema();

    /**
     * Ten by ten tiles of 1 km, and a point in the middle of each square of 500 m, in a field that is 1 km wider.
     */
    @BeforeAll
    static void createTables()
    {
        SQL.execute(
                """
                CREATE TABLE tiles AS
                SELECT i, j, RS_MakeEmptyRaster(1, 'B', 100, 100, 500000 + 1000 * i, 5001000 + 1000 * j, 10, -10, 0, 0, 32633) rast
                FROM UNNEST(sequence(0, 9)) a(i), UNNEST(sequence(0, 9)) b(j)
                UNION ALL SELECT -1, -1, NULL""");
        SQL.execute(
                """
                CREATE TABLE places AS
                SELECT x, y, 500250e0 + 500 * x easting, 5000250e0 + 500 * y northing
                FROM UNNEST(sequence(0, 21)) a(x), UNNEST(sequence(0, 21)) b(y)
                UNION ALL SELECT -1, -1, NULL, NULL""");
    }

    @Test
    void testJoins()
    {
        String point = "ST_Point(easting, northing, 32633)";
        for (String geometry : List.of(point, "ST_Transform(%s, 4326)".formatted(point), "ST_Transform(ST_Buffer(%s, 100), 3857)".formatted(point))) {
            // The side with fewer rows is the one that repeats
            for (int columns : List.of(22, 2)) {
                for (String condition : List.of("RS_Intersects(rast, geom)", "RS_Within(geom, rast) OR i + x = -99", "RS_DWithin(geom, rast, 140)")) {
                    long matches = 20L * min(columns, 20);
                    assertThat(SQL.rows("SELECT count(*), count_if(i = x / 2 AND j = y / 2) FROM tiles JOIN (SELECT x, y, %s geom FROM places WHERE x < %s) ON %s".formatted(geometry, columns, condition)))
                            .as("%s, %s", geometry, condition)
                            .containsExactly(row(matches, matches));
                }
            }
        }
    }

    @Test
    void testJoinWithStoredGeometries()
    {
        // Enough rows for several of the reader's pages, which the scan gathers
        SQL.execute("CREATE TABLE stored (n bigint, geom geometry(32633))");
        SQL.execute(
                """
                INSERT INTO stored
                SELECT n, IF(n % 1000 <> 7, ST_Point(499000 + n * 7919 % 12001, 4999000 + n * 104729 % 11987, 32633))
                FROM (SELECT 100 * a + b n FROM UNNEST(sequence(0, 199)) a(a), UNNEST(sequence(0, 99)) b(b))""");
        assertThat(SQL.onlyRow("SELECT count(*), sum(n * (10 * i + j)) FROM tiles JOIN stored ON RS_Intersects(rast, geom)")).isEqualTo(SQL.onlyRow(
                """
                SELECT count(*), sum(n * (10 * i + j)) FROM tiles, stored
                WHERE i >= 0 AND n % 1000 <> 7 AND n * 7919 % 12001 - 1000 * i BETWEEN 1000 AND 2000 AND n * 104729 % 11987 - 1000 * j BETWEEN 1000 AND 2000"""));
    }

    @Test
    void testJoinOfMixedSystems()
    {
        String geometry = "ST_Transform(ST_Point(easting, northing, 32633), IF(x = y, 32632, 32633))";
        assertThat(SQL.rows("SELECT count(*), count_if(i = x / 2 AND j = y / 2) FROM tiles JOIN (SELECT x, y, %s geom FROM places) ON RS_Intersects(rast, geom)".formatted(geometry)))
                .containsExactly(row(400L, 400L));
    }

    @Test
    void testJoinAcrossTheAntimeridian()
    {
        assertThat(SQL.number(
                """
                SELECT count(*)
                FROM (SELECT RS_MakeEmptyRaster(1, 'B', 1, 1, 175 + i, 1 + 2 * j, 1, -1, 0, 0, 4326) rast FROM tiles WHERE i >= 0 AND j = 0)
                JOIN (SELECT ST_Point(x - 179.5e0, 0.5e0, 4326) geom FROM places WHERE y = 0) ON RS_Intersects(rast, geom)"""))
                .isEqualTo(5);
    }

    @Test
    void testGeoJsonAsGdalWritesIt()
    {
        String json = "ST_SRID(ST_GeomFromGeoJSON('{\"type\": \"Point\", \"coordinates\": [8, 47], \"crs\": {\"type\": \"name\", \"properties\": {\"name\": \"urn:ogc:def:crs:%s\"}}}'))";
        assertThat(SQL.onlyRow("SELECT %s, %s".formatted(json.formatted("OGC:1.3:CRS84"), json.formatted("EPSG::3857")))).containsExactly(4326, 3857);
    }

    @Test
    void testIndexedJoin()
    {
        String query = "SELECT count_if(i = x / 2 AND j = y / 2), count(*) FROM tiles JOIN places ON ST_Intersects(RS_Footprint(rast), ST_Transform(ST_Point(easting, northing, 32633), 4326))";
        assertThat(SQL.rows(query)).containsExactly(row(400L, 400L));
        assertThat((String) SQL.value("EXPLAIN " + query)).contains("SpatialInnerJoin");
    }

    @Test
    void testNeighbours()
    {
        // Along each axis 10 tiles touch themselves and 9 pairs each other
        assertThat(SQL.number("SELECT count(*) FROM tiles a JOIN tiles b ON RS_Intersects(a.rast, b.rast)")).isEqualTo(28 * 28);
        assertThat(SQL.rows("SELECT count_if(RS_Contains(a.rast, b.rast)), count(RS_Within(a.rast, b.rast)) FROM tiles a, tiles b")).containsExactly(row(100L, 10_000L));
    }

    @Test
    void testNulls()
    {
        assertThat(SQL.rows(
                """
                SELECT count(*), count(RS_Intersects(rast, geom)), count(RS_DWithin(geom, rast, 1)), count(RS_Within(rast, CAST(NULL AS geometry))), count(RS_Within(ST_Point(1, 2), rast))
                FROM tiles, (SELECT ST_Point(easting, northing, 32633) geom FROM places WHERE y <= 0)"""))
                .containsExactly(row(101L * 23, 100L * 22, 100L * 22, 0L, 100L * 23));
    }

    @Test
    void testJoinReportsMissingSrid()
    {
        SQL.assertFails("SELECT count(*) FROM tiles JOIN (SELECT ST_Point(easting, northing) geom FROM places) ON RS_Intersects(rast, geom)", "INVALID_FUNCTION_ARGUMENT", "ST_SetSRID");
    }

    @Test
    void testGeometriesAsKeys()
    {
        assertThat(SQL.number("SELECT count(DISTINCT ST_Point(x / 2, 0)) FROM places")).isEqualTo(11);
        assertThat(SQL.number("SELECT count(*) FROM places JOIN tiles ON ST_Point(x, y) = ST_Point(i, j)")).isEqualTo(101);
        assertThat(SQL.rows("SELECT ST_AsText(arbitrary(ST_Point(x, 0))) FROM places WHERE x = 3 GROUP BY x")).containsExactly(row("POINT (3 0)"));
    }

    @Test
    void testBadGeometries()
    {
        for (String call : List.of(
                "ST_GeomFromText('POINT (1')",
                "ST_GeomFromText('POINT (1 2) POINT (3 4)')",
                "ST_GeomFromText('POLYGON ((0 0, 1 0, 1 1, 0 1))')",
                "ST_GeomFromText('POINT (1 2)', -1)",
                "ST_GeomFromWKB(X'')",
                "ST_GeomFromWKB(X'0102000000FFFFFF7F')",
                "ST_GeomFromBinary(X'01030000000100000000')",
                "ST_GeomFromGeoJSON('[]')",
                "ST_GeomFromGeoJSON('null')",
                "ST_GeomFromGeoJSON('{\"type\": \"Point\", \"coordinates\": [null, 1]}')",
                "ST_Transform(ST_Point(1, 2), 3857)",
                "ST_Transform(ST_Point(1, 95, 4326), 3857)",
                "ST_Transform(ST_Point(1, 2, 4326), 999999)",
                "ST_Buffer(ST_Point(1, 2), -1)",
                "ST_Intersects(ST_Point(1, 2, 4326), ST_Point(1, 2, 3857))")) {
            SQL.assertFails("SELECT " + call, "INVALID_FUNCTION_ARGUMENT");
        }
    }
}
