package io.trinoraster.core.neighbourhoods;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import io.trinoraster.core.classes.Classes;
import io.trinoraster.core.grids.Cells;
import io.trinoraster.core.grids.TileGrid;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.proximity.Proximity;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.vectorize.Connectedness;
import io.trinoraster.core.vectorize.Contours;
import io.trinoraster.core.vectorize.Patches;
import io.trinoraster.core.vectorize.Polygonizer;
import io.trinoraster.core.vectorize.Regions;
import io.trinoraster.core.warp.PieceWarp;
import io.trinoraster.core.warp.Resampling;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

import static io.trinoraster.core.neighbourhoods.Landscapes.assertClose;
import static io.trinoraster.core.neighbourhoods.Landscapes.patchy;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Math.abs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

/**
 * With the margins that the manual names, tiles give what the whole raster gives.
 */
final class TestTilesAndWhole
{
    private record Layer(Raster whole, TileGrid tiles)
    {
        void forEachTile(int margin, BiConsumer<Raster, Window> check)
        {
            List<Raster> pieces = Cells.of(whole, tiles, 0).stream().map(cell -> whole.crop(place(cell.raster()).orElseThrow())).toList();
            Map<List<Integer>, PieceWarp> groups = new HashMap<>();
            for (Raster piece : pieces) {
                for (Tile cell : Cells.of(piece, tiles, margin)) {
                    groups.computeIfAbsent(List.of(cell.x(), cell.y()), _ -> new PieceWarp(TileGrid.targetOf(cell.raster(), Resampling.NEAREST))).add(piece);
                }
            }
            assertThat(groups).hasSizeGreaterThan(3);
            for (PieceWarp group : groups.values()) {
                Raster tile = group.result();
                place(TileGrid.trim(tile, margin)).ifPresent(window -> check.accept(tile, window));
            }
        }

        Optional<Window> place(Raster raster)
        {
            return whole.grid().windowOf(raster.grid()).orElseThrow().intersect(whole.grid().window());
        }

        void assertSame(int margin, UnaryOperator<Raster> function)
        {
            Raster expected = function.apply(whole);
            forEachTile(margin, (tile, window) -> assertClose(values(part(function.apply(tile), window)), values(expected.crop(window)), 1e-6));
        }

        Raster part(Raster tile, Window window)
        {
            return tile.crop(tile.grid().windowOf(whole.grid().crop(window)).orElseThrow());
        }
    }

    private final Random random = new Random(4);

    private List<Layer> layers(int classes)
    {
        return List.of(layer(32633, 30, 500000, 5300000, classes), layer(4326, 1.0 / 3600, 10.1, 60.3, classes), layer(3857, 60, 1e6, 8.4e6, classes));
    }

    private Layer layer(int srid, double pixel, double x, double y, int classes)
    {
        Grid grid = new Grid(40 + random.nextInt(30), 40 + random.nextInt(30), x, y, pixel, -pixel, 0, 0);
        return new Layer(patchy(random, grid, srid, classes, 0.03), TileGrid.square(Crs.ofSrid(srid), pixel, 11 + random.nextInt(12), x, y));
    }

    @Test
    void testFocal()
    {
        for (Layer layer : layers(50)) {
            for (FocalStatistic statistic : FocalStatistic.values()) {
                int radius = 1 + random.nextInt(5);
                layer.assertSame(radius, raster -> Focal.compute(raster, raster.band(1), statistic, radius));
            }
        }
    }

    @Test
    void testProximity()
    {
        // Polar stereographic is 3% off scale there, so that it is measured on the ellipsoid
        for (Layer layer : Iterables.concat(layers(12), List.of(layer(3413, 30, -600, 900, 12)))) {
            // A second of longitude is 15.3 metres there, and the other pixels are about 30
            layer.assertSame(layer.whole().crs().srid() == 4326 ? 14 : 7, raster -> {
                Raster targets = Classes.bucketize(raster, raster.band(1), new double[] {11});
                return Proximity.compute(targets, targets.band(1), 200);
            });
        }
    }

