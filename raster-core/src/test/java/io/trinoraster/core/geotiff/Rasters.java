package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Rasters for the tests of file formats.
 */
public final class Rasters
{
    private Rasters() {}

    /**
     * NaN makes a pixel invalid.
     */
    public static Pixels pixels(PixelType type, int width, double... values)
    {
        Pixels pixels = Pixels.allocate(type, width, values.length / width);
        pixels.writeValues(0, values.length, values, 0);
        return pixels;
    }

    /**
     * North-up, with pixels of 1 x 1 from (0, 0).
     */
    public static Raster of(Pixels... bands)
    {
        Grid grid = new Grid(bands[0].width(), bands[0].height(), 0, 0, 1, -1, 0, 0);
        return new Raster(grid, Crs.NONE, bands[0].type(), Stream.of(bands).map(Band::of).collect(toImmutableList()), ImmutableMap.of());
    }

    public static double[] values(Raster raster, int band)
    {
        Pixels pixels = Limits.readWhole(raster, raster.band(band));
        return IntStream.range(0, pixels.size()).mapToDouble(pixels::value).toArray();
    }

    public static void withValueLimit(long bytes, Runnable body)
    {
        long before = Limits.maxValueBytes();
        Limits.setMaxValueBytes(bytes);
        try {
            body.run();
        }
        finally {
            Limits.setMaxValueBytes(before);
        }
    }

    /**
     * Of any type, grid and number of bands, with nodata values and masks that the bands may or may not share.
     */
    static Raster random(Random random, int largestSide)
    {
        PixelType type = pick(random, PixelType.values());
        int width = 1 + random.nextInt(largestSide);
        int height = 1 + random.nextInt(largestSide);
        Grid grid = pick(
                random,
                new Grid(width, height, 500_000.1, 4_000_000.3, 0.3, -0.7, 0, 0),
                new Grid(width, height, 500_000, 4_000_000, 10, 10, 0, 0),
                new Grid(width, height, 500_000, 4_000_000, 8, -9, 3, 2),
                Grid.unreferenced(width, height));
        boolean sharedNoData = random.nextInt(3) > 0;
        int masking = random.nextInt(3);
        OptionalDouble noData = randomNoData(random, type);
        long maskSeed = random.nextLong();
        List<Band> bands = new ArrayList<>();
        for (int count = pick(random, 1, 1, 2, 3, 4, 6); bands.size() < count; ) {
            BandInfo info = new BandInfo(
                    sharedNoData ? noData : randomNoData(random, type),
                    pick(random, 1.0, 1.0, 0.0001),
                    pick(random, 0.0, 0.0, -0.1),
                    pick(random, Optional.empty(), Optional.of("red </Item> &amp; \"\u00e9\u4e16\"")),
                    pick(random, Optional.empty(), Optional.of("W/m\u00b2")),
                    ImmutableList.of());
            Pixels pixels = Pixels.allocate(type, width, height);
            for (int start = 0; start < pixels.size(); ) {
                int length = Math.min(pixels.size() - start, pick(random, 1, 1, 1, 2, 3, 300));
                pixels.fill(start, length, random.nextInt(10) == 0 ? info.noData().stream().filter(type::holds).findAny().orElse(1) : random.nextGaussian(100, 60) * type.bytes());
                start += length;
            }
            Random holes = new Random(masking == 1 ? maskSeed : random.nextLong());
            for (int i = 0; i < pixels.size() && masking > 0; i++) {
                pixels.writableMask()[i] = holes.nextInt(4) > 0;
            }
            bands.add(new Band(info, pixels));
        }
        return new Raster(
                grid,
                pick(random, Crs.NONE, Crs.ofSrid(32633), Crs.ofSrid(2263), Crs.WGS84),
                type,
                bands,
                ImmutableMap.of("TIFFTAG_DATETIME", "2024:05:01 10:00:00", "a \"name\"", "<a> &lt; b\nc", "AREA_OR_POINT", pick(random, "Area", "Point")));
    }

    private static OptionalDouble randomNoData(Random random, PixelType type)
    {
        return pick(random, OptionalDouble.empty(), OptionalDouble.of(0), OptionalDouble.of(type.minimum()), OptionalDouble.of(type.isInteger() ? type.maximum() : Double.NaN));
    }

    @SafeVarargs
    static <T> T pick(Random random, T... choices)
    {
        return choices[random.nextInt(choices.length)];
    }
}
