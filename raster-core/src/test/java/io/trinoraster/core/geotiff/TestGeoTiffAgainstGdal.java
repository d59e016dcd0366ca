package io.trinoraster.core.geotiff;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.WorldFile;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.geotiff.PixelAssertions.assertSameSamples;
import static io.trinoraster.core.geotiff.PixelAssertions.assertSameValues;
import static io.trinoraster.core.io.Scaling.APPLY;
import static io.trinoraster.core.io.Scaling.KEEP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

final class TestGeoTiffAgainstGdal
{
    private static final Set<String> REFUSED = ImmutableSet.of("complex_int16.tif", "gcps_only.tif", "beyond_float64.tif", "cut_short.tif", "web_page.tif", "._one.tif");
    // They describe a print or repeat the pixels, and are not kept
    private static final Set<String> DROPPED_TAGS = ImmutableSet.of("TIFFTAG_XRESOLUTION", "TIFFTAG_YRESOLUTION", "TIFFTAG_RESOLUTIONUNIT", "TIFFTAG_MINSAMPLEVALUE", "TIFFTAG_MAXSAMPLEVALUE");

    @Test
    void testPublicFiles(@TempDir Path scratch)
            throws IOException
    {
        Path data = Prerequisites.sharedData();
        ImmutableList.Builder<Path> files = ImmutableList.builder();
        for (String folder : ImmutableList.of("formats", "scenes", "made")) {
            try (Stream<Path> paths = Files.walk(data.resolve(folder))) {
                files.addAll(paths.filter(path -> path.toString().matches("\\p{ASCII}*\\.(?i:tiff?)") && !REFUSED.contains(path.getFileName().toString())).sorted().collect(toImmutableList()));
            }
        }
        assertAllAgree(GdalDump.of(scratch, files.build()), 300);
    }

    @Test
    void testOptionMatrix(@TempDir Path scratch)
            throws IOException
    {
        GdalDump.runScript("geotiff/matrix.py", scratch);
        assertAllAgree(GdalDump.of(scratch, ImmutableList.of(scratch)), 300);
    }

    @Test
    void testPublicFilesThatAreRefused()
    {
        assertRefused("formats/complex_int16.tif", "complex samples");
        assertRefused("formats/gcps_only.tif", "control points");
        assertRefused("made/broken/beyond_float64.tif", "float64 cannot hold");
        assertRefused("made/broken/cut_short.tif", "cut short");
        assertRefused("made/broken/web_page.tif", "not a TIFF");
    }

    private static void assertRefused(String file, String reason)
    {
        Path path = Prerequisites.sharedData().resolve(file);
        assertThatThrownBy(() -> GeoTiff.readRaster(new ArraySource(file, Files.readAllBytes(path)), APPLY))
                .hasMessageContaining(file)
                .hasMessageContaining(reason);
    }

    private static void assertAllAgree(List<GdalDump> dumps, int leastCount)
    {
        assertThat(dumps.size()).isGreaterThan(leastCount);
        assertAll(dumps.stream().map(dump -> () -> assertAgrees(dump)));
    }

    private static void assertAgrees(GdalDump expected)
            throws IOException
    {
        String name = expected.path().getFileName().toString();
        ByteSource source = new ArraySource(name, Files.readAllBytes(expected.path()));
        RasterFile file = GeoTiff.open(source);
        Path worldFile = expected.path().resolveSibling(name.replaceFirst("\\.[^.]*$", ".tfw"));
        Grid grid = file.grid(0);
        if (Files.exists(worldFile)) {
            grid = WorldFile.parse(name, Files.readString(worldFile)).grid(grid.width(), grid.height());
        }
        assertThat(grid).as(name).usingRecursiveComparison().withEqualsForType((left, right) -> left.doubleValue() == right.doubleValue(), Double.class).isEqualTo(expected.grid());
        assertThat(file.pixelType(KEEP)).as(name).isEqualTo(expected.type());
        assertThat(file.bands(KEEP)).as(name).isEqualTo(expected.bands());
        assertThat(Maps.transformValues(file.tags(), String::strip)).as(name)
                .isEqualTo(Maps.transformValues(Maps.filterKeys(expected.tags(), tag -> !DROPPED_TAGS.contains(tag)), String::strip));
        assertThat(file.overviewCount()).as(name).isEqualTo(expected.levels().size() - 1);

        List<Integer> bands = ContiguousSet.closedOpen(0, expected.bands().size()).asList();
        Random random = new Random(name.hashCode());
        for (int overview = 0; overview < expected.levels().size(); overview++) {
            GdalDump.Level level = expected.levels().get(overview);
            assertThat(file.grid(overview).window()).as(name).isEqualTo(new Window(0, 0, level.width(), level.height()));
            for (GdalDump.Part part : level.parts()) {
                String what = "%s, overview %s, %s".formatted(name, overview, part.window());
                List<Pixels> actual = file.read(overview, bands, part.window(), KEEP);
                for (int band : bands) {
                    assertSameSamples(what + ", band " + band, actual.get(band), part.band(band));
                }

                int band = random.nextInt(bands.size());
                Window window = randomWindow(random, part.window());
                Pixels inner = file.read(overview, ImmutableList.of(band), window.shift(part.window().x(), part.window().y()), APPLY).getFirst();
                assertSameValues(what + ", part " + window, inner, scaled(actual.get(band).read(window), expected.bands().get(band).scale(), expected.bands().get(band).offset()));
            }
        }
    }

    private static Window randomWindow(Random random, Window outer)
    {
        int x = random.nextInt(outer.width());
        int y = random.nextInt(outer.height());
        return new Window(x, y, 1 + random.nextInt(Math.min(100, outer.width() - x)), 1 + random.nextInt(Math.min(100, outer.height() - y)));
    }

    private static Pixels scaled(Pixels pixels, double scale, double offset)
    {
        if (scale == 1 && offset == 0) {
            return pixels;
        }
        Pixels result = Pixels.allocate(PixelType.FLOAT64, pixels.width(), pixels.height());
        for (int i = 0; i < pixels.size(); i++) {
            result.fill(i, 1, pixels.value(i) * scale + offset);
        }
        return result;
    }
}
