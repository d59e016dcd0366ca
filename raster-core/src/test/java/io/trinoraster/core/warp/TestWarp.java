package io.trinoraster.core.warp;

import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.max;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestWarp
{
    private final Random random = new Random(5);

    @Test
    void testInterpolatedPositionsStayWithinTolerance()
    {
        Grid world = new Grid(3600, 1800, -180, 90, 0.1, -0.1, 0, 0);
        assertPositions(new Grid(300, 300, -1e7, 1e7, 66_667, -66_667, 0, 0), 3857, world, 4326);
        assertPositions(new Grid(200, 200, -3e6, 3e6, 30_000, -30_000, 0, 0), 3413, world, 4326);
        assertPositions(new Grid(300, 1, 10, 50, 0.01, -0.01, 0, 0), 4326, new Grid(90_000, 90_000, 0, 6e6, 10, -10, 0, 0), 32633);
    }

    private static void assertPositions(Grid target, int targetSrid, Grid source, int sourceSrid)
    {
        GridMapping mapping = new GridMapping(target, Crs.ofSrid(targetSrid), source, Crs.ofSrid(sourceSrid));
        SourcePositions positions = new SourcePositions(mapping, (int) target.size());
        positions.compute(target.window());
        double worst = 0;
        for (int i = 0; i < target.size(); i++) {
            double[] exact = mapping.map(i % target.width() + 0.5, i / target.width() + 0.5);
            if (exact[0] > 0.001 && exact[0] < source.width() - 0.001) {
                worst = max(worst, max(abs(exact[0] - positions.columns()[i]), abs(exact[1] - positions.rows()[i])));
            }
        }
        assertThat(worst).isPositive().isLessThan(1e-3);
    }

    @Test
    void testOnlyTheNeededWindowIsRead()
    {
        List<Window> reads = new ArrayList<>();
        PixelSource pixels = window -> {
            reads.add(window);
            return new ConstantPixels(UINT8, 7).read(window);
        };
        Raster huge = new Raster(Grid.unreferenced(1_000_000, 1_000_000), Crs.NONE, UINT8, List.of(new Band(BandInfo.PLAIN, pixels)), Map.of());
        assertThat(values(Warp.toGrid(huge, new Grid(20, 20, 5000, 7000, 0.5, 0.5, 0, 0), Crs.NONE, Resampling.BILINEAR))).containsOnly(7);
        assertThat(reads).containsExactly(new Window(4999, 6999, 12, 12));

        reads.clear();
        assertThat(values(Warp.toGrid(huge, ResampledGrids.ofSize(huge.grid(), 3, 3), Crs.NONE, Resampling.NEAREST))).containsOnly(7);
        assertThat(reads.stream().mapToLong(Window::size).sum()).isLessThan(3_000_000);
    }

    @Test
    void testKernelFollowsPixelSizeOnAMuchLargerGrid()
    {
        GridMapping mapping = new GridMapping(new Grid(3000, 3000, -4000, -4000, 3, 4, 0, 0), Crs.NONE, Grid.unreferenced(256, 256), Crs.NONE);
        assertThat(Reduction.of(mapping)).isEqualTo(new Reduction(3, 4));
    }

    @Test
    void testUncoveredPixelsAreMasked()
    {
        Raster source = Rasters.fromValues(Grid.unreferenced(2, 1), Crs.NONE, UINT8, new double[] {0, 255});
        assertThat(values(Warp.toGrid(source, new Grid(4, 1, -1, 0, 1, 1, 0, 0), Crs.NONE, Resampling.BICUBIC))).containsExactly(NaN, 0, 255, NaN);
    }

    @Test
    void testInterpolationNeverMakesNoData()
    {
        Raster source = NoDataValues.declare(Rasters.fromValues(Grid.unreferenced(2, 1), Crs.NONE, INT16, new double[] {-5, 5}), 1, OptionalDouble.of(0));
        assertThat(values(Warp.toGrid(source, new Grid(1, 1, 0.5, 0, 1, 1, 0, 0), Crs.NONE, Resampling.BILINEAR))).containsExactly(-1);
    }

    @Test
    void testLongitudesFromZeroTo360()
    {
        Raster source = Rasters.fromValues(new Grid(4, 1, 0, 10, 90, -20, 0, 0), Crs.WGS84, UINT8, new double[] {1, 2, 3, 4});
        assertThat(values(Warp.toGrid(source, new Grid(4, 1, -180, 10, 90, -20, 0, 0), Crs.WGS84, Resampling.NEAREST))).containsExactly(3, 4, 1, 2);
        Raster mercator = Warp.toCrs(source, Crs.ofSrid(3857), Resampling.NEAREST);
        assertThat(mercator.grid().upperLeftX()).isCloseTo(-20_037_508.34, within(1.0));
    }

    @Test
    void testTileOnTheAntimeridianKeepsItsResolution()
    {
        Raster source = noise(random, new Grid(100, 100, 830_000, 100_000, 100, -100, 0, 0), 32660, UINT8, 0);
        Raster warped = Warp.toCrs(source, Crs.WGS84, Resampling.BILINEAR);
        assertThat(warped.grid().width()).isBetween(99, 102);
        assertThat(warped.grid().upperLeftX()).isBetween(179.9, 180.0);
        assertThat(Arrays.stream(values(warped)).filter(Double::isFinite).count()).isGreaterThan(9800);
    }

    @Test
    void testRasterAppearsOnceOnAGlobalGrid()
    {
        // 1,000 km square, from about 8 to 22 degrees east and 45 to 54 north
        Raster source = Rasters.empty(new Grid(100, 100, 0, 6e6, 10_000, -10_000, 0, 0), Crs.ofSrid(32633), UINT8, 1);
        double[] world = values(Warp.toGrid(source, new Grid(720, 360, -180, 90, 0.5, -0.5, 0, 0), Crs.WGS84, Resampling.BILINEAR));
        assertThat(IntStream.range(0, world.length).filter(index -> !isNaN(world[index])))
                .hasSizeBetween(450, 550)
                .allMatch(index -> abs(index % 720 / 2.0 - 180 - 15) < 8 && abs(90 - index / 720 / 2.0 - 49.5) < 5);
    }

    @Test
    void testRasterAroundAPole()
    {
        Grid grid = Warp.toCrs(noise(random, new Grid(90, 90, -1e6, 1.1e6, 25_000, -25_000, 0, 0), 3413, UINT8, 0), Crs.WGS84, Resampling.BILINEAR).grid();
        assertThat(grid.upperLeftX()).isEqualTo(-180);
        assertThat(grid.upperLeftY()).isEqualTo(90);
    }

    @Test
    void testWholeWorldToMercator()
    {
        Raster warped = Warp.toCrs(noise(random, new Grid(180, 90, -180, 90, 2, -2, 0, 0), 4326, UINT8, 0), Crs.ofSrid(3857), Resampling.BILINEAR);
        assertThat(warped.grid().upperLeftX()).isCloseTo(-20_037_508.34, within(1.0));
        assertThat(warped.grid().upperLeftY()).isBetween(2e7, 4e7);
        assertThat(Arrays.stream(values(warped)).filter(Double::isNaN).count()).isLessThan(300);
    }

    @Test
    void testResampledGrids()
    {
        Grid grid = new Grid(4, 3, 0, 0, 2, -2, 0, 0);
        assertThat(ResampledGrids.ofSize(grid, 2.9, 6)).isEqualTo(new Grid(2, 6, 0, 0, 4, -1, 0, 0));
        assertThat(ResampledGrids.ofScale(grid, 3, -3).matches(new Grid(3, 2, 0, 0, 3, -3, 0, 0))).isTrue();
        assertThat(ResampledGrids.ofScale(grid, 2, 2).matches(new Grid(4, 3, 0, -6, 2, 2, 0, 0))).isTrue();
        assertThat(ResampledGrids.onLattice(grid, new Grid(1, 1, 101, 1, 3, -3, 0, 0)).matches(new Grid(3, 3, -1, 1, 3, -3, 0, 0))).isTrue();
        assertThat(ResampledGrids.ofSize(grid, 6, 5, 1, -1).matches(new Grid(6, 5, -1.0 / 3, 0.2, 25.0 / 18, -1.24, 0, 0))).isTrue();
        assertThatThrownBy(() -> ResampledGrids.ofScale(grid, 1e-12, 1)).hasMessageContaining("tile");
        assertThatThrownBy(() -> ResampledGrids.ofSize(grid, 0.5, 1)).hasMessageContaining("at least 1");
    }
}
