package io.trinoraster.testing.map;

import com.fasterxml.jackson.databind.JsonNode;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.map.MapSettings;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.MapClient;
import io.trinoraster.testing.TestServer;
import io.trinoraster.testing.Waiting;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import javax.imageio.ImageIO;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

@TestInstance(PER_CLASS)
final class TestMapTiles
{
    private static final int BLACK = 0xFF00_0000;
    private static final int WHITE = 0xFFFF_FFFF;
    private static final int FIRST_VIRIDIS = 0xFF44_0154;
    private static final int LAST_VIRIDIS = 0xFFFD_E725;
    private static final int MARK = 0xFFD9_480F;

    private final Sql sql = TestServer.shared().newSchema();
    private final MapClient map = new MapClient(sql, MapSettings.DEFAULT);

    @AfterAll
    void close()
    {
        map.close();
        sql.close();
    }

    @Test
    void testGdalReadsTheXyzAddress()
    {
        Path file = TestServer.shared().newFolder().resolve("scene.tif");
        Prerequisites.runGdal(
                """
                import sys, numpy
                from osgeo import gdal
                scene = gdal.GetDriverByName('GTiff').Create(sys.argv[1], 300, 200, 1, gdal.GDT_Byte)
                scene.SetGeoTransform([500000, 30, 0, 5000000, 0, -30])
                scene.SetProjection('EPSG:32632')
                scene.GetRasterBand(1).SetNoDataValue(0)
                scene.WriteArray(numpy.random.default_rng(1).integers(0, 256, (20, 30)).repeat(10, 0).repeat(10, 1))
                scene = None
                """,
                file);
        sql.execute("CREATE TABLE scene AS SELECT rast FROM TABLE(system.read_rasters(location => %s, tile_size => 64))".formatted(Sql.literal(LocalServer.location(file))));
        JsonNode tileJson = map.json(map.get("/tiles/%s/tiles.json?colors=gray&min=0&max=255".formatted(map.show("SELECT * FROM scene").key())));
        assertThat(tileJson.at("/bounds/0").asDouble()).isCloseTo(9, within(0.01));

        String differing = Prerequisites.runGdal(
                """
                import os, sys
                from xml.sax.saxutils import escape
                from osgeo import gdal
                os.environ['no_proxy'] = '127.0.0.1'
                gdal.UseExceptions()
                edge = 20037508.342789244
                tiles = gdal.Open(f'''<GDAL_WMS><Service name="TMS"><ServerUrl>{escape(sys.argv[2].replace('{', '${'))}</ServerUrl></Service>
                    <DataWindow><UpperLeftX>{-edge}</UpperLeftX><UpperLeftY>{edge}</UpperLeftY><LowerRightX>{edge}</LowerRightX><LowerRightY>{-edge}</LowerRightY>
                    <TileLevel>12</TileLevel><TileCountX>1</TileCountX><TileCountY>1</TileCountY><YOrigin>top</YOrigin></DataWindow>
                    <Projection>EPSG:3857</Projection><BlockSizeX>256</BlockSizeX><BlockSizeY>256</BlockSizeY><BandsCount>4</BandsCount></GDAL_WMS>''')
                drawn = gdal.Translate('', tiles, format='MEM', projWin=[1001000, 5647000, 1016000, 5636000])
                west, size, _, north, _, _ = drawn.GetGeoTransform()
                bounds = [west, north - size * drawn.RasterYSize, west + size * drawn.RasterXSize, north]
                expected = gdal.Warp('', sys.argv[1], format='MEM', dstSRS='EPSG:3857', outputBounds=bounds, xRes=size, yRes=size, errorThreshold=0).ReadAsArray()
                red, _, _, alpha = drawn.ReadAsArray()
                assert 0.5 < (expected > 0).mean() < 0.9
                print(((red != expected) | ((alpha > 0) != (expected > 0))).mean())
                """,
                file,
                tileJson.at("/tiles/0").asText());
        assertThat(Double.parseDouble(differing)).isLessThan(1e-3);
    }

