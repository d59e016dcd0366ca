package io.trinoraster.testing.tables;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

final class TestGeometryColumns
{
    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testCrsIsKept()
    {
        sql.execute("CREATE TABLE places (id bigint, lonlat geometry(4326), metres geometry(3857), globe SphericalGeography, route array(geometry(32633)))");
        sql.execute(
                """
                INSERT INTO places VALUES (1, ST_Point(8, 47), ST_GeomFromText('POINT (900000 6000000)', 3857),
                    to_spherical_geography(ST_Point(1, 2)), ARRAY[ST_GeomFromText('POINT (5 6)', 32633)])
                """);
        sql.execute("INSERT INTO places (id) VALUES 2");
        sql.execute("UPDATE places SET metres = ST_GeomFromText('POINT (1 2)', 3857) WHERE id = 2");
        sql.execute("ALTER TABLE places EXECUTE optimize");
        assertThat(sql.rows("SELECT ST_SRID(lonlat), ST_SRID(metres), ST_X(metres), ST_Y(to_geometry(globe)), ST_SRID(route[1]) FROM places ORDER BY id"))
                .containsExactly(row(4326, 3857, 900000.0, 2.0, 32633), row(null, 3857, 1.0, null, null));

        String statement = (String) sql.value("SHOW CREATE TABLE places");
        assertThat(statement).contains("lonlat geometry(4326)", "metres geometry(3857)", "route array(geometry(32633))");
        sql.execute("DROP TABLE places");
        sql.execute(statement);
        assertThat(sql.value("SHOW CREATE TABLE places")).isEqualTo(statement);
        assertThat(sql.rows("DESCRIBE places").get(2).get(1)).isEqualTo("geometry(3857)");
    }

    @Test
    void testOtherCrsIsRefused()
    {
        sql.execute("CREATE TABLE strict (metres geometry(3857))");
        sql.assertFails("INSERT INTO strict VALUES ST_GeomFromText('POINT (8 47)', 4326)", "INVALID_CAST_ARGUMENT", "SRID 4326", "ST_Transform");
        sql.assertFails("INSERT INTO strict VALUES ST_Point(8, 47)", "INVALID_CAST_ARGUMENT", "SRID 0", "ST_SetSRID");
        sql.assertFails("CREATE TABLE odd (shape geometry(0))", "NOT_SUPPORTED", "EPSG");
    }

    @Test
    void testMetresAreNotTakenForDegrees()
    {
        String metres = "ST_Buffer(ST_GeomFromWKB(ST_AsBinary(ST_Point(500005, 5000005))), 100)";
        for (String value : List.of("%s", "ARRAY[NULL, %s]", "CAST(ROW(1, %s) AS row(id integer, shape geometry))", "MAP(ARRAY[1], ARRAY[%s])")) {
            sql.assertFails("CREATE TABLE mislabelled AS SELECT %s zone".formatted(value.formatted(metres)), "CONSTRAINT_VIOLATION", "Column zone", "AS geometry(32633)");
        }
        // The outline of a global grid passes the poles by half a pixel
        sql.execute("CREATE TABLE degrees AS SELECT RS_Envelope(r) zone, r FROM (SELECT RS_MakeEmptyRaster(1, 'B', 144, 73, -181.25, 91.25, 2.5, -2.5, 0, 0, 4326) r)");
        assertThat(sql.value("SELECT RS_Intersects(r, zone) FROM degrees")).isEqualTo(true);
        sql.assertFails("INSERT INTO degrees (zone) SELECT " + metres, "CONSTRAINT_VIOLATION", "SRID 4326");
        sql.assertFails("UPDATE degrees SET zone = " + metres, "CONSTRAINT_VIOLATION", "SRID 4326");

        sql.execute("CREATE TABLE utm AS SELECT RS_MakeEmptyRaster(1, 'B', 2, 2, 500000, 5000020, 10, -10, 0, 0, 32633) r");
        for (String table : List.of("utm", "degrees")) {
            for (int srid : List.of(0, 4326, 4258)) {
                String zone = "ST_SetSRID(%s, %s)".formatted(metres, srid);
                for (String query : List.of(
                        "SELECT count(*) FROM %s WHERE RS_Intersects(r, %s)",
                        "SELECT count(*) FROM %s WHERE RS_DWithin(r, %s, 10)",
                        "SELECT count(*) FROM %s JOIN (SELECT %s other FROM UNNEST(sequence(1, 2)) t(i) WHERE random() < 1) ON RS_Intersects(r, other)",
                        "SELECT RS_ZonalStats(r, %2$s, 'count') FROM %1$s",
                        "SELECT RS_Value(r, ST_Centroid(%2$s)) FROM %1$s")) {
                    sql.assertFails(query.formatted(table, zone), "INVALID_FUNCTION_ARGUMENT", "SRID");
                }
            }
        }
        sql.execute("CREATE TABLE labelled AS SELECT CAST(ST_SetSRID(%s, 32633) AS geometry(32633)) zone".formatted(metres));
        assertThat(sql.value("SELECT count(*) FROM utm JOIN labelled ON RS_Intersects(r, zone)")).isEqualTo(1L);
    }

