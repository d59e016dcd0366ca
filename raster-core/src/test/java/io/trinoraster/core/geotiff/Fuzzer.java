package io.trinoraster.core.geotiff;

import com.sun.management.ThreadMXBean;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.model.RasterException;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

import static io.trinoraster.core.geotiff.Rasters.pick;
import static io.trinoraster.core.geotiff.Rasters.withValueLimit;
import static io.trinoraster.core.model.RasterException.Kind.INVALID;
import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static java.lang.Math.min;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Feeds a reader seeded mutations of good files. Each must be read or refused by name, within a cap on all that it allocates.
 */
public final class Fuzzer
{
    private static final long VALUE_LIMIT = 1 << 20;
    // An LZMA block may ask for a dictionary of 64 MB
    private static final long ALLOCATION_CAP = 96L << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private Fuzzer() {}

    public static void fuzz(List<byte[]> files, int rounds, Consumer<ByteSource> reader)
    {
        // What is loaded once must not count against a round
        files.forEach(file -> reader.accept(new ArraySource("good", file)));
        withValueLimit(VALUE_LIMIT, () -> {
            int refused = 0;
            for (int seed = 0; seed < rounds; seed++) {
                refused += isRefused(new ArraySource("mutation " + seed, mutate(files.get(seed % files.size()), new Random(seed))), reader) ? 1 : 0;
            }
            assertThat(refused).as("refused files").isStrictlyBetween(rounds / 20, rounds - rounds / 20);
        });
    }

    private static boolean isRefused(ByteSource source, Consumer<ByteSource> reader)
    {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        boolean refused = false;
        try {
            reader.accept(source);
        }
        catch (RasterException e) {
            assertThat(e.kind()).as(source.name()).isIn(INVALID, TOO_LARGE);
            assertThat(e).hasMessageContaining(source.name());
            refused = true;
        }
        catch (RuntimeException e) {
            throw new AssertionError(source.name(), e);
        }
        assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).as("bytes allocated for %s", source.name()).isLessThan(ALLOCATION_CAP);
        return refused;
    }

    private static byte[] mutate(byte[] file, Random random)
    {
        byte[] bytes = Arrays.copyOf(file, random.nextInt(20) == 0 ? 1 + random.nextInt(file.length) : file.length);
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            // Headers are at the start, or else at the end
            int distance = random.nextInt(min(bytes.length, pick(random, 300, 700, bytes.length)));
            int position = random.nextInt(5) == 0 ? bytes.length - 1 - distance : distance;
            int value = pick(random, 0, 1, 0x7F, 0x80, 0xFF, random.nextInt(), random.nextInt(16), bytes[position] ^ 1 << random.nextInt(Byte.SIZE));
            Arrays.fill(bytes, position, min(bytes.length, position + pick(random, 1, 1, 1, 2, 4, 8)), (byte) value);
        }
        return bytes;
    }
}