    @Test
    void testSparseMaskIsVisible()
    {
        MapClient.Shown layer = map.show("SELECT RS_MapAlgebra(RS_XYZCell(3, 4, 2), 'B', 'out = con(y() > 200, null, x() < 4);', 255)");
        BufferedImage tile = image(layer.tile(3, 4, 2));
        assertThat(List.of(tile.getRGB(1, 1), tile.getRGB(100, 1), tile.getRGB(1, 250))).containsExactly(LAST_VIRIDIS, FIRST_VIRIDIS, 0);
        assertThat(image(layer.tile(3, 0, 0)).getRGB(1, 1)).isZero();
    }

    @Test
    void testOneStretchIgnoresOutliersAndNoData()
    {
        MapClient.Shown layer = map.show(
                """
                SELECT RS_MapAlgebra(RS_XYZCell(3, column, 2), 'F', format('out = con(y() < 2, 1e9, con(y() > 200, null, %s + x()));', 256 * column), -9999)
                FROM UNNEST(sequence(0, 3)) columns (column)
                """);
        assertThat(layer.description().at("/style/min").asDouble()).isBetween(5.0, 40.0);
        assertThat(layer.description().at("/style/max").asDouble()).isBetween(980.0, 1023.0);
        assertThat(image(layer.tile(3, 0, 2) + "?colors=gray").getRGB(0, 100)).isEqualTo(BLACK);
        assertThat(image(layer.tile(3, 3, 2) + "?colors=gray").getRGB(255, 100)).isEqualTo(WHITE);
    }

    @Test
    void testStretchOfATableWhateverTheEstimate()
    {
        sql.execute("CREATE TABLE ramp AS SELECT n, RS_MapAlgebra(RS_XYZCell(10, n, 300, 16), 'F', format('out = %s + 1000 * x();', n)) rast FROM UNNEST(sequence(0, 599)) t(n)");
        // The planner expects most rows to pass this filter
        for (String rows : List.of("ramp", "ramp WHERE n % 200 * 2 < 1")) {
            JsonNode style = map.show("SELECT * FROM " + rows).description().path("style");
            assertThat(style.path("min").asDouble()).as(rows).isBetween(0.0, 600.0);
            assertThat(style.path("max").asDouble()).as(rows).isBetween(15_000.0, 15_600.0);
        }
    }

    @Test
    void testStretchComesFromDozensOfRows()
    {
        sql.execute("CREATE TABLE numbered AS SELECT RS_MapAlgebra(RS_XYZCell(12, n, 1200, 2), 'I', format('out = %s;', n)) rast FROM UNNEST(sequence(0, 2999)) t(n)");
        // With an estimate of the rows, and without
        for (String rows : List.of("numbered", "numbered CROSS JOIN UNNEST(ARRAY[RS_Width(rast)])")) {
            assertThat(map.show("SELECT rast FROM " + rows).description().path("classes").size()).as(rows).isBetween(15, 100);
        }
    }

    @Test
    void testStretchOfASparseLayer()
    {
        // Two of 2,000 rasters hold the values 1000 to 1099, of which one lies beyond each percentile
        sql.execute(
                """
                CREATE TABLE peaks AS
                SELECT RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 50, 1, 0, n / 100e0, 0.01, -0.01, 0, 0, 4326), 'F', format('out = con(%s < 2, 1000 + %1$s * 50 + x(), null);', n), -1) rast
                FROM UNNEST(sequence(0, 1999)) t(n)
                """);
        for (String rows : List.of("peaks", "peaks CROSS JOIN UNNEST(ARRAY[RS_Width(rast)])")) {
            assertThat(range(map.show("SELECT rast FROM " + rows))).as(rows).containsExactly(1001.0, 1098.0);
        }
    }

