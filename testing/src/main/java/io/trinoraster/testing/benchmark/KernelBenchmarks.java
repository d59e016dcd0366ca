package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.trinoraster.core.algebra.MapAlgebra;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.statistics.Summaries;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.PixelType.UINT16;
import static io.trinoraster.testing.benchmark.Inputs.BANDS;
import static io.trinoraster.testing.benchmark.Inputs.CHIP_SIDE;
import static java.util.concurrent.TimeUnit.MICROSECONDS;

/**
 * The time of each kernel for one block of 64 x 64 pixels, beside the limit that it is held against.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
public class KernelBenchmarks
{
    private static final int PIXELS = CHIP_SIDE * CHIP_SIDE;
    private static final Grid GRID = Grid.unreferenced(CHIP_SIDE, CHIP_SIDE);

    @Param("")
    public String folder;

    private final List<Raster> chips = new ArrayList<>();
    private final List<Pixels> blocks = new ArrayList<>();
    private final List<EncodedPixels> encodedBlocks = new ArrayList<>();
    private final List<byte[]> filteredBlocks = new ArrayList<>();
    private final List<byte[]> zstandardFrames = new ArrayList<>();
    private final byte[] buffer = new byte[4 * PIXELS];
    private int turn;

    static void run(Optional<Path> chips)
            throws RunnerException
    {
        new Runner(new OptionsBuilder()
                .include(KernelBenchmarks.class.getName())
                .param("folder", chips.map(Path::toString).orElse(""))
                .warmupIterations(3)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(4)
                .measurementTime(TimeValue.seconds(1))
                .shouldFailOnError(true)
                .build())
                .run();
    }

    @Setup
    public void setUp()
            throws IOException
    {
        for (List<Pixels> bands : SourcePixels.load(Optional.of(folder).filter(name -> !name.isEmpty()).map(Path::of)).chips()) {
            Raster chip = new Raster(GRID, Crs.NONE, UINT16, bands.stream().map(Band::of).toList(), ImmutableMap.of());
            chips.add(chip);
            blocks.addAll(bands);
            for (Band band : chip.bands()) {
                encodedBlocks.add(BandCodec.encode(chip, band));
                filteredBlocks.add(deltaPlanes((short[]) Limits.readWhole(chip, band).samples()));
                zstandardFrames.add(Arrays.copyOf(buffer, compress(filteredBlocks.getLast())));
            }
        }
        double raw = blocks.size() * PIXELS * 2.0;
        System.out.printf(
                "Share of the raw size: ours %.3f, Zstandard after a delta filter %.3f%n",
                encodedBlocks.stream().mapToInt(EncodedPixels::length).sum() / raw,
                zstandardFrames.stream().mapToInt(frame -> frame.length).sum() / raw);
    }

    @Benchmark
    public Object decode()
    {
        return next(encodedBlocks).read(GRID.window());
    }

    @Benchmark
    public int decodeZstandardAlone()
    {
        byte[] frame = next(zstandardFrames);
        return ZstdDecompressor.create().decompress(frame, 0, frame.length, buffer, 0, buffer.length);
    }

    @Benchmark
    public Object encode()
    {
        Raster chip = next(chips);
        return BandCodec.encode(chip, chip.bands().get(turn % BANDS));
    }

    @Benchmark
    public int encodeZstandardAlone()
    {
        return compress(next(filteredBlocks));
    }

    @Benchmark
    public Object ndvi()
    {
        return MapAlgebra.run(ImmutableList.of(next(chips)), FLOAT64, "out = (rast[7] - rast[3]) / (rast[7] + rast[3]);", OptionalDouble.empty(), 1);
    }

    @Benchmark
    public Object ndviPlainLoop()
    {
        Raster chip = next(chips);
        short[] red = (short[]) Limits.readWhole(chip, chip.band(4)).samples();
        short[] infrared = (short[]) Limits.readWhole(chip, chip.band(8)).samples();
        double[] result = new double[PIXELS];
        for (int i = 0; i < PIXELS; i++) {
            result[i] = (double) ((infrared[i] & 0xFFFF) - (red[i] & 0xFFFF)) / ((infrared[i] & 0xFFFF) + (red[i] & 0xFFFF));
        }
        return result;
    }

    @Benchmark
    public Object statistics()
    {
        return Summaries.of(next(blocks), 0, PIXELS);
    }

    @Benchmark
    public long statisticsPlainSum()
    {
        long sum = 0;
        for (short sample : (short[]) next(blocks).samples()) {
            sum += sample & 0xFFFF;
        }
        return sum;
    }

    private <T> T next(List<T> items)
    {
        turn = (turn + 1) % blocks.size();
        return items.get(turn % items.size());
    }

    private int compress(byte[] bytes)
    {
        return ZstdCompressor.create().compress(bytes, 0, bytes.length, buffer, 0, buffer.length);
    }

    private static byte[] deltaPlanes(short[] samples)
    {
        byte[] planes = new byte[2 * PIXELS];
        for (int i = 0; i < PIXELS; i++) {
            short difference = (short) (samples[i] - (i == 0 ? 0 : samples[i - 1]));
            int zigzag = difference << 1 ^ difference >> 15;
            planes[i] = (byte) zigzag;
            planes[PIXELS + i] = (byte) (zigzag >> Byte.SIZE);
        }
        return planes;
    }
}
