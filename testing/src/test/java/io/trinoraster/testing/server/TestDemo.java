package io.trinoraster.testing.server;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.demo.Demo;
import io.trinoraster.local.demo.GeneratedChips;
import io.trinoraster.local.demo.GeneratedSeason;
import io.trinoraster.local.demo.SeasonDemo;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import javax.imageio.ImageIO;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestDemo
{
    private final Sql sql = TestServer.shared().newSchema();
    private final Path folder = TestServer.shared().newFolder();
    private final Path picture = folder.resolve("demo.png");
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final Demo demo = new Demo(sql, new PrintStream(output, true, UTF_8));

    @Test
    void testGeneratedChips()
            throws IOException
    {
        GeneratedChips.write(sql, folder);
        demo.run(folder, picture);
        assertThat(output.toString(UTF_8)).contains("16 rows", "RS_Intersects", "  chip_0_0.tif\n", "CREATE TABLE vegetation");
        assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(512);
    }

    @Test
    void testOneFlatBandWithoutCrs()
            throws IOException
    {
        Files.write(folder.resolve("flat.TIF"), (byte[]) sql.value("SELECT RS_AsGeoTiff(RS_MakeEmptyRaster(1, 'B', 8, 4, 0, 4, 1))"));
        demo.run(folder, picture);
        assertThat(output.toString(UTF_8)).contains("  flat.TIF\n").doesNotContain("vegetation");
        assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(128);
    }

    @Test
    void testSeason()
    {
        GeneratedSeason.write(sql, folder);
        SeasonDemo.run(sql, new PrintStream(output, true, UTF_8), folder);
        Map<String, Integer> northEdges = ImmutableMap.of("Brook", 5_299_500, "Church", 5_298_800, "Long Acre", 5_297_700, "Mill", 5_299_100);
        int strip = 0;
        for (Map.Entry<String, Integer> field : northEdges.entrySet()) {
            double ripple = IntStream.range(0, 90).mapToDouble(row -> 0.04 * Math.sin((field.getValue() - 5 - 10 * row) / 170.0)).average().orElseThrow();
            assertThat(output.toString(UTF_8)).contains("  %s | %s\n".formatted(field.getKey(), Math.round(1000 * (0.23 + 0.17 * strip++ + ripple)) / 1000.0));
        }
    }

    @Test
    void testEmptyFolder()
    {
        assertThatThrownBy(() -> demo.run(folder, picture)).hasMessageContaining("holds no .tif or .tiff files");
    }
}
