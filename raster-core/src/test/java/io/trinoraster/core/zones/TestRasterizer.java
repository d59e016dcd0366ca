package io.trinoraster.core.zones;

import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTReader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

import static io.trinoraster.core.zones.SelectionRule.ALL_TOUCHED;
import static io.trinoraster.core.zones.SelectionRule.CENTER;
import static io.trinoraster.prerequisites.Prerequisites.runGdal;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestRasterizer
{
    private static final String BURN_WITH_GDAL =
            """
            import sys
            from osgeo import gdal, ogr
            gdal.PushErrorHandler('CPLQuietErrorHandler')
            for line in open(sys.argv[1]):
                rule, width, height, *transform, geometry = line.split()
                raster = gdal.GetDriverByName('MEM').Create('', int(width), int(height), 1)
                raster.SetGeoTransform([float(term) for term in transform])
                source = ogr.GetDriverByName('Memory').CreateDataSource('')
                layer = source.CreateLayer('zones')
                feature = ogr.Feature(layer.GetLayerDefn())
                feature.SetGeometry(ogr.CreateGeometryFromWkb(bytes.fromhex(geometry)))
                layer.CreateFeature(feature)
                gdal.RasterizeLayer(raster, [1], layer, burn_values=[ord('#')], options=['ALL_TOUCHED=%s' % (rule == 'ALL_TOUCHED')])
                print(raster.ReadRaster().replace(b'\\0', b'.').decode())
            """;

    @TempDir
    private Path folder;

    @Test
    void testPolygonsAsGdal()
            throws IOException
    {
        assertAsGdal(cases(1, 1000, RandomShapes::free, RandomShapes::polygons, CENTER, ALL_TOUCHED));
    }

    @Test
    void testPointsLinesAndCollectionsAsGdal()
            throws IOException
    {
        List<Case> cases = cases(2, 100, RandomShapes::free, RandomShapes::points, CENTER, ALL_TOUCHED);
        cases.addAll(cases(3, 300, RandomShapes::free, RandomShapes::line, CENTER, ALL_TOUCHED));
        cases.addAll(cases(4, 100, RandomShapes::free, RandomShapes::collection, CENTER, ALL_TOUCHED));
        assertAsGdal(cases);
    }

    @Test
    void testTiesAsGdal()
            throws IOException
    {
        List<Case> cases = cases(5, 300, RandomShapes::snapped, RandomShapes::rectangle, CENTER, ALL_TOUCHED);
        cases.addAll(cases(6, 100, RandomShapes::snapped, RandomShapes::points, CENTER, ALL_TOUCHED));
        cases.addAll(cases(7, 200, RandomShapes::snapped, RandomShapes::line, CENTER));
        cases.addAll(cases(8, 500, RandomShapes::snapped, RandomShapes::polygons, CENTER));
        assertAsGdal(cases);
    }

    @Test
    void testSlopesThroughCornersAsGdal()
            throws IOException
    {
        // At other slopes the rounding of GDAL's steps decides whether an edge through a corner touches the pixels beside it
        Grid grid = Grid.unreferenced(12, 12);
        GeometryFactory factory = new GeometryFactory();
        List<Case> cases = new ArrayList<>();
        for (double start : new double[] {5, 5.5}) {
            for (int[] step : new int[][] {{4, 4}, {4, 2}, {2, 4}, {4, -4}, {4, -2}, {2, -4}, {-4, 4}, {-4, -4}}) {
                Coordinate[] corners = {new Coordinate(start, start), new Coordinate(start + step[0], start + step[1]), new Coordinate(start, start + step[1]), new Coordinate(start, start)};
                cases.add(new Case(grid, factory.createPolygon(corners), ALL_TOUCHED));
            }
        }
        assertAsGdal(cases);
    }

    @Test
    void testWindowsAddUpToTheWhole()
    {
        Random random = new Random(9);
        for (Case whole : cases(10, 200, RandomShapes::snapped, RandomShapes::collection, CENTER, ALL_TOUCHED)) {
            Grid grid = whole.grid();
            char[] picture = blank(grid);
            int side = random.nextInt(1, 9);
            for (int y = 0; y < grid.height(); y += side) {
                for (int x = 0; x < grid.width(); x += side) {
                    Window tile = new Window(x, y, side, side).intersect(grid.window()).orElseThrow();
                    new Zone(whole.geometry(), grid.crop(tile)).select(whole.rule(), runs -> paint(picture, runs, grid.window().shift(-tile.x(), -tile.y())));
                }
            }
            assertThat(new String(picture)).as("%s", whole).isEqualTo(whole.picture());
        }
    }

    @Test
    void testWorkFollowsTheZone()
            throws ParseException
    {
        Grid grid = Grid.unreferenced(Integer.MAX_VALUE, Integer.MAX_VALUE);
        Geometry geometry = new WKTReader().read("GEOMETRYCOLLECTION (POINT (5 5), POINT (2147483646.5 2147483646.5), POLYGON ((1e9 7, 1000003000 7, 1000003000 2007, 1e9 2007, 1e9 7)))");
        List<PixelRuns> pieces = new ArrayList<>();
        new Zone(geometry, grid).select(CENTER, pieces::add);
        assertThat(pieces.stream().mapToLong(PixelRuns::pixelCount).sum()).isEqualTo(2 + 3000 * 2000);
        assertThat(pieces.stream().mapToLong(runs -> runs.window().size()).sum()).isEqualTo(2 + 3000 * 2000);
        assertThat(pieces).allMatch(runs -> runs.window().size() <= ShapePieces.LARGEST_PIECE);
    }

    @Test
    void testFarAndBrokenCoordinates()
            throws ParseException
    {
        Grid grid = Grid.unreferenced(3, 2);
        assertThat(new Case(grid, new WKTReader().read("POLYGON ((-1e30 -1e30, 1e30 -1e30, 1e30 1e30, -1e30 1e30, -1e30 -1e30))"), ALL_TOUCHED).picture()).isEqualTo("######");
        assertThat(new Case(grid, new WKTReader().read("LINESTRING (-1e15 0.5, 1e15 0.5)"), CENTER).picture()).isEqualTo("###...");
        Geometry broken = new WKTReader().read("LINESTRING (0 0, NaN 1)");
        assertThatThrownBy(() -> new Zone(broken, grid)).isInstanceOf(RasterException.class).hasMessageContaining("(NaN, 1.0)");
    }

    private void assertAsGdal(List<Case> cases)
            throws IOException
    {
        Path input = Files.write(folder.resolve("cases.txt"), cases.stream().map(Case::line).toList());
        List<String> expected = runGdal(BURN_WITH_GDAL, input).lines().toList();
        assertThat(expected).hasSameSizeAs(cases);
        assertThat(expected.stream().filter(picture -> picture.contains("#")).count()).isGreaterThan(cases.size() / 2);
        for (int i = 0; i < cases.size(); i++) {
            String rowBreak = "(.{%s})".formatted(cases.get(i).grid().width());
            assertThat(cases.get(i).picture().replaceAll(rowBreak, "$1\n")).as("case %s: %s", i, cases.get(i)).isEqualTo(expected.get(i).replaceAll(rowBreak, "$1\n"));
        }
    }

    private static List<Case> cases(long seed, int count, Function<Random, RandomShapes> grids, Function<RandomShapes, Geometry> geometries, SelectionRule... rules)
    {
        Random random = new Random(seed);
        List<Case> cases = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            RandomShapes shapes = grids.apply(random);
            Geometry geometry = geometries.apply(shapes);
            for (SelectionRule rule : rules) {
                cases.add(new Case(shapes.grid(), geometry, rule));
            }
        }
        return cases;
    }

    private static char[] blank(Grid grid)
    {
        return ".".repeat((int) grid.size()).toCharArray();
    }

    private static void paint(char[] picture, PixelRuns runs, Window place)
    {
        for (int run = 0; run < runs.count(); run++) {
            Arrays.fill(picture, runs.offset(run, place), runs.offset(run, place) + runs.length(run), '#');
        }
    }

    private record Case(Grid grid, Geometry geometry, SelectionRule rule)
    {
        String line()
        {
            String hex = WKBWriter.toHex(new WKBWriter().write(geometry));
            return Stream.of(rule, grid.width(), grid.height(), grid.upperLeftX(), grid.scaleX(), grid.skewX(), grid.upperLeftY(), grid.skewY(), grid.scaleY(), hex)
                    .map(String::valueOf)
                    .collect(joining(" "));
        }

        String picture()
        {
            char[] picture = blank(grid);
            new Zone(geometry, grid).select(rule, runs -> paint(picture, runs, grid.window()));
            return new String(picture);
        }
    }
}
