package io.trinoraster.testing.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBReader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * Files that GDAL writes must read as GDAL reads them, and GDAL must read the files that we write.
 */
@TestInstance(PER_CLASS)
final class TestVectorFiles
{
    private static final String WRITE =
            """
            import os, random, sys, zipfile
            from osgeo import gdal, ogr, osr
            ogr.UseExceptions()
            os.chdir(sys.argv[1])
            random.seed(1)
            def square(x, y, size):
                return f'({x} {y}, {x + size} {y}, {x + size} {y + size}, {x} {y + size}, {x} {y})'
            def write(path, driver, shapes, code=25832, options=[], layer='fields', update=False):
                system = osr.SpatialReference()
                system.SetFromUserInput(f'EPSG:{code}' if type(code) is int else code)
                system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
                file = ogr.Open(path, 1) if update else ogr.GetDriverByName(driver).CreateDataSource(path)
                table = file.CreateLayer(layer, system, options=options)
                for name, kind in ('Key', ogr.OFTInteger64), ('Name', ogr.OFTString), ('Share', ogr.OFTReal):
                    table.CreateField(ogr.FieldDefn(name, kind))
                for index, shape in enumerate(shapes):
                    feature = ogr.Feature(table.GetLayerDefn())
                    feature['Key'] = (-7) ** (index % 20) * 2 + index
                    if index % 5 != 4:
                        feature['Name'] = 'Große, "Wiese" ' + 'x' * random.randrange(1, 60)
                        feature['Share'] = index / 8
                    feature.SetGeometry(shape and ogr.CreateGeometryFromWkt(shape))
                    table.CreateFeature(feature)
            # An island with a lake in a lake, a shape over many pages, and enough rows for a deep tree
            areas = [f'MULTIPOLYGON (({square(0, 0, 100)}, {square(10, 10, 80)}), ({square(20, 20, 60)}, {square(30, 30, 40)}))',
                     'POLYGON ((' + ', '.join(f'{x} {x % 2 + 1}' for x in range(3000)) + ', 0 -5, 0 1))']
            areas += [f'POLYGON ({square(500000 + index, 5000000.5, 9)})' for index in range(300)]
            mixed = areas[:3] + ['POINT Z (1 2 3)', 'MULTIPOINT (1 2, 3 4)', 'LINESTRING (1 2, 3 4)', 'MULTILINESTRING ((1 2, 3 4), (5 6, 7 8))',
                                 'GEOMETRYCOLLECTION (POINT (1 2), LINESTRING (1 2, 3 4))']
            write('areas.shp', 'ESRI Shapefile', areas + [None])
            write('heights.shp', 'ESRI Shapefile', ['LINESTRING ZM (1 2 3 4, 5 6 7 8)', 'MULTILINESTRING ZM ((1 2 3 4, 5 6 7 8), (0 0 1 1, 2 2 3 3))'], options=['ENCODING=CP850'])
            write('points.shp', 'ESRI Shapefile', ['MULTIPOINT M (1 2 3, 4 5 6)'], options=['ENCODING=UTF-8'])
            write('edited.shp', 'ESRI Shapefile', areas[2:9])
            file = gdal.OpenEx('edited.shp', gdal.OF_UPDATE, open_options=['AUTO_REPACK=NO'])
            table = file.GetLayer()
            feature = table.GetFeature(1)
            feature.SetGeometry(ogr.CreateGeometryFromWkt(areas[0]))
            table.SetFeature(feature)
            table.DeleteFeature(3)
            file = None
            with zipfile.ZipFile('areas.zip', 'w', zipfile.ZIP_DEFLATED) as archive:
                for ending in 'shp', 'shx', 'dbf', 'prj':
                    archive.write('areas.' + ending)
            gdal.SetConfigOption('OGR_SQLITE_PRAGMA', 'page_size=512,synchronous=OFF')
            write('mixed.gpkg', 'GPKG', areas + mixed + [None, 'LINESTRING M (1 2 3, 4 5 6)', 'POINT ZM (1 2 3 4)'])
            write('two.gpkg', 'GPKG', areas[:1])
            write('two.gpkg', 'GPKG', areas[:2], layer='Roads', update=True)
            write('curve.gpkg', 'GPKG', ['CIRCULARSTRING (0 0, 1 1, 2 0)'])
            write('mixed.geojson', 'GeoJSON', mixed + [None])
            write('lines.geojsons', 'GeoJSONSeq', ['POINT (1 2)', 'POINT (3 4)'], 4326, ['RS=YES'])
            write('indexed.fgb', 'FlatGeobuf', areas)
            write('mixed.fgb', 'FlatGeobuf', mixed[:3] + mixed[4:], options=['SPATIAL_INDEX=NO'])
            write('mixed.csv', 'CSV', mixed, options=['GEOMETRY=AS_WKT', 'CREATE_CSVT=YES'])
            for code in 4326, 4258, 3857, 32733, 27700, 2263, 26915, 3035, 2154, 2056:
                write(f'{code}.shp', 'ESRI Shapefile', ['POINT (1 2)'], code)
            write('custom.shp', 'ESRI Shapefile', ['POINT (0 0)'], '+proj=laea +lat_0=47 +lon_0=11 +datum=WGS84')
            """;
    private static final String READ =
            """
            import json, sys
            from osgeo import ogr
            files = {}
            for path in sys.argv[1:]:
                file = ogr.Open('/vsizip/' + path if path.endswith('.zip') else path)
                rows = files[path] = []
                for feature in file.GetLayer():
                    shape = feature.GetGeometryRef()
                    if shape:
                        shape.SetMeasured(False)
                    rows.append({name.lower(): value for name, value in feature.items().items()} | {'geom': shape and shape.ExportToIsoWkb().hex()})
            print(json.dumps(files))
            """;

