package io.trinoraster.core.warp;

import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.INT32;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static io.trinoraster.core.warp.Resampling.BILINEAR;
import static io.trinoraster.core.warp.Resampling.NEAREST;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.hypot;
import static java.lang.Math.rint;
import static java.util.Locale.ENGLISH;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestWarpAgainstGdal
{
    // Of a range of 250, between neighbours as unlike as can be
    private static final double TOLERANCE = 0.25;
    private static final double TIE_DISTANCE = 1e-3;
    private static final List<Resampling> KERNELS = List.of(Resampling.NEAREST, Resampling.BILINEAR, Resampling.BICUBIC);
    private static final List<PixelType> TYPES = List.of(UINT8, INT16, UINT16, INT32, FLOAT32, FLOAT64);

    private record Scene(int srid, double x, double y, double pixel, int otherSrid) {}

    // None is turned so far that it fills under half of its new grid, where gdalwarp's kernel changes from chunk to chunk
    private static final List<Scene> SCENES = List.of(
            new Scene(32633, 600_000, 5_300_000, 10, 3857),
            new Scene(32633, 700_000, 5_300_000, 30, 32634),
            new Scene(32733, 400_000, 7_000_000, 1000, 4326),
            new Scene(4326, -113, 37.5, 0.001, 32612),
            new Scene(4326, -10, 65, 0.3, 3035),
            new Scene(4326, -30, 30, 0.7, 3857),
            new Scene(3413, -100_000, -1_000_000, 5000, 4326));

    private final Random random = new Random(11);

    @Test
    void testGridsThatGdalwarpChooses(@TempDir Path folder)
            throws IOException
    {
        GdalBatch batch = new GdalBatch(folder);
        for (Scene scene : SCENES) {
            for (Resampling resampling : KERNELS) {
                Raster source = source(scene);
                Raster warped = Warp.toCrs(source, Crs.ofSrid(scene.otherSrid()), resampling);
                batch.add(source, "warp", "-t_srs EPSG:%s -r %s".formatted(scene.otherSrid(), name(resampling)), expected -> {
                    assertNearlyEqual(warped.grid(), expected.grid());
                    compare(source, Warp.toGrid(source, expected.grid(), warped.crs(), resampling), resampling, expected);
                });
            }
        }
        batch.runAndCheck();
    }

    @Test
    void testGivenGrids(@TempDir Path folder)
            throws IOException
    {
        GdalBatch batch = new GdalBatch(folder);
        for (int round = 0; round < 126; round++) {
            Scene scene = SCENES.get(round % SCENES.size());
            Resampling resampling = KERNELS.get(round % 3);
            Raster source = source(scene);
            Crs crs = round % 2 == 0 ? source.crs() : Crs.ofSrid(scene.otherSrid());
            Grid whole = ProjectedGrid.choose(source.grid(), source.crs(), crs);
            Grid part = whole.crop(new Window(random.nextInt(-3, 10), random.nextInt(-3, 10), whole.width() - 8, whole.height() - 8));
            double zoom = List.of(0.13, 0.25, 0.5, 0.8, 0.97, 1.1, 2.0).get(random.nextInt(7));
            Grid grid = ResampledGrids.ofSize(part, part.width() * zoom, part.height() * zoom * random.nextDouble(0.9, 1.1));
            Raster warped = Warp.toGrid(source, grid, crs, resampling);
            batch.add(source, "warp", options(grid, crs, resampling), expected -> compare(source, warped, resampling, expected));
        }
        batch.runAndCheck();
    }

    @Test
    void testSourcesLargerThanAPiece(@TempDir Path folder)
            throws IOException
    {
        GdalBatch batch = new GdalBatch(folder);
        Raster source = noise(random, new Grid(2200, 600, 600_000, 5_300_000, 10, -10, 0, 0), 32633, FLOAT32, 0.02);
        for (Resampling resampling : KERNELS) {
            Grid grid = ResampledGrids.ofSize(source.grid(), resampling == Resampling.BICUBIC ? 400 : 110, 60);
            Raster warped = Warp.toGrid(source, grid, source.crs(), resampling);
            batch.add(source, "warp", options(grid, source.crs(), resampling), expected -> compare(source, warped, resampling, expected));
        }
        batch.runAndCheck();
    }

    @Test
    void testWholeWorld(@TempDir Path folder)
            throws IOException
    {
        GdalBatch batch = new GdalBatch(folder);
        Raster source = noise(random, new Grid(360, 180, -180, 90, 1, -1, 0, 0), 4326, FLOAT32, 0);
        Grid grid = ResampledGrids.ofSize(source.grid(), 100, 70);
        Raster warped = Warp.toGrid(source, grid, source.crs(), Resampling.BILINEAR);
        batch.add(source, "warp", options(grid, source.crs(), Resampling.BILINEAR), expected -> compare(source, warped, Resampling.BILINEAR, expected));
        batch.runAndCheck();
    }

    @Test
    void testStatistics(@TempDir Path folder)
            throws IOException
    {
        List<Resampling> statistics = List.of(Resampling.AVERAGE, Resampling.SUM, Resampling.MODE, Resampling.MIN, Resampling.MAX);
        GdalBatch batch = new GdalBatch(folder);
        for (int round = 0; round < 70; round++) {
            Scene scene = SCENES.get(round % SCENES.size());
            Resampling resampling = statistics.get(round % statistics.size());
            Raster source = source(scene);
            Crs crs = round % 2 == 0 ? source.crs() : Crs.ofSrid(scene.otherSrid());
            Grid whole = ProjectedGrid.choose(source.grid(), source.crs(), crs);
            // Inside the source, since gdalwarp gives its edge pixels the weight of what lies beyond them
            Grid part = whole.crop(new Window(whole.width() / 3, whole.height() / 3, whole.width() / 3, whole.height() / 3));
            double zoom = List.of(0.23, 0.37, 0.5, 0.9, 1.7).get(random.nextInt(5));
            Grid grid = ResampledGrids.ofSize(part, part.width() * zoom, part.height() * zoom);
            double[] actual = values(Warp.toGrid(source, grid, crs, resampling));
            batch.add(source, "warp", options(grid, crs, resampling) + (resampling == Resampling.SUM ? " -ot Float64 -wo SOURCE_EXTRA=10" : ""), expected -> {
                long apart = IntStream.range(0, actual.length)
                        .filter(i -> !(isNaN(actual[i]) && isNaN(expected.values()[i])))
                        .filter(i -> !(abs(actual[i] - expected.values()[i]) <= (resampling == Resampling.SUM ? TOLERANCE + actual[i] / 500 : TOLERANCE)))
                        .count();
                // A corner can lie on a source pixel's edge, and a mean can be a half
                assertThat(apart).as("of %s pixels", actual.length).isLessThanOrEqualTo(1 + actual.length / 100);
            });
        }
        batch.runAndCheck();
    }

    private Raster source(Scene scene)
    {
        double skew = random.nextInt(4) == 0 ? scene.pixel() / 10 : 0;
        Grid grid = new Grid(random.nextInt(60, 90), random.nextInt(60, 90), scene.x(), scene.y(), scene.pixel(), -scene.pixel() * random.nextDouble(0.8, 1.2), skew, skew);
        return noise(random, grid, scene.srid(), TYPES.get(random.nextInt(TYPES.size())), random.nextBoolean() ? 0.05 : 0);
    }

    private static String options(Grid grid, Crs crs, Resampling resampling)
    {
        return "-t_srs %s -te %s %s %s %s -ts %s %s -r %s".formatted(
                crs,
                grid.upperLeftX(),
                grid.worldY(0, grid.height()),
                grid.worldX(grid.width(), 0),
                grid.upperLeftY(),
                grid.width(),
                grid.height(),
                name(resampling));
    }

    private static String name(Resampling resampling)
    {
        return switch (resampling) {
            case NEAREST -> "near";
            case BILINEAR -> "bilinear";
            case BICUBIC -> "cubic";
            case AVERAGE, SUM, MODE, MIN, MAX -> resampling.name().toLowerCase(ENGLISH);
        };
    }

    /**
     * GDAL samples a few more points of a curved outline, which can move an edge by a trifle.
     */
    private static void assertNearlyEqual(Grid actual, Grid expected)
    {
        assertThat(actual.window()).isEqualTo(expected.window());
        assertThat(actual.scaleX()).isCloseTo(expected.scaleX(), within(expected.scaleX() * 1e-6));
        assertThat(actual.scaleY()).isEqualTo(-actual.scaleX());
        assertThat(hypot(actual.upperLeftX() - expected.upperLeftX(), actual.upperLeftY() - expected.upperLeftY())).isLessThan(expected.scaleX() / 100);
    }

    private static void compare(Raster source, Raster warped, Resampling resampling, GdalBatch.Result expected)
    {
        Grid grid = warped.grid();
        assertThat(grid.matches(expected.grid())).as("%s is %s", grid, expected.grid()).isTrue();
        double[] actual = values(warped);
        double tolerance = resampling == Resampling.NEAREST ? 0 : TOLERANCE;
        GridMapping mapping = new GridMapping(grid, warped.crs(), source.grid(), source.crs());
        int roundedApart = 0;
        for (int i = 0; i < actual.length; i++) {
            double difference = abs(actual[i] - expected.values()[i]);
            if (difference <= tolerance || (isNaN(actual[i]) && isNaN(expected.values()[i]))) {
                continue;
            }
            if (difference == 1 && resampling != Resampling.NEAREST && source.pixelType().isInteger()) {
                roundedApart++;
                continue;
            }
            // The pixel under the centre changes at whole positions, and the pixels under a kernel halfway between
            double parts = resampling == Resampling.NEAREST ? 1 : 2;
            double[] position = mapping.map(i % grid.width() + 0.5, i / grid.width() + 0.5);
            assertThat(Arrays.stream(position).anyMatch(value -> abs(value - rint(value * parts) / parts) < TIE_DISTANCE))
                    .as("pixel %s at %s is %s, and %s in GDAL", i, Arrays.toString(position), actual[i], expected.values()[i])
                    .isTrue();
        }
        assertThat(roundedApart).isLessThanOrEqualTo(1 + actual.length / 50);
        assertThat(Arrays.stream(actual).filter(Double::isFinite).count()).isGreaterThan(actual.length / 4);
    }
}
