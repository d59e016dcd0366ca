package io.trinoraster.testing.files;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

@TestInstance(PER_CLASS)
final class TestReadStac
{
    // The samples of a.tif are 0, 1, 2, 3 in each of two rows
    private static final String PLACE = "'proj:shape': [2, 4], 'proj:transform': [10, 0, 500000, 0, -10, 20]";
    private static final String SCALED = "'raster:bands': [{'nodata': 0, 'data_type': 'uint16', 'scale': 2, 'offset': -1}]";

    private final Sql sql = TestServer.shared().newSchema();
    private final Path folder = TestServer.shared().newFolder();

    @BeforeAll
    void writeCatalog()
            throws IOException
    {
        Files.write(folder.resolve("a.tif"), (byte[]) sql.value("SELECT RS_AsGeoTiff(RS_MapAlgebra(RS_SetSRID(RS_MakeEmptyRaster(1, 'US', 4, 2, 500000, 20, 10), 32633), 'US', 'out = x();'))"));
        write("catalog.json", "{'type': 'Collection', 'stac_version': '1.0.0', 'id': 'scenes', 'links': [{'rel': 'item', 'href': './june.json'}, {'rel': 'item', 'href': 'july.json'}]}");
        write("june.json", item(
                "june",
                15,
                "'datetime': '2024-06-30T23:30:00.1234567Z', 'eo:cloud_cover': 10, 'proj:epsg': 32633",
                "'red': {'href': 'a.tif', %s, %s}, 'notes': {'href': 'notes.xml'}".formatted(PLACE, SCALED)));
        write("july.json", item("july", 40, "'datetime': null, 'start_datetime': '2024-07-01T02:00:00+01:00'", "'red': {'href': 'missing.tif', 'proj:epsg': 32637, %s}".formatted(PLACE)));
    }

    @AfterAll
    void close()
    {
        sql.close();
    }

    private static String item(String id, int longitude, String properties, String assets)
    {
        return "{'type': 'Feature', 'id': '%1$s', 'geometry': {'type': 'Polygon', 'coordinates': [[[%2$s, 0], [%3$s, 0], [%3$s, 1], [%2$s, 1], [%2$s, 0]]]}, 'properties': {%4$s}, 'assets': {%5$s}}"
                .formatted(id, longitude, longitude == 179 ? -179 : longitude + 1, properties, assets);
    }

    private void write(String name, String json)
            throws IOException
    {
        Files.writeString(folder.resolve(name), json.replace('\'', '"'));
    }

    private String read(String name, String arguments)
    {
        return " FROM TABLE(system.read_stac(location => '%s'%s)) ".formatted(folder.resolve(name), arguments);
    }

    @Test
    void testColumns()
    {
        assertThat(sql.rows("SELECT id, collection, CAST(time AS varchar), cloud_cover, json_extract_scalar(properties, '$[\"proj:epsg\"]'), ST_XMin(footprint), asset, href, x" + read("", "") + "ORDER BY time, asset")).containsExactly(
                row("june", "scenes", "2024-06-30 23:30:00.123456 UTC", 10.0, "32633", 15.0, "notes", "file://" + folder + "/notes.xml", null),
                row("june", "scenes", "2024-06-30 23:30:00.123456 UTC", 10.0, "32633", 15.0, "red", "file://" + folder + "/a.tif", 0),
                row("july", "scenes", "2024-07-01 01:00:00.000000 UTC", null, null, 40.0, "red", "file://" + folder + "/missing.tif", 0));
        assertThat(sql.value("SELECT count(*)" + read("", ", collections => ARRAY['other']"))).isEqualTo(0L);
    }