    private final TestServer server = TestServer.shared();
    private final Sql sql = server.newSchema();
    private final Supplier<Path> made = Suppliers.memoize(() -> {
        Path folder = server.newFolder();
        Prerequisites.runGdal(WRITE, folder);
        return folder;
    });

    @AfterAll
    void disconnect()
    {
        sql.close();
    }

    @Test
    void testReadsAsGdal()
            throws Exception
    {
        assertReadAsGdal(Stream.of("areas.shp", "heights.shp", "points.shp", "edited.shp", "areas.zip", "mixed.gpkg", "mixed.geojson", "lines.geojsons", "indexed.fgb", "mixed.fgb", "mixed.csv")
                .map(made.get()::resolve));
    }

    @Test
    void testDeliveredFiles()
            throws Exception
    {
        Path folder = Prerequisites.sharedData().resolve("delivered/vector");
        assertReadAsGdal(Stream.of("olinda_tracts.shp", "rmnp_boundary.shp", "berlin_prenzlauer_bound.zip", "saomiguel_concelhos.gpkg", "continental_divide_trail.geojson", "countries.fgb")
                .map(folder::resolve));
        assertThat(sql.value("SELECT name FROM " + read(folder.resolve("big5.shp")))).isEqualTo("國語");
        // Fiji, Tanzania, Western Sahara, Canada and the USA, of which Canada reaches furthest north
        assertThat(sql.onlyRow("SELECT count(*), min(ST_XMin(geom)), round(max(ST_YMax(geom)), 4) FROM " + read(folder.resolve("geoparquet_bbox_covering.parquet")))).containsExactly(5L, -180.0, 83.2332);
        assertThat(sql.value("SELECT continent FROM %s WHERE ST_Contains(geom, ST_SetSRID(ST_Point(2.35, 48.86), 4326))".formatted(read(folder.resolve("countries_geography.parquet"))))).isEqualTo("Europe");
    }

