package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.algebra.MapAlgebra;
import io.trinoraster.core.algebra.ScriptPixels;
import io.trinoraster.core.areas.AreaHistogram;
import io.trinoraster.core.areas.AreaStatistics;
import io.trinoraster.core.areas.PixelAreas;
import io.trinoraster.core.classes.Classes;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.editing.BandEdits;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.GeoTiffWriter;
import io.trinoraster.core.hexagons.CellTotals;
import io.trinoraster.core.hexagons.HexagonStatistics;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.lookup.PixelRows;
import io.trinoraster.core.lookup.PointSamples;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.mosaic.Mosaic;
import io.trinoraster.core.mosaic.MosaicMethod;
import io.trinoraster.core.neighbourhoods.Focal;
import io.trinoraster.core.neighbourhoods.FocalStatistic;
import io.trinoraster.core.neighbourhoods.Sieve;
import io.trinoraster.core.proximity.Proximity;
import io.trinoraster.core.vectorize.Connectedness;
import io.trinoraster.core.vectorize.Contours;
import io.trinoraster.core.vectorize.Erosion;
import io.trinoraster.core.vectorize.Patches;
import io.trinoraster.core.vectorize.Polygonizer;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.zones.Clipping;
import io.trinoraster.core.zones.CoveredPixels;
import io.trinoraster.core.zones.Extent;
import io.trinoraster.core.zones.SelectionRule;
import io.trinoraster.core.zones.Zone;
import io.trinoraster.core.zones.ZonePlacer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.locationtech.jts.geom.Geometry;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.RasterException.Kind.CANCELLED;
import static io.trinoraster.core.model.RasterException.Kind.OUT_OF_MEMORY;
import static io.trinoraster.core.neighbourhoods.Landscapes.patchy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Each analysis function, on an in-db raster and on its file: it gives one result, stops midway for a cancel, and keeps to the memory budget.
 */
@Isolated
final class TestAnalysisLimits
{
    private static final int BUDGET = 4 << 20;
    private static final Grid GRID = new Grid(2100, 12, 10, 50, 0.001, -0.001, 0, 0);
    private static final Raster IN_DB = BandEdits.stack(ImmutableList.of(patchy(new Random(1), GRID, 4326, 4, 0.02), patchy(new Random(2), GRID, 4326, 4, 0.02)));
    private static final OutDbReader READER = new MemoryFolder().put("a.tif", GeoTiffWriter.write(IN_DB, Encoding.of("None", 0))).reader();
    private static final Raster OUT_DB = OutDbPixels.referTo(READER.open("a.tif"), 0, Scaling.APPLY);

    /**
     * @param grows whether its memory grows with the raster, and is not that of a few pieces
     */
    private record Analysis(String name, boolean grows, Function<Raster, double[]> numbers)
    {
        double[] run(Raster raster, long reservedBefore)
        {
            try (MemoryBudget.Call _ = MemoryBudget.enter()) {
                MemoryBudget.reserve(reservedBefore);
                return numbers.apply(raster);
            }
        }
    }

    private static final List<Analysis> ANALYSES = ImmutableList.of(
            making("RS_PixelArea", PixelAreas::render),
            new Analysis("RS_AreaStats_Aggr", false, raster -> {
                AreaStatistics statistics = new AreaStatistics();
                statistics.add(CoveredPixels.of(whole(raster), PixelAreas.of(raster)), raster.band(1), Optional.of(raster.band(2)));
                return new double[] {statistics.area(), statistics.values().mean()};
            }),
            new Analysis("RS_AreaHistogram", false, raster -> {
                AreaHistogram histogram = AreaHistogram.of(raster, raster.band(1), whole(raster));
                return Arrays.stream(histogram.values()).map(histogram::area).toArray();
            }),
            mosaic(MosaicMethod.parse("stddev")),
            mosaic(MosaicMethod.parse("mode")),
            mosaic(MosaicMethod.parse("p90")),
            mosaic(MosaicMethod.TREND),
            mosaic(MosaicMethod.bestBy(2)),
            making("RS_MapAlgebra", raster -> MapAlgebra.run(ImmutableList.of(raster, raster), FLOAT32, "out = [5, 6][rast0 >> 1 & 1] * worldx() + rast1[1];", OptionalDouble.empty(), 1)),
            making("RS_MapAlgebra of a map", raster -> MapAlgebra.run(ImmutableMap.of("a", raster), FLOAT32, "out = a | a[1];", OptionalDouble.empty(), 1)),
            making("RS_Focal mean", raster -> Focal.compute(raster, raster.band(1), FocalStatistic.MEAN, 2)),
            making("RS_Focal median", raster -> Focal.compute(raster, raster.band(1), FocalStatistic.MEDIAN, 1)),
            making("RS_Focal mode", raster -> Focal.compute(raster, raster.band(1), FocalStatistic.MODE, 1)),
            making("RS_Sieve", raster -> Sieve.apply(raster, raster.band(1), 5, Connectedness.EDGES)),
            making("RS_Proximity by rows", raster -> Proximity.compute(raster, raster.band(1), 1000)),
            making("RS_Proximity by a tree", raster -> Proximity.compute(raster.relabel(new Grid(GRID.width(), GRID.height(), 0, 0, 30, -30, 11, 0), Crs.NONE), raster.band(1), 1000)),
            new Analysis("RS_Contour", true, raster -> Contours.trace(raster, raster.band(1), 10, 2.5).stream().mapToDouble(contour -> contour.line().getLength()).toArray()),
            new Analysis("RS_MergePatches", true, raster -> Patches.merge(patches(raster), raster).stream().mapToDouble(Geometry::getArea).toArray()),
            new Analysis("RS_Pixels", true, raster -> {
                DoubleStream.Builder numbers = DoubleStream.builder();
                PixelRows.collect(raster, (column, row, values) -> numbers.add(column).add(row).add(values[0]).add(values[1]));
                return numbers.build().toArray();
            }),
            new Analysis("RS_Sample", false, raster -> PointSamples.at(raster, 7.3, 5.6, Resampling.BICUBIC).orElseThrow()),
            making("RS_Clip", raster -> Clipping.clip(raster, raster.bands(), circle(raster), SelectionRule.CENTER, OptionalDouble.empty(), Extent.GEOMETRY)),
            making("RS_Bucketize", raster -> Classes.bucketize(raster, raster.band(1), new double[] {1, 3})),
            making("RS_Reclassify", raster -> Classes.reclassify(raster, raster.band(1), new double[] {1, 3}, new double[] {0.5, 7})),
            new Analysis("RS_H3Stats", true, raster -> HexagonStatistics.compute(raster, raster.band(1), 6).stream().mapToDouble(CellTotals::sum).toArray()),
            new Analysis("ST_Erode", true, raster -> new double[] {Erosion.erode(Footprints.convexHull(raster.grid(), raster.crs()), 0.002).getArea()}));

