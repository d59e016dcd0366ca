package io.trinoraster.connector.node;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.airlift.log.Logger;
import io.trinoraster.core.algebra.MapAlgebra;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.definition.Epsg;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.GeoTiff;
import io.trinoraster.core.geotiff.GeoTiffWriter;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.lookup.PixelLookup;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.statistics.Summaries;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;
import io.trinoraster.core.zones.InvalidPixels;
import io.trinoraster.core.zones.SelectionRule;
import io.trinoraster.core.zones.ZonalStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import org.locationtech.jts.geom.Geometry;

import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.UINT16;
import static java.lang.Math.sin;

/**
 * Runs the hot paths on small generated rasters when a node starts, so that the JIT compiles them before a query needs them.
 * Until then, code that uses the Vector API is tens of times slower. It runs outside the memory budget, so no query waits for it.
 */
final class WarmUp
{
    private static final Logger log = Logger.get(WarmUp.class);
    private static final int ROUNDS = 400;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);
    // Files and warps take longer than the rest, and reach the JIT's thresholds in fewer rounds
    private static final int ROUNDS_PER_LONG_STEP = 4;
    private static final int PIXEL_METRES = 20;

    private final Random random = new Random(0);
    // The JIT leaves out the branches that it has not seen: whole and partial blocks, rough and smooth values, with and without nodata
    private final List<Raster> samples = ImmutableList.of(sample(64, 64, OptionalDouble.empty()), sample(128, 72, OptionalDouble.of(0)), sample(75, 64, OptionalDouble.of(0)));

    static void start()
    {
        Thread.ofPlatform().name("raster-warm-up").daemon().start(() -> {
            Epsg.load();
            try {
                new WarmUp().run();
            }
            catch (RasterException e) {
                // Such as under a very low raster.max-value-size
                log.info("Left the raster functions cold: %s", e.getMessage());
            }
        });
    }

    private void run()
    {
        Stopwatch stopwatch = Stopwatch.createStarted();
        int round = 0;
        while (round < ROUNDS && stopwatch.elapsed().compareTo(TIME_LIMIT) < 0) {
            runRound(round++);
        }
        log.info("Warmed up the raster functions with %s rounds in %s", round, stopwatch);
    }

    void runRound(int round)
    {
        Raster sample = samples.get(round % samples.size());
        Raster stored = sample.withBands(UINT16, sample.bands().stream().map(band -> new Band(band.info(), BandCodec.encode(sample, band))).collect(toImmutableList()));
        summarize(stored);
        summarize(MapAlgebra.run(ImmutableList.of(stored), FLOAT64, "out = (rast[1] - 2 * rast[0]) / (rast[1] + 1);", OptionalDouble.empty(), 1));
        summarize(MapAlgebra.run(ImmutableList.of(stored), FLOAT32, "out = con(rast[0] > 2000, rast[1] * 0.0001, null);", OptionalDouble.of(-1), 1));
        readPlaces(stored);
        if (round % ROUNDS_PER_LONG_STEP == 0) {
            GeoTiff.readRaster(new ArraySource("warm-up", GeoTiffWriter.write(stored, random.nextBoolean() ? Encoding.NONE : Encoding.of("Deflate", 0.5))), Scaling.APPLY);
            summarize(Warp.toCrs(stored, Crs.ofSrid(random.nextBoolean() ? 3857 : 4326), random.nextBoolean() ? Resampling.BILINEAR : Resampling.NEAREST));
        }
    }

    private static void summarize(Raster raster)
    {
        for (Band band : raster.bands()) {
            Summaries.of(band, raster.grid().window());
            Summaries.totalOf(band, raster.grid().window());
        }
    }

    private void readPlaces(Raster raster)
    {
        Grid grid = raster.grid();
        Footprints.bounds(grid, raster.crs());
        Geometry zone = Footprints.convexHull(grid, raster.crs()).getCentroid().buffer(PIXEL_METRES * random.nextDouble(5, 40), 3);
        zone.setSRID(raster.crs().srid());
        ZonalStatistics.countValues(UINT16, raster.bands(), new ZonePlacer().require(raster, zone), SelectionRule.CENTER, InvalidPixels.SKIPPED).forEach(ZonalStatistics::of);
        raster.bands().forEach(band -> PixelLookup.value(grid, band, random.nextDouble(grid.width()), random.nextDouble(grid.height())));
    }

    private Raster sample(int width, int height, OptionalDouble noData)
    {
        Grid grid = new Grid(width, height, 600_000, 4_000_000, PIXEL_METRES, -PIXEL_METRES, 0, 0);
        return new Raster(grid, Crs.ofSrid(32630), UINT16, ImmutableList.of(band(grid, noData, 400), band(grid, noData, 2)), ImmutableMap.of());
    }

    private Band band(Grid grid, OptionalDouble noData, int roughness)
    {
        Pixels pixels = Pixels.allocate(UINT16, grid.width(), grid.height(), noData);
        for (int index = 0; index < pixels.size(); index++) {
            pixels.fill(index, 1, 2000 + 900 * sin(index % grid.width() / 9.0 + index / grid.width() / 13.0) + random.nextInt(roughness));
        }
        if (noData.isPresent()) {
            pixels.invalidate(0, grid.width() / 2);
        }
        return Band.of(pixels);
    }
}