    @Test
    void testEsriTextGetsItsCode()
    {
        for (int code : ImmutableList.of(4326, 4258, 3857, 32733, 27700, 2263, 26915, 3035, 2154, 2056)) {
            assertThat(sql.onlyRow("SELECT ST_SRID(geom), ST_X(geom) FROM " + read(made.get().resolve(code + ".shp")))).containsExactly(code, 1.0);
        }
        assertThat(sql.onlyRow("SELECT ST_SRID(geom), round(ST_X(geom), 7), round(ST_Y(geom), 7) FROM " + read(made.get().resolve("custom.shp")))).containsExactly(4326, 11.0, 47.0);
    }

    /**
     * Also the contract of {@code GeometryTypeTags} with Trino's analyzer.
     */
    @Test
    void testNewTableKeepsTheCode()
            throws IOException
    {
        Path file = text("a.csv", "x,y\n500000,0\n");
        sql.execute("CREATE TABLE kept AS SELECT x, geom shape FROM (SELECT * FROM %s) WHERE y = 0".formatted(read(file, "file_srid => 32633")));
        assertThat(sql.onlyRow("SELECT ST_SRID(shape), ST_X(shape) FROM kept")).containsExactly(32633, 500000.0);
        sql.execute("CREATE TABLE moved AS SELECT ST_Transform(geom, 4326) geom FROM " + read(file, "file_srid => 32633"));
        assertThat(sql.onlyRow("SELECT ST_SRID(geom), round(ST_X(geom), 7) FROM moved")).containsExactly(4326, 15.0);
        assertThat(sql.onlyRow("SELECT ST_SRID(geom), round(ST_X(geom), 7) FROM " + read(file, "file_srid => 32633", "srid => 4326"))).containsExactly(4326, 15.0);
        assertRefused(file, "a.csv", "file_srid");
    }

    @Test
    void testLayersAndMissingParts()
            throws IOException
    {
        assertRefused(made.get().resolve("two.gpkg"), "several layers", "fields, Roads");
        assertThat(sql.value("SELECT count(*) FROM " + read(made.get().resolve("two.gpkg"), "layer => 'roads'"))).isEqualTo(2L);
        assertRefused(made.get().resolve("curve.gpkg"), "curve.gpkg", "CONVERT_TO_LINEAR");

        Path folder = server.newFolder();
        Path shapes = Files.copy(made.get().resolve("areas.shp"), folder.resolve("a.shp"));
        assertRefused(shapes, "a.dbf is missing");
        Files.copy(made.get().resolve("areas.dbf"), folder.resolve("a.DBF"));
        assertRefused(shapes, "a.prj is missing", "file_srid");
        assertThat(sql.value("SELECT count(geom) FROM " + read(folder, "file_srid => 25832"))).isEqualTo(302L);
        Files.write(shapes, Arrays.copyOf(Files.readAllBytes(shapes), 5000));
        assertRefused(shapes, "a.shp is cut short");
    }

    @Test
    void testSeveralFiles()
            throws IOException
    {
        Path folder = text("a.geojson", "{\"type\": \"Feature\", \"properties\": {\"N\": 1, \"geom\": \"g\", \"late\": null}, \"geometry\": null}").getParent();
        Files.writeString(folder.resolve("b.geojson"), "{\"features\": [{\"geometry\": null, \"properties\": {\"late\": true, \"n\": 2.5, \"tags\": [1, {}]}}]}");
        assertRefused(folder, "2 vector files", "'*.geojson'");
        assertThat(sql.rows("SELECT * FROM %s ORDER BY n".formatted(read(folder, "glob => '*.geojson'"))))
                .containsExactly(row(1.0, "g", null, null, null), row(2.5, null, true, "[1,{}]", null));
        assertThat(sql.rows("SHOW STATS FOR (SELECT * FROM %s)".formatted(read(folder, "glob => '*'"))).getLast().get(4)).isEqualTo(2.0);
    }