    @Test
    void testVariablesAreShownOneAtATime()
    {
        String rows = "FROM (VALUES ('heat', 300), ('it''s rain', 10)) variables (name, base), UNNEST(ARRAY[1, 2]) days (day)";
        String time = "date_add('day', day, DATE '2023-12-31')";
        String raster = "RS_MapAlgebra(RS_XYZCell(3, 4, 2, 4), 'D', format('out = %s;', base + day))";
        for (String column : List.of("name variable", "name asset")) {
            MapClient.Shown heat = map.show("SELECT %s, %s, %s %s".formatted(time, column, raster, rows));
            assertThat(heat.description().path("variables").toString()).isEqualTo("[\"heat\",\"it's rain\"]");
            assertThat(range(heat)).containsExactly(301.0, 302.0);
            assertThat(series(heat)).isEqualTo("[[\"2024-01-01\",301.0],[\"2024-01-02\",302.0]]");

            MapClient.Shown rain = variable(heat, 1);
            assertThat(range(rain)).containsExactly(11.0, 12.0);
            assertThat(series(rain)).isEqualTo("[[\"2024-01-01\",11.0],[\"2024-01-02\",12.0]]");
            assertThat(image(rain.tile(3, 4, 2)).getRGB(9, 9)).isEqualTo(FIRST_VIRIDIS);
        }
    }

    @Test
    void testGeometriesHaveVariablesToo()
    {
        MapClient.Shown heat = map.show(
                """
                SELECT date_add('day', day, DATE '2023-12-31'), 1e0 * base + day, variable, RS_SearchBox(RS_XYZCell(3, 4, 2))
                FROM (VALUES ('heat', 300), ('rain', 10)) variables (variable, base), UNNEST(ARRAY[1, 2]) days (day)
                """);
        assertThat(heat.description().path("variables").toString()).isEqualTo("[\"heat\",\"rain\"]");
        assertThat(range(heat)).containsExactly(301.0, 302.0);
        MapClient.Shown rain = variable(heat, 1);
        assertThat(range(rain)).containsExactly(11.0, 12.0);
        assertThat(series(rain)).isEqualTo("[[\"2024-01-01\",11.0],[\"2024-01-02\",12.0]]");
    }

    @Test
    void testGeometriesAreVariablesOnlyWhereTheyRepeat()
    {
        String rows = "SELECT ST_GeometryFromText(text), name %s, 1e0 FROM (VALUES %s) t(name, text)";
        String site = "('a', 'POINT (5 5)'), ('b', 'POINT (6 6)'), ('c', 'POLYGON ((0 0, 9 0, 0 9, 0 0))')";
        String twice = "('0', 'POINT EMPTY'), ('d', 'POINT (5 5)'), " + site;
        assertThat(map.show(rows.formatted("variable", site)).description().path("variables")).isEmpty();
        assertThat(map.show(rows.formatted("asset", twice)).description().path("variables")).isEmpty();
        assertThat(map.show(rows.formatted("variable", twice)).description().path("variables").toString()).isEqualTo("[\"a\",\"b\",\"c\",\"d\"]");
    }

    @Test
    void testColumnsKeepTheirNames()
    {
        for (String name : List.of("Write_Time", "a, b", "[a]", "write_x")) {
            JsonNode outcome = map.run("SELECT DATE '2024-01-01' \"%1$s\", 2, RS_XYZCell(3, 4, 2, 2) \"%1$s\"".formatted(name));
            assertThat(outcome.path("table").path("columns").findValuesAsText("name")).containsExactly(name, "_col1");
            assertThat(outcome.path("table").path("columns").findValuesAsText("type")).containsExactly("date", "integer");
            assertThat(outcome.path("layers").findValuesAsText("column")).containsExactly(name);
        }
    }

    @Test
    void testLevelsAreVariables()
    {
        MapClient.Shown layer = map.show(
                """
                SELECT 'wind' variable, MAP(ARRAY['level'], ARRAY[level]) coordinates, RS_MapAlgebra(RS_XYZCell(3, 4, 2, 2), 'D', format('out = %s + x();', level))
                FROM UNNEST(ARRAY[500e0, 850e0]) levels (level)
                """);
        assertThat(layer.description().path("variables").toString()).isEqualTo("[\"wind, level 500.0\",\"wind, level 850.0\"]");
        assertThat(range(variable(layer, 1))).containsExactly(850.0, 851.0);
    }