    // July's file is missing, so the query fails unless its filter reaches the scan
    @Test
    void testFiltersSpareTheFiles()
    {
        String query = "SELECT sum(RS_SummaryStats(rast, 'sum'))" + read("catalog.json", "") + "WHERE ";
        sql.assertFails(query + "true", "RASTER_READ_FAILED", "missing.tif");
        Stream.of(
                        "id IN ('june', 'may')",
                        "cloud_cover < 50",
                        "time < TIMESTAMP '2024-07-01 00:00:00 UTC'",
                        "date(time) = DATE '2024-06-01' OR date(time) = DATE '2024-06-30'",
                        "time < DATE '2024-06-01' OR time = TIMESTAMP '2024-06-30 23:30:00.123456 UTC'",
                        "CAST(time AS date) BETWEEN DATE '2024-06-01' AND DATE '2024-06-30'",
                        "date_trunc('month', time) = TIMESTAMP '2024-06-01 00:00:00 UTC'",
                        "ST_Intersects(footprint, ST_Point(15.5, 0.5)) OR ST_Contains(footprint, ST_Point(20, 0))",
                        "ST_Intersects(footprint, ST_Point(15.1, 0.1)) AND ST_Intersects(footprint, ST_Point(15.9, 0.9))",
                        "RS_Intersects(rast, ST_SetSRID(ST_Point(500015, 5), 32633))")
                .forEach(filter -> assertThat(sql.number(query + filter)).as(filter).isEqualTo(2 * (1 + 3 + 5)));
        assertThat(sql.value("SELECT count(*)" + read("catalog.json", "") + "WHERE NOT ST_Intersects(footprint, ST_Point(15.5, 0.5))")).isEqualTo(1L);
    }

    @Test
    void testFilterOnRasterIgnoresFootprint()
            throws IOException
    {
        write("astray.json", item("astray", 16, "'proj:epsg': 32633", "'a': {'href': 'a.tif', %s, %s}".formatted(PLACE, SCALED)));
        String query = "SELECT count(*)%s WHERE RS_Intersects(rast, ST_SetSRID(ST_Point(%s, 5), 32633))";
        assertThat(sql.value(query.formatted(read("astray.json", ""), 500015))).isEqualTo(1L);
        // The file ends at 500040, and its tile at 501000
        assertThat(sql.value(query.formatted(read("astray.json", ""), 500900))).isEqualTo(0L);
        assertThat(sql.value(query.formatted(read("astray.json", ", grid => RS_Grid(32633, 10, 100)"), 500900))).isEqualTo(1L);
        assertThat(sql.value(query.formatted(read("catalog.json", ", grid => RS_Grid(32633, 10, 100)"), 500900))).isEqualTo(1L);
    }

    @Test
    void testAllColumnsCanBeStored()
    {
        sql.execute("CREATE TABLE everything AS SELECT *" + read("june.json", ""));
        assertThat(sql.rows("SELECT json_extract_scalar(properties, '$[\"proj:epsg\"]'), RS_Count(rast) FROM everything ORDER BY asset")).containsExactly(row("32633", null), row("32633", 6L));
    }

    @Test
    void testScaleAndOffsetApplyOnce()
            throws IOException
    {
        String zone = "'proj:code': 'EPSG:32633'";
        write("kinds.ndjson", String.join(
                "\n",
                item("1.1", 15, zone + ", 'nodata': 0", "'a': {'href': 'a.tif', %s, 'data_type': 'uint16', 'raster:scale': 2, 'bands': [{'raster:offset': -1}]}".formatted(PLACE)),
                item("applied", 15, zone + ", 'earthsearch:boa_offset_applied': true", "'a': {'href': 'a.tif', %1$s, %2$s}, 'original': {'href': 'a.tif', 'type': 'image/jp2', %1$s, %2$s}".formatted(PLACE, SCALED)),
                item("bare", 15, "", "'a': {'href': 'a.tif'}"),
                item("unplaced", 15, "", "'a': {'href': 'a.tif', %s}".formatted(SCALED))));
        sql.execute("CREATE TABLE stored AS SELECT id, asset, time, footprint, rast" + read("kinds.ndjson", ""));
        assertThat(sql.rows("SELECT id, RS_Count(rast), RS_SummaryStats(rast, 'sum') FROM stored ORDER BY id, asset")).containsExactly(
                row("1.1", 6L, 18.0), row("applied", 6L, 24.0), row("applied", 6L, 18.0), row("bare", 8L, 12.0), row("unplaced", 6L, 18.0));
        assertThat(sql.onlyRow("SELECT RS_Count(rast), RS_SummaryStats(rast, 'sum')" + read("june.json", ", rescale => false") + "WHERE asset = 'red'")).containsExactly(6L, 12.0);
    }