    @Test
    void testSpreadsheets()
            throws IOException
    {
        Path german = text("a.csv", "\uFEFFsep=;\r\nMy fields\r\n\r\nZip;Lon;Lat;Count;Sown;Yield\r\n01067;13,405;52,52;1.234;2024/03/15;NA\r\n;;;;;\r\n10115;-3,5;40;12;2024-04-02;2,5\r\n");
        assertThat(sql.rows("SELECT zip, count, day(sown), yield, ST_AsText(geom) FROM " + read(german)))
                .containsExactly(row("01067", "1.234", 15L, null, "POINT (13.405 52.52)"), row("10115", "12", 2L, 2.5, "POINT (-3.5 40)"));
        assertThat(sql.value("SELECT ST_SRID(geom) FROM " + read(text("a.tsv", "id\tgeom\n1\tSRID=3857;POINT (1000 2000)\n")))).isEqualTo(3857);
        assertRefused(text("a.csv", "name,lon,lat\na,1,2\nb,2,3\nTotal,3,5\n"), "Line 4 is a total");
        assertRefused(text("a.csv", "name,lon,lat\nMill, north,1,2\n"), "Line 2 has 4 cells");
        assertRefused(text("a.csv", "x;y\n500,123;1\n"), "decimals or thousands");
        assertRefused(text("a.csv", "a,b\n1,2\n"), "no header that names its geometry");

        Path windows = Files.writeString(server.newFolder().resolve("a.csv"), "name,lon,lat\nCafé,1,2\n", ISO_8859_1);
        assertRefused(windows, "a.csv", "encoding =>");
        assertThat(sql.value("SELECT name FROM " + read(windows, "encoding => 'windows-1252'"))).isEqualTo("Café");
    }

    @Test
    void testGdalReadsWhatWeWrite()
            throws Exception
    {
        Path folder = server.newFolder();
        List<Path> files = ImmutableList.of(folder.resolve("a.gpkg"), folder.resolve("a.geojson"));
        String rows =
                """
                SELECT ST_SetSRID(ST_GeometryFromText(shape), 32633), n fid, n / 4e0 "a ""b", 'é''' || CAST(n AS varchar) name, TIMESTAMP '2024-03-15 12:00:00.25 +02:00' seen
                FROM (VALUES (1, 'POINT (500000 0)'), (2, NULL)) t(n, shape) ORDER BY n LIMIT 2""";
        for (Path file : files) {
            assertThat(sql.onlyRow(write(rows, file))).containsExactly(file.toUri().toString(), 2L);
        }
        JsonNode read = new JsonMapper().readTree(Prerequisites.runGdal(READ, files.toArray()));
        for (Path file : files) {
            JsonNode features = read.get(file.toString());
            assertThat(features.findValuesAsText("a \"b")).containsExactly("0.25", "0.5");
            assertThat(features.findValuesAsText("name")).containsExactly("é'1", "é'2");
            assertThat(features.findValuesAsText("seen")).containsOnly("2024/03/15 10:00:00.250+00");
            assertThat(shape(features.get(0).get("geom").asText()).getCoordinate().x).isCloseTo(file.equals(files.getFirst()) ? 500000 : 15, within(1e-9));
            assertThat(features.get(1).get("geom").isNull()).isTrue();
        }
        assertThat(sql.value("SELECT max(ST_SRID(geom)) FROM " + read(files.getFirst()))).isEqualTo(32633);
    }

