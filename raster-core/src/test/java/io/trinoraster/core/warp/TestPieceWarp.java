package io.trinoraster.core.warp;

import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.tiles.Tiler;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.INT16;
import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.NaN;
import static java.lang.Math.rint;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestPieceWarp
{
    private static final Crs UTM = Crs.ofSrid(32633);

    private final Random random = new Random(8);

    @Test
    void testPiecesGiveWhatTheWholeGives()
    {
        for (int round = 0; round < 48; round++) {
            Resampling resampling = Resampling.values()[round % Resampling.values().length];
            Raster whole = noise(random, new Grid(90, 80, 700_000, 5_300_000, 30, -30, 0, 0), 32633, FLOAT32, 0.05);
            Crs crs = random.nextBoolean() ? UTM : Crs.ofSrid(32634);
            Grid around = ProjectedGrid.choose(whole.grid(), UTM, crs).crop(new Window(random.nextInt(-9, 30), random.nextInt(-9, 30), 70, 70));
            WarpTarget target = new WarpTarget(ResampledGrids.ofSize(around, random.nextInt(9, 100), random.nextInt(9, 100)), crs, resampling);

            List<Raster> pieces = new ArrayList<>(Tiler.cut(whole, 17, 23).stream().map(Tile::raster).toList());
            pieces.add(whole.crop(new Window(20, 20, 40, 40)));
            Collections.shuffle(pieces, random);
            PieceWarp first = new PieceWarp(target);
            PieceWarp second = new PieceWarp(target);
            pieces.subList(0, 9).forEach(first::add);
            pieces.subList(9, pieces.size()).forEach(second::add);
            first.addAll(second);

            double[] expected = values(Warp.toTile(whole, target));
            double[] actual = values(first.result());
            for (int i = 0; i < expected.length; i++) {
                assertThat(actual[i]).as("%s, pixel %s", target, i).isCloseTo(expected[i], within(0.01));
            }
        }
    }

    @Test
    void testSumCountsAnOverlapOfTwoLatticesOnce()
    {
        // A density of 1 a square metre, over 0 to 60 in pixels of 10 and over 40 to 100 in pixels of 5
        PieceWarp warp = new PieceWarp(new WarpTarget(new Grid(2, 1, 0, 20, 70, -20, 0, 0), UTM, Resampling.SUM));
        warp.add(constant(new Grid(6, 2, 0, 20, 10, -10, 0, 0), 100));
        warp.add(constant(new Grid(12, 4, 40, 20, 5, -5, 0, 0), 25));
        assertThat(values(warp.result())).containsExactly(new double[] {1400, 600}, within(1e-9));
    }

    @Test
    void testMemoryFollowsTheResultForNearestNeighbour()
    {
        PieceWarp warp = new PieceWarp(new WarpTarget(new Grid(40, 40, 0, 2000, 50, -50, 0, 0), UTM, Resampling.NEAREST));
        for (int tile = 0; tile < 400; tile++) {
            warp.add(constant(new Grid(100, 100, tile % 20 * 100, 2000 - tile / 20 * 100, 1, -1, 0, 0), tile));
            assertThat(warp.retainedBytes()).isLessThan(100_000);
        }
        assertThat(values(warp.result())).containsExactly(IntStream.range(0, 1600).mapToDouble(i -> i / 80 * 20 + i % 40 / 2).toArray());
    }

    @Test
    void testPiecesFarApartAndOutside()
    {
        PieceWarp warp = new PieceWarp(new WarpTarget(new Grid(3, 3, 0, 300_000, 100_000, -100_000, 0, 0), UTM, Resampling.AVERAGE));
        warp.add(constant(new Grid(2, 2, -50, 50, 1, -1, 0, 0), 9));
        assertThat(Arrays.stream(values(warp.result())).allMatch(Double::isNaN)).isTrue();
        warp.add(constant(new Grid(2, 2, 10, 299_000, 1, -1, 0, 0), 1));
        warp.add(constant(new Grid(2, 2, 299_000, 10, 1, -1, 0, 0), 2));
        assertThat(values(warp.result())).containsExactly(1, NaN, NaN, NaN, NaN, NaN, NaN, NaN, 2);
    }

    @Test
    void testOnePixelOverMoreThanAWindow()
    {
        Raster source = noise(random, new Grid(2500, 900, 0, 900, 1, -1, 0, 0), 32633, UINT8, 0);
        DoubleSummaryStatistics expected = Arrays.stream(values(source)).summaryStatistics();
        Grid pixel = ResampledGrids.ofSize(source.grid(), 1, 1);
        assertThat(values(Warp.toGrid(source, pixel, UTM, Resampling.SUM))).containsExactly(expected.getSum());
        assertThat(values(Warp.toGrid(source, pixel, UTM, Resampling.AVERAGE))).containsExactly(rint(expected.getAverage()));
        assertThat(values(Warp.toGrid(source, pixel, UTM, Resampling.MAX))).containsExactly(expected.getMax());
    }

    private static Raster constant(Grid grid, double value)
    {
        return Rasters.fromValues(grid, UTM, INT16, DoubleStream.generate(() -> value).limit(grid.size()).toArray());
    }
}
