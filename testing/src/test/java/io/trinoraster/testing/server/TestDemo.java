package io.trinoraster.testing.server;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.demo.Demo;
import io.trinoraster.local.demo.GeneratedChips;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import javax.imageio.ImageIO;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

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
        assertThat(output.toString(UTF_8)).contains("16 rows", "RS_Intersects", "  chip_0_0.tif\n", "CREATE TABLE ndvi");
        assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(512);
    }

    @Test
    void testOneFlatBandWithoutCrs()
            throws IOException
    {
        Files.write(folder.resolve("flat.TIF"), (byte[]) sql.value("SELECT RS_AsGeoTiff(RS_MakeEmptyRaster(1, 'B', 8, 4, 0, 4, 1))"));
        demo.run(folder, picture);
        assertThat(output.toString(UTF_8)).contains("  flat.TIF\n").doesNotContain("ndvi");
        assertThat(ImageIO.read(picture.toFile()).getWidth()).isEqualTo(128);
    }

    @Test
    void testEmptyFolder()
    {
        assertThatThrownBy(() -> demo.run(folder, picture)).hasMessageContaining("holds no .tif or .tiff files");
    }
}