    @Test
    void testSieve()
    {
        for (int round = 0; round < 8; round++) {
            int minPixels = 2 + random.nextInt(5);
            int steps = 1 + round % 2;
            Connectedness connectedness = round % 4 < 2 ? Connectedness.EDGES : Connectedness.CORNERS;
            for (Layer layer : layers(round < 4 ? 2 : 5)) {
                Raster whole = layer.whole();
                Raster expected = Sieve.apply(whole, whole.band(1), minPixels, connectedness);
                PatchGraph patches = new PatchGraph(Limits.readWhole(whole, whole.band(1)), connectedness);
                layer.forEachTile((steps + 1) * minPixels, (tile, window) -> {
                    double[] actual = values(layer.part(Sieve.apply(tile, tile.band(1), minPixels, connectedness), window));
                    double[] wanted = values(expected.crop(window));
                    for (int index = 0; index < actual.length; index++) {
                        if (Double.compare(actual[index], wanted[index]) != 0) {
                            assertThat(patches.isSettled(patches.regions.at(window.x() + index % window.width(), window.y() + index / window.width()), minPixels, steps)).isFalse();
                        }
                    }
                });
            }
        }
    }

    private static final class PatchGraph
    {
        private final Pixels pixels;
        private final Regions regions;
        private final Multiset<Integer> sizes = HashMultiset.create();
        private final SetMultimap<Integer, Integer> neighbours = HashMultimap.create();

        PatchGraph(Pixels pixels, Connectedness connectedness)
        {
            this.pixels = pixels;
            regions = new Regions(pixels, connectedness);
            for (int index = 0; index < pixels.size(); index++) {
                int region = regions.at(index % pixels.width(), index / pixels.width());
                sizes.add(region);
                for (int around = 0; around < 9; around++) {
                    int other = regions.at(index % pixels.width() + around % 3 - 1, index / pixels.width() + around / 3 - 1);
                    if (other != Regions.NONE && other != region && (around % 2 == 1 || connectedness == Connectedness.CORNERS)) {
                        neighbours.put(region, other);
                    }
                }
            }
        }

        /**
         * Whether the manual promises the patch's value.
         */
        boolean isSettled(int region, int minPixels, int steps)
        {
            if (region == Regions.NONE || sizes.count(region) >= minPixels) {
                return true;
            }
            Set<Integer> touched = neighbours.get(region);
            int largest = touched.stream().mapToInt(sizes::count).max().orElse(minPixels);
            if (largest >= minPixels) {
                return touched.stream().filter(other -> sizes.count(other) >= minPixels).mapToDouble(pixels::value).distinct().count() <= 1;
            }
            return steps > 1 && touched.stream().filter(other -> sizes.count(other) == largest).allMatch(other -> isSettled(other, minPixels, steps - 1));
        }
    }

    @Test
    void testContours()
    {
        for (Layer layer : layers(9)) {
            Raster whole = layer.whole();
            layer.forEachTile(1, (tile, window) -> {
                Grid inner = whole.grid().crop(window);
                double[] expected = lengthsWithin(whole, inner);
                assertThat(lengthsWithin(tile, inner)).containsExactly(expected, within(1e-5));
            });
        }
    }

    // By level, in pixels, of the segments whose middles lie in the grid
    private static double[] lengthsWithin(Raster raster, Grid grid)
    {
        double[] lengths = new double[4];
        Envelope box = new Envelope(-1e-5, grid.width() + 1e-5, -1e-5, grid.height() + 1e-5);
        for (Contours.Contour contour : Contours.trace(raster, raster.band(1), 2, 0.37)) {
            Coordinate[] vertices = contour.line().getCoordinates();
            for (int index = 1; index < vertices.length; index++) {
                double x = (vertices[index - 1].x + vertices[index].x) / 2;
                double y = (vertices[index - 1].y + vertices[index].y) / 2;
                if (box.contains(grid.column(x, y), grid.row(x, y))) {
                    lengths[(int) contour.level() / 2] += vertices[index].distance(vertices[index - 1]) / grid.scaleX();
                }
            }
        }
        return lengths;
    }

    @Test
    void testPatches()
    {
        for (Layer layer : layers(2)) {
            List<Geometry> pieces = new ArrayList<>();
            layer.forEachTile(0, (tile, _) -> pieces.addAll(patches(tile)));
            List<Geometry> expected = patches(layer.whole());
            assertThat(pieces).hasSizeGreaterThan(expected.size());
            assertThat(pixelCounts(Patches.merge(pieces, layer.tiles().toRaster()), layer)).isEqualTo(pixelCounts(expected, layer));
        }
    }

    private static List<Geometry> patches(Raster raster)
    {
        return Polygonizer.polygonize(raster, raster.band(1)).stream().filter(patch -> patch.value() == 1).<Geometry>map(Polygonizer.ValuedPolygon::polygon).toList();
    }

    private static List<Long> pixelCounts(List<Geometry> patches, Layer layer)
    {
        return patches.stream().map(patch -> Math.round(patch.getArea() / abs(layer.whole().grid().determinant()))).sorted().toList();
    }
}