    @Test
    void testTiles()
    {
        String query = "SELECT x, y, RS_Width(rast), RS_SummaryStats(rast, 'sum')%s WHERE asset = 'red' ORDER BY x";
        assertThat(sql.rows(query.formatted(read("june.json", ", tile_size => 3")))).containsExactly(row(0, 0, 3, 8.0), row(1, 0, 1, 10.0));
        assertThat(sql.rows(query.formatted(read("june.json", ", grid => RS_Grid(32633, 10, 3)")))).containsExactly(row(16666, -1, 3, null), row(16667, -1, 3, 18.0));
        assertThat(sql.column("SELECT x" + read("june.json", ", grid => RS_Grid(32633, 10, 3)") + "WHERE x > 16666 OR x IS NULL")).containsExactlyInAnyOrder(16667, null);
    }

    @Test
    void testWrongHeaderIsNoticed()
            throws IOException
    {
        write("wrong.json", item("wrong", 15, "'proj:epsg': 32633", "'a': {'href': 'a.tif', 'proj:shape': [1, 2], 'proj:bbox': [500000, 0, 500040, 20], %s}".formatted(SCALED)));
        assertThat(sql.number("SELECT RS_ScaleX(rast)" + read("wrong.json", ""))).isEqualTo(20);
        sql.assertFails("SELECT RS_Count(rast)" + read("wrong.json", ""), "RASTER_READ_FAILED", "a.tif", "open_files => true");
        assertThat(sql.value("SELECT RS_Count(rast)" + read("wrong.json", ", open_files => true"))).isEqualTo(6L);
    }

    @Test
    void testFootprintAcrossTheAntimeridian()
            throws IOException
    {
        write("across.json", item("across", 179, "'proj:epsg': 32601", "'a': {'href': 'a.tif'}"));
        assertThat(sql.onlyRow("SELECT ST_Area(footprint), ST_Intersects(footprint, ST_Point(0, 0.5))" + read("across.json", "") + "WHERE ST_Intersects(footprint, ST_Point(-179.5, 0.5))")).containsExactly(2.0, false);
    }

    @Test
    void testBadInputIsNamed()
            throws IOException
    {
        String whole = item("a", 15, "", "'a': {'href': 'a.tif'}");
        List<List<String>> cases = List.of(
                List.of("cut.json", whole.substring(0, 90), "cut short"),
                List.of("cut-list.json", "{'features': [" + whole, "cut short"),
                List.of("empty.json", "", "is empty"),
                List.of("other.json", "{'a': 1}", "is not STAC"),
                List.of("fields.json", "{'features': [{'type': 'Feature', 'properties': {}}]}", "read_vectors"),
                List.of("time.json", item("a", 15, "'datetime': 'June'", ""), "its time 'June'"),
                List.of("scale.json", item("a", 15, "", "'a': {'href': 'a.tif', 'raster:scale': 'much'}"), "scale is not a number"),
                List.of("text.parquet", whole, "stac-geoparquet"));
        for (List<String> test : cases) {
            write(test.get(0), test.get(1));
            sql.assertFails("SELECT id" + read(test.get(0), ""), "INVALID_FUNCTION_ARGUMENT", test.get(0), test.get(2));
        }
        write("outside.json", "{'stac_version': '1.0.0', 'links': [{'rel': 'item', 'href': '/not-allowed/item.json'}]}");
        sql.assertFails("SELECT id" + read("outside.json", ""), "PERMISSION_DENIED", "raster.external-locations");
    }
}
