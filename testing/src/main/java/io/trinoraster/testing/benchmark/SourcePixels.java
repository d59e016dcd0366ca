package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.geotiff.GeoTiff;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.testing.benchmark.Inputs.BANDS;
import static io.trinoraster.testing.benchmark.Inputs.CHIP_SIDE;
import static java.lang.Math.min;
import static java.lang.Math.sin;

/**
 * The chips from which the benchmark makes as many different ones as it needs.
 */
record SourcePixels(List<List<Pixels>> chips)
{
    private static final int GENERATED_CHIPS = 200;
    private static final int LAST = CHIP_SIDE - 1;

    static SourcePixels load(Optional<Path> folder)
            throws IOException
    {
        if (folder.isEmpty()) {
            return new SourcePixels(IntStream.range(0, GENERATED_CHIPS).mapToObj(SourcePixels::generate).toList());
        }
        ImmutableList.Builder<List<Pixels>> chips = ImmutableList.builder();
        try (Stream<Path> files = Files.walk(folder.get())) {
            for (Path file : files.filter(path -> path.toString().endsWith(".tif")).sorted().toList()) {
                byte[] bytes = Files.readAllBytes(file);
                Raster chip = GeoTiff.readRaster(new ArraySource(file.toString(), bytes, 0, bytes.length), Scaling.KEEP);
                checkArgument(
                        chip.grid().width() == CHIP_SIDE && chip.grid().height() == CHIP_SIDE && chip.bands().size() == BANDS && chip.pixelType() == PixelType.UINT16,
                        "%s is not a chip of 64 x 64 pixels with 13 uint16 bands",
                        file);
                chips.add(chip.bands().stream().map(band -> Limits.readWhole(chip, band)).toList());
            }
        }
        checkArgument(!chips.build().isEmpty(), "%s has no .tif file", folder.get());
        return new SourcePixels(chips.build());
    }

    /**
     * Tells these pixels from those of another folder.
     */
    String fingerprint()
    {
        return "%08x".formatted(Arrays.deepHashCode(chips.stream().flatMap(List::stream).map(Pixels::samples).toArray()));
    }

    /**
     * A band of a source chip, turned or mirrored, with 1 or 2 added to each pixel at random: no two are alike, and none has a 0.
     */
    Pixels vary(int number, int band)
    {
        short[] source = (short[]) chips.get(number % chips.size()).get(band).samples();
        int turn = number / chips.size();
        SplittableRandom random = new SplittableRandom((long) number * BANDS + band);
        short[] samples = new short[source.length];
        for (int i = 0; i < samples.length; i++) {
            int x = (i % CHIP_SIDE) ^ ((turn & 1) * LAST);
            int y = (i / CHIP_SIDE) ^ ((turn >> 1 & 1) * LAST);
            int sample = source[(turn & 4) == 0 ? y * CHIP_SIDE + x : x * CHIP_SIDE + y] & 0xFFFF;
            samples[i] = (short) min(0xFFFF, sample + 1 + random.nextInt(2));
        }
        return Pixels.wrap(PixelType.UINT16, CHIP_SIDE, CHIP_SIDE, samples, null);
    }

    private static List<Pixels> generate(int seed)
    {
        SplittableRandom random = new SplittableRandom(seed);
        return IntStream.range(0, BANDS).mapToObj(band -> {
            Pixels pixels = Pixels.allocate(PixelType.UINT16, CHIP_SIDE, CHIP_SIDE);
            double level = random.nextDouble(700, 1000 + 200 * band);
            double wavelength = random.nextDouble(3, 12);
            for (int i = 0; i < pixels.size(); i++) {
                int y = i / CHIP_SIDE;
                pixels.fill(i, 1, level + 400 * sin(i % CHIP_SIDE / wavelength) * sin(y / wavelength + seed) + random.nextDouble(30));
            }
            return pixels;
        }).toList();
    }
}
