package io.trinoraster.core.grids;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.geolocation.GeolocationArrays;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;
import io.trinoraster.core.warp.WarpTarget;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestRegridding
{
    private final Random random = new Random(21);

    private record Case(Grid source, int sourceSrid, TileGrid grid) {}

    @Test
    void testSumKeepsTheTotal()
    {
        Grid world = new Grid(180, 90, -180, 90, 2, -2, 0, 0);
        for (Case test : List.of(
                new Case(new Grid(70, 60, 700_015, 5_300_045, 30, -30, 0, 0), 32633, grid(32633, 70, 8)),
                new Case(new Grid(70, 60, 700_000, 5_300_000, 30, -30, 4, 3), 32633, grid(32634, 11, 64)),
                new Case(new Grid(70, 60, 700_000, 5_300_000, 30, -30, 0, 0), 32633, grid(4326, 0.004, 4)),
                new Case(new Grid(70, 60, 800_000, 100_000, 1000, -1000, 0, 0), 32660, grid(4326, 0.05, 7)),
                new Case(new Grid(70, 60, 179.5, 10, 0.02, -0.02, 0, 0), 4326, grid(32601, 5000, 8)),
                new Case(new Grid(3, 3, 10, 50, 1e-5, -1e-5, 0, 0), 4326, grid(3035, 1000, 16)),
                new Case(world, 4326, grid(4326, 5, 16)),
                new Case(new Grid(180, 90, 0, 90, 2, -2, 0, 0), 4326, grid(4326, 3, 50)),
                new Case(new Grid(180, 10, -180, 90, 2, -2, 0, 0), 4326, grid(3413, 300_000, 5)),
                new Case(new Grid(180, 10, -180, 90, 2, -2, 0, 0), 4326, TileGrid.square(Crs.ofSrid(3413), 300_000, 5, 100_000, 130_000)),
                new Case(new Grid(50, 50, -1e6, 1e6, 40_000, -40_000, 0, 0), 3413, grid(4326, 2, 30)))) {
            Raster source = noise(random, test.source(), test.sourceSrid(), UINT8, 0.1);
            double total = tiles(new Regridding(test.grid(), Resampling.SUM).loadedTiles(source, KeyRanges.ALL, 0, 1)).stream().mapToDouble(tile -> total(tile.raster())).sum();
            assertThat(total).as("%s", test).isCloseTo(total(source), within(total(source) * 1e-5));
        }
    }

    @Test
    void testTilesAreTheWarpOntoTheirPlace()
    {
        for (int round = 0; round < 24; round++) {
            Resampling resampling = Resampling.values()[round % Resampling.values().length];
            Raster source = noise(random, new Grid(60, 50, 700_000 + 10 * random.nextInt(50), 5_300_000, 10, -10, 0, 0), 32633, INT16, round % 3 * 0.05);
            TileGrid grid = grid(round < 16 ? 32633 : 32634, round < 8 ? 10 : 23, 16);
            Regridding regridding = new Regridding(grid, resampling);
            List<Window> reads = new ArrayList<>();
            Raster inFile = source.withBands(INT16, List.of(new Band(source.band(1).info(), new FilePixels(source.band(1), INT16, 0, 0, reads))));
            List<Tile> tiles = tiles(regridding.tiles(inFile, KeyRanges.ALL, 0, 1));
            assertThat(reads).isEmpty();

            long valid = 0;
            for (Tile tile : tiles) {
                Grid place = new Grid(16, 16, tile.x() * 16 * grid.first().scaleX(), tile.y() * 16 * grid.first().scaleY(), grid.first().scaleX(), grid.first().scaleY(), 0, 0);
                assertThat(tile.raster().grid().matches(place)).isTrue();
                Raster expected = Warp.toTile(source, new WarpTarget(place, grid.crs(), resampling));
                assertThat(values(tile.raster())).containsExactly(values(expected));
                assertThat(values(TileGrid.trim(tile.raster(), 3))).containsExactly(values(TileGrid.trim(expected, 3)), within(1.0));
                valid += validPixels(tile.raster());
            }
            Grid first = tiles.getFirst().raster().grid();
            assertThat(valid).isEqualTo(validPixels(Warp.toGrid(source, first.crop(new Window(-64, -16, 200, 120)), grid.crs(), resampling)));
        }
    }

    @Test
    void testPartsAndKeys()
    {
        Raster source = Rasters.empty(new Grid(900, 900, 700_000, 5_300_000, 10, -10, 0, 0), Crs.ofSrid(32633), UINT8, 1);
        Regridding regridding = new Regridding(grid(32634, 10, 64), Resampling.NEAREST);
        List<Cover.Key> all = keys(tiles(regridding.tiles(source, KeyRanges.ALL, 0, 1)));
        for (int round = 0; round < 10; round++) {
            Cover.Key pick = all.get(random.nextInt(all.size()));
            KeyRanges wanted = new KeyRanges(List.of(new KeyRanges.Range(pick.x() - 4, pick.x() - 3), new KeyRanges.Range(pick.x(), pick.x())), List.of(new KeyRanges.Range(pick.y() - 5, pick.y() + 2)));
            Predicate<Cover.Key> matches = key -> List.of(0, 3, 4).contains(pick.x() - key.x()) && key.y() >= pick.y() - 5 && key.y() <= pick.y() + 2;
            int parts = random.nextInt(1, 9);
            // A dynamic filter may reach only some of the parts
            List<Cover.Key> found = new ArrayList<>();
            for (int part = 0; part < parts; part++) {
                List<Cover.Key> keys = keys(tiles(regridding.tiles(source, part % 2 == 0 ? wanted : KeyRanges.ALL, part, parts)));
                if (part % 2 == 0) {
                    assertThat(keys).allMatch(matches);
                }
                keys.stream().filter(matches).forEach(found::add);
            }
            assertThat(found).containsExactlyInAnyOrderElementsOf(all.stream().filter(matches).toList());
        }
    }

    @Test
    void testOneTileOfAGlobalRasterOnALocalGrid()
    {
        Raster world = Rasters.empty(new Grid(3600, 1800, -180, 90, 0.1, -0.1, 0, 0), Crs.WGS84, UINT8, 1);
        KeyRanges wanted = new KeyRanges(List.of(new KeyRanges.Range(200, 200)), List.of(new KeyRanges.Range(-2000, -2000)));
        assertThat(keys(tiles(new Regridding(grid(32633, 10, 256), Resampling.NEAREST).tiles(world, wanted, 0, 1)))).containsExactly(new Cover.Key(200, -2000));
    }

    @Test
    void testCellsOfGeometries()
            throws ParseException
    {
        TileGrid grid = grid(32633, 10, 10);
        assertThat(cells("POINT (100 -200)", 32633, grid, 0)).isEqualTo("1 2");
        assertThat(cells("POINT (105 -250)", 32633, grid, 1)).isEqualTo("0 2, 1 2");
        assertThat(cells("POLYGON ((0 0, 200 0, 200 -100, 0 -100, 0 0))", 32633, grid, 0)).isEqualTo("0 0, 1 0");
        assertThat(cells("LINESTRING (100 -10, 100 -150)", 32633, grid, 0)).isEqualTo("1 0, 1 1");
        assertThat(cells("POLYGON ((0 0, 300 0, 300 -300, 0 -300, 0 0), (100 -100, 200 -100, 200 -200, 100 -200, 100 -100))", 32633, grid, 0)).doesNotContain("1 1").contains("1 2");
        assertThat(cells("GEOMETRYCOLLECTION (POINT (5 5), POINT (900000 -900000), POINT EMPTY)", 32633, grid, 0)).isEqualTo("0 -1, 9000 9000");
        assertThat(cells("POLYGON EMPTY", 32633, grid, 0)).isEmpty();
        assertThat(cells("POINT (15.0001 0.0001)", 0, grid, 0)).isEqualTo("5000 -1");
        assertThat(cells("LINESTRING (15.0001 0.0001, 15.001 0.0001)", 4326, grid, 0)).isEqualTo("5000 -1, 5001 -1");

        TileGrid degrees = grid(4326, 1, 64);
        assertThat(cells("POINT (180 1)", 4326, degrees, 0)).isEqualTo("-3 -1");
        assertThat(cells("POINT (350 1)", 4326, degrees, 0)).isEqualTo("-1 -1");
        assertThat(cells("POLYGON ((179 1, 181 1, 181 2, 179 1))", 4326, degrees, 0)).isEqualTo("-3 -1, 2 -1");
        assertThatThrownBy(() -> cells("LINESTRING (500000 5000000, 500100 5000000)", 0, grid, 0)).hasMessageContaining("ST_SetSRID");
    }

    @Test
    void testCellsOfRandomPolygonsAreThoseThatTheyOverlap()
    {
        TileGrid grid = grid(32633, 10, 10);
        for (int round = 0; round < 50; round++) {
            Geometry polygon = GridShapes.FACTORY.createMultiPointFromCoords(Stream.generate(() -> new Coordinate(50 * random.nextInt(20), -50 * random.nextInt(20))).limit(5).toArray(Coordinate[]::new)).convexHull();
            polygon.setSRID(32633);
            assertThat(keys(Cells.of(polygon, grid, 0))).containsExactlyElementsOf(IntStream.range(0, 100)
                    .mapToObj(index -> new Cover.Key(index % 10, index / 10))
                    .filter(key -> polygon.intersection(GridShapes.FACTORY.toGeometry(new Envelope(100 * key.x(), 100 * key.x() + 100, -100 * key.y(), -100 * key.y() - 100))).getArea() > 1e-6)
                    .toList());
        }
    }

    @Test
    void testEachPlaceHasOneTileAroundTheEarth()
    {
        Raster world = noise(random, new Grid(360, 180, -0.5, 90, 1, -1, 0, 0), 4326, UINT8, 0);
        TileGrid grid = grid(4326, 0.5, 128);
        assertThat(tiles(new Regridding(grid, Resampling.NEAREST).tiles(world, KeyRanges.ALL, 0, 1)).stream().mapToDouble(tile -> total(tile.raster())).sum()).isEqualTo(4 * total(world));
        assertThat(Cells.of(world, grid, 0).stream().mapToDouble(cell -> total(Warp.toTile(world, TileGrid.targetOf(cell.raster(), Resampling.NEAREST)))).sum()).isEqualTo(4 * total(world));
        assertThat(keys(Cells.of(world, TileGrid.of(world), 0))).containsExactly(new Cover.Key(0, 0));
    }

    @Test
    void testGeolocationArraysPlaceAsTheGridThatTheyCameFrom()
    {
        for (Case test : List.of(
                new Case(new Grid(40, 30, 800_000, 100_000, 2000, -2000, 300, 200), 32660, grid(4326, 0.01, 32)),
                new Case(new Grid(40, 40, -510_000, 490_000, 25_000, -25_000, 0, 0), 3413, grid(4326, 0.5, 64)),
                new Case(new Grid(40, 40, -510_000, 490_000, 25_000, -25_000, 0, 0), 3413, grid(3995, 20_000, 16)))) {
            Raster source = noise(random, test.source(), test.sourceSrid(), UINT8, 0);
            Grid size = source.grid();
            double[] centres = IntStream.range(0, (int) size.size()).boxed()
                    .flatMapToDouble(i -> DoubleStream.of(size.worldX(i % size.width() + 0.5, i / size.width() + 0.5), size.worldY(i % size.width() + 0.5, i / size.width() + 0.5)))
                    .toArray();
            CrsTransform.between(source.crs(), Crs.WGS84).transform(centres, centres.length / 2);
            Geolocation arrays = new GeolocationArrays(
                    size.width(),
                    size.height(),
                    IntStream.range(0, centres.length / 2).mapToDouble(i -> centres[2 * i]).toArray(),
                    IntStream.range(0, centres.length / 2).mapToDouble(i -> centres[2 * i + 1]).toArray());
            Raster unplaced = source.relabel(Grid.unreferenced(size.width(), size.height()), Crs.NONE);

            Regridding nearest = new Regridding(test.grid(), Resampling.NEAREST);
            List<Tile> expected = tiles(nearest.loadedTiles(source, KeyRanges.ALL, 0, 1)).stream().filter(tile -> validPixels(tile.raster()) > 0).toList();
            List<Tile> actual = tiles(nearest.loadedTiles(unplaced, arrays, KeyRanges.ALL, 0, 1));
            assertThat(keys(actual)).isEqualTo(keys(expected));
            double[] expectedValues = expected.stream().flatMapToDouble(tile -> Arrays.stream(values(tile.raster()))).toArray();
            double[] actualValues = actual.stream().flatMapToDouble(tile -> Arrays.stream(values(tile.raster()))).toArray();
            assertThat(IntStream.range(0, actualValues.length).filter(i -> Double.compare(actualValues[i], expectedValues[i]) != 0).count()).isLessThan(actualValues.length / 500);

            Grid first = test.grid().first();
            for (int coarsening : List.of(1, 6)) {
                Regridding sum = new Regridding(TileGrid.square(test.grid().crs(), coarsening * first.scaleX(), 16, 0, 0), Resampling.SUM);
                assertThat(tiles(sum.loadedTiles(unplaced, arrays, KeyRanges.ALL, 0, 1)).stream().mapToDouble(tile -> total(tile.raster())).sum())
                        .as("%s, %s times as coarse", test, coarsening)
                        .isCloseTo(total(source), within(total(source) * 1e-3));
            }
        }
    }

    private static String cells(String text, int srid, TileGrid grid, int margin)
            throws ParseException
    {
        Geometry geometry = new WKTReader().read(text);
        geometry.setSRID(srid);
        return Cells.of(geometry, grid, margin).stream().map(cell -> cell.x() + " " + cell.y()).collect(joining(", "));
    }

    private static TileGrid grid(int srid, double pixelSize, int tileSize)
    {
        return TileGrid.square(Crs.ofSrid(srid), pixelSize, tileSize, 0, 0);
    }

    private static List<Tile> tiles(Iterator<Tile> tiles)
    {
        return ImmutableList.copyOf(tiles);
    }

    private static List<Cover.Key> keys(List<Tile> tiles)
    {
        return tiles.stream().map(tile -> new Cover.Key(tile.x(), tile.y())).toList();
    }

    private static double total(Raster raster)
    {
        return Arrays.stream(values(raster)).filter(Double::isFinite).sum();
    }

    private static long validPixels(Raster raster)
    {
        return Arrays.stream(values(raster)).filter(Double::isFinite).count();
    }

    /**
     * A band that is a reference, and notes what is read of it.
     */
    private record FilePixels(Band band, PixelType type, int x, int y, List<Window> reads)
            implements PixelSource
    {
        @Override
        public Pixels read(Window window)
        {
            reads.add(window);
            return band.read(window.shift(x, y)).widen(type);
        }

        @Override
        public PixelSource crop(Window window)
        {
            return new FilePixels(band, type, x + window.x(), y + window.y(), reads);
        }

        @Override
        public Optional<PixelSource> describeAs(PixelType wider)
        {
            return Optional.of(new FilePixels(band, wider, x, y, reads));
        }

        @Override
        public Optional<String> file()
        {
            return Optional.of("file");
        }
    }
}