    @Test
    void testWritesWholeOrNothing()
    {
        Path folder = server.newFolder();
        Path file = folder.resolve("a.gpkg");
        sql.assertFails(write("SELECT ST_SetSRID(ST_Point(1, 2), code) FROM (VALUES 4326, 3857) t(code)", file), "INVALID_FUNCTION_ARGUMENT", "one CRS");
        sql.assertFails(write("SELECT ST_Point(500000, 5300000)", file), "INVALID_FUNCTION_ARGUMENT", "ST_SetSRID");
        sql.assertFails(write("SELECT 1 a", file), "INVALID_FUNCTION_ARGUMENT", "one geometry column");
        sql.assertFails(write("SELECT ST_Point(500000, 2)", folder.resolve("a.geojson")), "INVALID_FUNCTION_ARGUMENT", "ST_SetSRID");
        sql.assertFails(write("SELECT ST_Point(1, 2)", server.scratch().resolveSibling("a.gpkg")), "PERMISSION_DENIED");
        assertThat(folder).isEmptyDirectory();

        assertThat(sql.onlyRow(write("SELECT ST_Point(1, 2) WHERE false", file)).getLast()).isEqualTo(0L);
        sql.assertFails(write("SELECT ST_Point(1, 2)", file), "ALREADY_EXISTS", "overwrite => true");
        assertThat(sql.value("SELECT count(*) FROM " + read(file))).isEqualTo(0L);
    }

    private void assertReadAsGdal(Stream<Path> files)
            throws Exception
    {
        for (Map.Entry<String, JsonNode> file : new JsonMapper().readTree(Prerequisites.runGdal(READ, files.toArray())).properties()) {
            Sql.Result actual = sql.execute("SELECT *, to_hex(ST_AsBinary(geom)) FROM " + read(Path.of(file.getKey())));
            assertThat(actual.rows()).as(file.getKey()).hasSize(file.getValue().size());
            for (int index = 0; index < actual.rows().size(); index++) {
                List<Object> row = actual.rows().get(index);
                for (Map.Entry<String, JsonNode> field : file.getValue().get(index).properties()) {
                    // GDAL repeats a CSV file's geometry as text, and reads its empty cells as empty text
                    if (!field.getKey().equals("wkt")) {
                        JsonNode expected = field.getValue();
                        Object value = field.getKey().equals("geom") ? row.getLast() : row.get(actual.columns().indexOf(field.getKey()));
                        assertValue("%s of row %s in %s".formatted(field.getKey(), index, file.getKey()), field.getKey(), value, expected);
                    }
                }
            }
        }
    }

    private static void assertValue(String place, String column, Object value, JsonNode expected)
            throws Exception
    {
        if (expected.isNull() || expected.asText().isEmpty()) {
            assertThat(value).as(place).isNull();
        }
        else if (column.equals("geom")) {
            Geometry actual = shape((String) value);
            assertThat(actual.equalsExact(shape(expected.asText()), 1e-9)).as("%s: %s", place, actual).isTrue();
            assertThat(actual.getCoordinate().getZ()).as(place).isEqualTo((Object) shape(expected.asText()).getCoordinate().getZ());
        }
        else if (expected.isDouble()) {
            assertThat(value).as(place).isEqualTo(expected.asDouble());
        }
        else {
            assertThat(value instanceof java.sql.Date date ? date.toString().replace('-', '/') : String.valueOf(value)).as(place).isEqualTo(expected.asText());
        }
    }

    private static Geometry shape(String hex)
            throws Exception
    {
        return new WKBReader().read(HexFormat.of().parseHex(hex));
    }

    private void assertRefused(Path file, String... messageParts)
    {
        sql.assertFails("SELECT * FROM " + read(file), "INVALID_FUNCTION_ARGUMENT", messageParts);
    }

    private Path text(String name, String content)
            throws IOException
    {
        return Files.writeString(server.newFolder().resolve(name), content);
    }

    private static String read(Path file, String... arguments)
    {
        return "TABLE(system.read_vectors(location => '%s'%s))".formatted(file.toUri(), Stream.of(arguments).map(argument -> ", " + argument).collect(joining()));
    }

    private static String write(String query, Path file)
    {
        return "SELECT * FROM TABLE(system.write_vectors(input => TABLE(%s), location => '%s'))".formatted(query, file.toUri());
    }
}