    @Test
    void testBandNamesAreVariablesOfOnePlaceAndTime()
    {
        String files = twoNamedFiles();
        MapClient.Shown layer = map.show("SELECT rast FROM " + files);
        assertThat(layer.description().path("variables").toString()).isEqualTo("[\"classes\",\"heights\"]");
        assertThat(layer.description().at("/style/colors").asText()).isEqualTo("table");
        assertThat(range(variable(layer, 1))).containsExactly(100.0, 200.0);

        String dated = "SELECT IF(path LIKE '%classes.tif', DATE '2024-01-01', DATE '2024-01-02'), rast FROM " + files;
        for (String query : List.of(dated, "SELECT format('tile %s', n) asset, RS_XYZCell(3, n, 2, 2) FROM UNNEST(ARRAY[1, 2]) t(n)")) {
            JsonNode description = map.show(query).description();
            assertThat(description.path("variables")).as(query).isEmpty();
            assertThat(description.path("rows").asInt()).as(query).isEqualTo(2);
        }
    }

    @Test
    void testColorTableOnlyIfAllRowsHaveOne()
    {
        JsonNode description = map.show("SELECT 'both' variable, rast FROM " + twoNamedFiles()).description();
        assertThat(description.path("rows").asInt()).isEqualTo(2);
        assertThat(description.at("/style/colors").asText()).isEqualTo("viridis");
    }

    @Test
    void testShiftedScenesAreShownByTime()
    {
        String scenes = "SELECT date_add('day', n, DATE '2024-01-01'), RS_MakeEmptyRaster(1, 'B', 200, 200, 500000 + %1$s * n, 5000000 - %2$s * n, 30, -30, 0, 0, 32632) FROM UNNEST(sequence(0, 2)) t(n)";
        assertThat(map.show(scenes.formatted(60, 30)).description().at("/style/time").asText()).isEqualTo("2024-01-01");
        assertThat(map.show(scenes.formatted(200 * 30, 0)).description().at("/style/time").asText()).isEmpty();
    }

    @Test
    void testRastersTooSmallToSeeAreMarked()
    {
        // Two chips, and 1,600 as small that together cover 11 pixels a side at zoom 2
        sql.execute(
                """
                CREATE TABLE chips AS SELECT RS_MakeEmptyRaster(1, 'B', 1, 1, west, north, 0.1, -0.1, 0, 0, 4326) rast
                FROM (VALUES (22.5, 0.05), (45, 0.05) UNION ALL SELECT 67.5 + x * 0.1, y * -0.1 FROM UNNEST(sequence(0, 39)) columns (x), UNNEST(sequence(0, 39)) lines (y)) corners (west, north)
                """);
        MapClient.Shown layer = map.show("SELECT * FROM chips");
        HttpResponse<byte[]> far = map.send(map.get(layer.tile(2, 2, 2)));
        assertThat(far.headers().firstValue("Map-Notice").orElseThrow()).contains("Zoom in");
        BufferedImage tile = image(far.body());
        assertThat(List.of(tile.getRGB(64, 1), tile.getRGB(96, 1), tile.getRGB(128, 1), tile.getRGB(197, 5))).containsExactly(MARK, 0, MARK, FIRST_VIRIDIS);

        HttpResponse<byte[]> near = map.send(map.get(layer.tile(8, 144, 128)));
        assertThat(near.headers().firstValue("Map-Notice")).isEmpty();
        assertThat(image(near.body()).getRGB(5, 5)).isEqualTo(FIRST_VIRIDIS);
    }

    @Test
    void testRastersWithoutACrs()
    {
        String rasters = "SELECT RS_MakeEmptyRaster(1, 'B', 4, 4, 0, 40, 10, -10, 0, 0, srid) FROM UNNEST(ARRAY[%s]) t(srid)";
        assertThat(map.show(rasters.formatted("0")).description().at("/notices/0").asText()).contains("This layer has no CRS", "RS_SetSRID");
        MapClient.Shown mixed = map.show(rasters.formatted("0, 4326"));
        assertThat(mixed.description().at("/notices/0").asText()).contains("1 of 2", "RS_SetSRID");
        assertThat(image(mixed.tile(2, 2, 1)).getRGB(50, 200)).isEqualTo(FIRST_VIRIDIS);
    }

