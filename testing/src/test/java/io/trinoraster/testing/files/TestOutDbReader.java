package io.trinoraster.testing.files;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.FileTiles;
import io.trinoraster.core.outdb.OutDbReader;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.tiles.Tiling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.trinoraster.testing.files.PatternTiff.Encoding.DEFLATE;
import static io.trinoraster.testing.files.PatternTiff.Encoding.RAW;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static org.assertj.core.api.Assertions.assertThat;

final class TestOutDbReader
{
    private static final int READ_AHEAD = 4096;

    @TempDir
    private Path folder;
    private final List<Integer> requestSizes = new ArrayList<>();

    @Test
    void testRandomWindowsUnderAnyCacheSize()
    {
        Random random = new Random(1);
        for (int round = 0; round < 24; round++) {
            int width = 100 + random.nextInt(200);
            PatternTiff tiff = new PatternTiff(width, 192, round % 3 == 0 ? width : 16 << random.nextInt(3), 16 << random.nextInt(3), round, 0, round % 2 == 0 ? RAW : DEFLATE);
            long cacheBytes = (long) random.nextInt(3) * 40_000;
            FileCache cache = new FileCache(cacheBytes);
            RasterFile file = open(tiff, cache);
            for (int read = 0; read < 20; read++) {
                int x = random.nextInt(width);
                int y = random.nextInt(tiff.height());
                Window window = new Window(x, y, 1 + random.nextInt(width - x), 1 + random.nextInt(tiff.height() - y));
                assertHolds(file.read(0, 0, window, Scaling.APPLY), tiff, window);
                assertThat(cache.bytes()).isBetween(0L, cacheBytes);
            }
        }
    }

    @Test
    void testAnyRunOfTilesHoldsItsPixels()
    {
        Random random = new Random(2);
        for (int round = 0; round < 20; round++) {
            PatternTiff tiff = new PatternTiff(200, 96, round % 2 == 0 ? 200 : 64, 16, 0, 0, DEFLATE);
            RasterFile file = open(tiff, new FileCache(0));
            int side = 5 + random.nextInt(70);
            Tiling tiling = Tiling.of(file.grid(0), side, side);
            long first = random.nextLong(tiling.count());
            long end = first + 1 + random.nextLong(tiling.count() - first);
            List<Tile> tiles = ImmutableList.copyOf(FileTiles.pixels(file, Scaling.APPLY, tiling, first, end));
            assertThat(tiles).extracting(tile -> (long) tile.y() * ceilDiv(200, side) + tile.x()).isEqualTo(LongStream.range(first, end).boxed().toList());
            for (Tile tile : tiles) {
                Window window = new Window(tile.x() * side, tile.y() * side, min(side, 200 - tile.x() * side), min(side, 96 - tile.y() * side));
                assertThat(tile.raster().grid()).isEqualTo(new Grid(window.width(), window.height(), window.x(), 96 - window.y(), 1, -1, 0, 0));
                assertHolds(Limits.readWhole(tile.raster(), tile.raster().band(1)), tiff, window);
            }
        }
    }

    @Test
    void testNeighbouringBlocksShareARequest()
    {
        int blockBytes = 64 * 64 * Short.BYTES;
        FileCache cache = new FileCache(1 << 20);
        RasterFile file = open(PatternTiff.tiled(512, 64, RAW), cache);
        requestSizes.clear();

        Window threeByTwoBlocks = new Window(70, 70, 150, 100);
        file.read(0, 0, threeByTwoBlocks, Scaling.APPLY);
        assertThat(requestSizes).containsExactly(3 * blockBytes, 3 * blockBytes);

        file.read(0, 0, threeByTwoBlocks, Scaling.APPLY);
        assertThat(requestSizes).hasSize(2);
        assertThat(List.of(cache.blocks().hits(), cache.blocks().misses())).containsExactly(6L, 6L);
    }

    @Test
    void testReadAheadServesTheNextBlocks()
    {
        RasterFile file = open(PatternTiff.tiled(256, 16, RAW), new FileCache(1 << 20));
        requestSizes.clear();
        for (int block = 0; block < READ_AHEAD / (16 * 16 * Short.BYTES); block++) {
            file.read(0, 0, new Window(block * 16, 128, 1, 1), Scaling.APPLY);
        }
        assertThat(requestSizes).containsExactly(READ_AHEAD);
    }

    private static void assertHolds(Pixels pixels, PatternTiff tiff, Window window)
    {
        double[] actual = new double[pixels.size()];
        pixels.readValues(0, actual.length, actual, 0);
        double[] expected = IntStream.range(0, (int) window.size()).mapToDouble(index -> tiff.value(window.x() + index % window.width(), window.y() + index / window.width())).toArray();
        assertThat(Arrays.mismatch(actual, expected)).as("first wrong pixel in %s of %s", window, tiff).isEqualTo(-1);
    }

    private RasterFile open(PatternTiff tiff, FileCache cache)
    {
        try {
            OutsideFile file = new RecordedFile(Files.readAllBytes(tiff.write(folder.resolve("pattern.tif"))), requestSizes);
            return new OutDbReader(_ -> Optional.empty(), cache, READ_AHEAD).open(file);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class RecordedFile
            implements OutsideFile
    {
        private final byte[] bytes;
        private final List<Integer> requestSizes;

        private RecordedFile(byte[] bytes, List<Integer> requestSizes)
        {
            this.bytes = bytes;
            this.requestSizes = requestSizes;
        }

        @Override
        public String name()
        {
            return "pattern.tif";
        }

        @Override
        public String version()
        {
            return "1";
        }

        @Override
        public long length()
        {
            return bytes.length;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length)
        {
            requestSizes.add(length);
            System.arraycopy(bytes, toIntExact(position), target, offset, length);
        }
    }
}
