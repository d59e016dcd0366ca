package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Resampling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

import static io.trinoraster.core.geotiff.Rasters.pick;
import static io.trinoraster.core.io.Scaling.APPLY;

final class TestGeoTiffFuzzing
{
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 6000);

    @Test
    void testOwnFiles()
    {
        List<byte[]> files = new ArrayList<>();
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Raster raster = Rasters.random(random, 24);
            Encoding encoding = Encoding.of(pick(random, "None", "Deflate", "LZW", "PackBits", "Zstd"), 1);
            files.add(seed % 2 == 0 ? GeoTiffWriter.write(raster, encoding) : GeoTiffWriter.writeCloudOptimized(raster, encoding, new Pyramid(16, Resampling.NEAREST, 1)));
        }
        Fuzzer.fuzz(files, ROUNDS, TestGeoTiffFuzzing::readAll);
    }

    @Test
    void testGdalFiles(@TempDir Path folder)
            throws IOException
    {
        GdalDump.runScript("geotiff/matrix.py", folder);
        List<byte[]> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.sorted().toList()) {
                if (Files.size(path) < 30_000) {
                    files.add(Files.readAllBytes(path));
                }
            }
        }
        Fuzzer.fuzz(files, ROUNDS, TestGeoTiffFuzzing::readAll);
    }

    private static void readAll(ByteSource source)
    {
        RasterFile file = GeoTiff.open(source);
        for (int overview = 0; overview <= file.overviewCount(); overview++) {
            Window all = file.grid(overview).window();
            file.read(overview, ImmutableList.of(0), new Window(all.width() - 1, all.height() - 1, 1, 1), APPLY);
        }
        GeoTiff.readRaster(source, APPLY);
    }
}