    @Test
    void testGeometriesAreColoredByNumber()
    {
        MapClient.Shown layer = map.show(
                """
                SELECT ST_Transform(ST_GeomFromText(shape, 4326), 3857), value
                FROM (VALUES ('POLYGON ((0 0, 90 0, 90 60, 0 60, 0 0), (40 20, 50 20, 50 40, 40 40, 40 20))', 1e0), ('POINT (-90 0)', 3e0)) shapes (shape, value)
                """);
        BufferedImage world = image(layer.tile(0, 0, 0));
        assertThat(List.of(world.getRGB(140, 120), world.getRGB(160, 105), world.getRGB(64, 128))).containsExactly(FIRST_VIRIDIS, 0, LAST_VIRIDIS);
        assertThat(image(layer.tile(0, 0, 0) + "?bands=").getRGB(140, 120)).isZero();
        assertThat(map.json(map.get("inspect?layer=%s&longitude=-89&latitude=1&zoom=2".formatted(layer.key()))).at("/attributes/rows").toString()).isEqualTo("[[\"3.0\"]]");
    }

    @Test
    void testExtentAcrossTheAntimeridian()
    {
        MapClient.Shown layer = map.show("SELECT RS_MakeEmptyRaster(1, 'B', 4, 4, west, 10, 1, -1, 0, 0, 4326) FROM UNNEST(ARRAY[170, 178, -175]) places (west)");
        assertThat(layer.bound(0)).isCloseTo(170, within(0.1));
        assertThat(layer.bound(2)).isCloseTo(189, within(0.1));
    }

    @Test
    void testExtentOfGeometriesCutAtTheAntimeridian()
    {
        MapClient.Shown layer = map.show("SELECT RS_Footprint(RS_MakeEmptyRaster(1, 'B', 4, 4, west, 10, 1, -1, 0, 0, 4326)) FROM UNNEST(ARRAY[170, 178]) places (west)");
        assertThat(layer.bound(0)).isCloseTo(170, within(0.1));
        assertThat(layer.bound(2)).isCloseTo(182, within(0.1));
        MapClient.Shown belt = map.show("SELECT ST_GeomFromText('POLYGON ((-180 0, 180 0, 180 10, -180 10, -180 0))', 4326)");
        assertThat(List.of(belt.bound(0), belt.bound(2))).containsExactly(-180.0, 180.0);
    }

    @Test
    void testTilesAskedForTogetherShareAQuery()
    {
        assertSharedQuery(4, "RS_ReprojectMatch");
        // The fourth is a gap in their rectangle
        assertSharedQuery(3, " OR RS_Intersects");
    }

    private void assertSharedQuery(int count, String mark)
    {
        // The third tile has no rows
        String query = "SELECT RS_MapAlgebra(RS_XYZCell(3, x, y, 64), 'D', format('out = x() + 2 * y() + %s;', 20 * x + y)) FROM (VALUES (4, 2), (5, 2), (5, 3)) cells (x, y) -- " + sql.schema();
        MapClient.Shown layer = map.show(query);
        List<String> tiles = List.of(layer.tile(4, 9, 5), layer.tile(4, 10, 5), layer.tile(4, 9, 6), layer.tile(4, 10, 6)).subList(0, count);
        List<int[]> alone = tiles.stream().map(tile -> colors(image(tile))).toList();
        String shared = "SELECT count(*) FROM system.runtime.queries WHERE starts_with(query, 'SELECT RS_AsPNG(RS_ReprojectMatch') AND state = 'FINISHED' AND strpos(query, %s) > 0 AND strpos(query, %s) > 0"
                .formatted(Sql.literal(query), Sql.literal(mark));
        Waiting.await("a query for several tiles", () -> {
            List<CompletableFuture<HttpResponse<byte[]>>> together = tiles.stream().map(tile -> map.start(map.get(tile))).toList();
            assertThat(together.stream().map(response -> colors(image(response.join().body())))).containsExactlyElementsOf(alone);
            return sql.number(shared) > 0;
        });
    }