    private final OutDbReader readerBefore = OutDbReader.current();

    @AfterEach
    void restore()
    {
        OutDbReader.install(readerBefore);
        Cancellation.alsoWhen(() -> false);
        MemoryBudget.setLimit(MemoryBudget.DEFAULT_BYTES);
    }

    @Test
    void testEachFunction()
    {
        OutDbReader.install(READER);
        for (Analysis analysis : ANALYSES) {
            double[] expected = analysis.run(IN_DB, 0);
            assertThat(expected).as(analysis.name()).isNotEmpty();
            for (Map.Entry<String, Raster> input : ImmutableMap.of(" in-db", IN_DB, " out-db", OUT_DB).entrySet()) {
                check(analysis.name() + input.getKey(), analysis, input.getValue(), expected);
                MemoryBudget.setLimit(MemoryBudget.DEFAULT_BYTES);
            }
        }
    }

    private static void check(String name, Analysis analysis, Raster raster, double[] expected)
    {
        // The file's blocks are cached from here on, so that each run polls as often
        assertThat(Arrays.mismatch(analysis.run(raster, 0), expected)).as(name).isEqualTo(-1);
        AtomicInteger polls = new AtomicInteger();
        Cancellation.alsoWhen(() -> polls.incrementAndGet() < 0);
        analysis.run(raster, 0);
        assertThat(polls).as("polls of %s", name).hasValueGreaterThan(1);

        polls.set(polls.get() / 2);
        Cancellation.alsoWhen(() -> polls.getAndDecrement() <= 0);
        assertThatExceptionOfType(RasterException.class).as(name).isThrownBy(() -> analysis.run(raster, BUDGET)).matches(e -> e.kind() == CANCELLED, name);
        Cancellation.alsoWhen(() -> false);

        MemoryBudget.setLimit(BUDGET);
        if (analysis.grows()) {
            assertThatExceptionOfType(RasterException.class).as(name).isThrownBy(() -> analysis.run(raster, BUDGET)).matches(e -> e.kind() == OUT_OF_MEMORY, name);
        }
        else {
            assertThat(analysis.run(raster, BUDGET / 2)).as(name).isEqualTo(expected);
        }
        assertThat(MemoryBudget.reservedBytes()).as(name).isZero();
    }

    private static Analysis making(String name, UnaryOperator<Raster> function)
    {
        return new Analysis(name, true, raster -> {
            Raster result = function.apply(raster);
            return result.bands().stream()
                    .map(band -> band.source() instanceof ScriptPixels ? Limits.readWhole(result, band) : band.read(result.grid().window()))
                    .flatMapToDouble(pixels -> IntStream.range(0, pixels.size()).mapToDouble(pixels::value))
                    .toArray();
        });
    }

    private static Analysis mosaic(MosaicMethod method)
    {
        return making("A mosaic by " + method, raster -> {
            Mosaic mosaic = new Mosaic(method);
            for (int time = 0; time < 3; time++) {
                mosaic.add(BandEdits.select(raster, 1 + time % 2, 2 - time % 2), time);
            }
            return mosaic.result();
        });
    }

    private static Zone whole(Raster raster)
    {
        return new ZonePlacer().require(raster, Footprints.convexHull(raster.grid(), raster.crs()));
    }

    private static Zone circle(Raster raster)
    {
        return new ZonePlacer().require(raster, Footprints.convexHull(raster.grid(), raster.crs()).getCentroid().buffer(1));
    }

    private static List<Geometry> patches(Raster raster)
    {
        Raster part = raster.crop(new Window(0, 0, 20, GRID.height()));
        return Polygonizer.polygonize(part, part.band(1)).stream().<Geometry>map(Polygonizer.ValuedPolygon::polygon).toList();
    }
}