    @Test
    void testCreateAsAndAddColumn()
    {
        sql.execute("CREATE TABLE copied AS SELECT CAST(ST_GeomFromText('POINT (3 4)', 3857) AS geometry(3857)) metres");
        sql.execute("ALTER TABLE copied ADD COLUMN zone geometry(32633) FIRST");
        sql.execute("INSERT INTO copied SELECT ST_GeomFromText('POINT (5 6)', 32633), metres FROM copied");
        assertThat(sql.rows("SELECT ST_SRID(zone), ST_SRID(metres), ST_X(metres) FROM copied ORDER BY 1")).containsExactly(row(32633, 3857, 3.0), row(null, 3857, 3.0));

        sql.execute("CREATE OR REPLACE TABLE copied AS SELECT CAST(zone AS geometry(32633)) metres FROM copied");
        assertThat(sql.value("SELECT max(ST_SRID(metres)) FROM copied")).isEqualTo(32633);
    }

    @Test
    void testBoundsSkipFiles()
    {
        sql.execute("CREATE TABLE stops (id bigint, place geometry(4326))");
        sql.execute("INSERT INTO stops VALUES (1, ST_Point(50, 50)), (2, ST_Point(-1, -1))");
        String query = "SELECT id FROM stops WHERE %s ORDER BY id";
        String box = "ST_GeomFromText('POLYGON ((49 49, 51 49, 51 51, 49 51, 49 49))')";
        assertThat(sql.column(query.formatted("ST_Intersects(place, %s)".formatted(box)))).as("a file without bounds").containsExactly(1L);

        sql.execute("ALTER TABLE stops EXECUTE create_spatial_index(column_name => 'place')");
        sql.execute("INSERT INTO stops VALUES (3, ST_Point(10, 10)), (4, NULL), (5, ST_GeomFromText('POINT EMPTY'))");
        sql.execute("INSERT INTO stops VALUES (6, ST_Point(50.5, 50.5))");
        for (String filter : List.of("ST_Intersects(place, %s)", "ST_Within(place, %s)", "ST_Contains(%s, place)")) {
            String filtered = query.formatted(filter.formatted(box));
            assertThat(sql.column(filtered)).containsExactly(1L, 6L);
            assertThat((String) sql.value("EXPLAIN ANALYZE VERBOSE " + filtered)).containsPattern("dataFilesSkipped\\D+1\\b");
        }
        assertThat(sql.column(query.formatted("NOT ST_Intersects(place, %s)".formatted(box)))).containsExactly(2L, 3L, 5L);

        for (String table : List.of("files", "entries", "all_entries", "partitions")) {
            assertThat(sql.rows("SELECT * FROM \"stops$%s\"".formatted(table))).as(table).isNotEmpty();
        }
        sql.execute("ANALYZE stops");
        assertThat(sql.rows("SHOW STATS FOR stops").getLast().get(4)).isEqualTo(6.0);
    }
}