    @Test
    void testQueryWithoutRows()
    {
        assertThat(map.show("SELECT RS_XYZCell(3, 4, 2) WHERE false").description().path("bounds")).isEmpty();
    }

    @Test
    void testTooManyPixelsAreFootprints()
    {
        try (MapClient frugal = new MapClient(sql, new MapSettings(0, "", "", 6 * 256 * 256))) {
            MapClient.Shown layer = frugal.show("SELECT RS_XYZCell(2, x, y) FROM UNNEST(sequence(0, 3)) columns (x), UNNEST(sequence(0, 3)) lines (y)");
            HttpResponse<byte[]> far = frugal.send(frugal.get(layer.tile(0, 0, 0)));
            assertThat(far.headers().firstValue("Map-Notice").orElseThrow()).contains("Zoom in");
            assertThat(image(far.body()).getRGB(64, 100)).isNotZero();
            assertThat(image(far.body()).getRGB(100, 100)).isZero();
            assertThat(image(frugal.bytes(frugal.get(layer.tile(4, 5, 5)))).getRGB(100, 100)).isEqualTo(FIRST_VIRIDIS);
        }
    }

    @Test
    void testTileSkipsFiles()
    {
        sql.execute("CREATE TABLE spread WITH (partitioning = ARRAY['x']) AS SELECT x, RS_XYZCell(3, x, 2) rast FROM UNNEST(ARRAY[1, 2, 4, 6]) columns (x)");
        String query = "SELECT * FROM spread -- " + sql.schema();
        image(map.show(query).tile(3, 4, 2));
        String tileQuery = (String) sql.value("SELECT query FROM system.runtime.queries WHERE starts_with(query, 'SELECT RS_AsPNG') AND strpos(query, %s) > 0".formatted(Sql.literal(query)));
        assertThat((String) sql.value("EXPLAIN ANALYZE VERBOSE " + tileQuery)).containsPattern("dataFilesSkipped\\D+3");
    }

    /**
     * Of one place: "classes" with a colour table, and "heights" without.
     */
    private static String twoNamedFiles()
    {
        Path folder = TestServer.shared().newFolder();
        Prerequisites.runGdal(
                """
                import sys, numpy
                from osgeo import gdal
                for name, values in ('classes', [0, 1]), ('heights', [100, 200]):
                    file = gdal.GetDriverByName('GTiff').Create(f'{sys.argv[1]}/{name}.tif', 2, 1, 1, gdal.GDT_Byte)
                    file.SetGeoTransform([10, 1, 0, 50, 0, -1])
                    file.SetProjection('EPSG:4326')
                    file.GetRasterBand(1).SetDescription(name)
                    if name == 'classes':
                        colors = gdal.ColorTable()
                        colors.SetColorEntry(1, (255, 0, 0, 255))
                        file.GetRasterBand(1).SetColorTable(colors)
                    file.WriteArray(numpy.array([values]))
                    file = None
                """,
                folder);
        return "TABLE(system.read_rasters(location => %s))".formatted(Sql.literal(LocalServer.location(folder)));
    }

    private MapClient.Shown variable(MapClient.Shown layer, int index)
    {
        Map.Entry<String, JsonNode> picked = map.json(map.get("variable?layer=%s&index=%s".formatted(layer.key(), index))).properties().iterator().next();
        return new MapClient.Shown(picked.getKey(), picked.getValue());
    }

    private String series(MapClient.Shown layer)
    {
        return map.json(map.get("inspect?layer=%s&longitude=20&latitude=50&zoom=3&bands=1".formatted(layer.key()))).path("series").toString();
    }

    private static List<Double> range(MapClient.Shown layer)
    {
        return List.of(layer.description().at("/style/min").asDouble(), layer.description().at("/style/max").asDouble());
    }

    private static int[] colors(BufferedImage image)
    {
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    private BufferedImage image(String address)
    {
        return image(map.bytes(map.get(address)));
    }

    private static BufferedImage image(byte[] png)
    {
        try {
            return ImageIO.read(new ByteArrayInputStream(png));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
