package io.trinoraster.testing.files;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.nio.file.Path;

import static io.trinoraster.testing.files.PatternTiff.Encoding.DEFLATE;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("long")
final class TestHugeFile
{
    @Test
    void testMoreThanFourGigabytesUnderTwoOfHeap()
    {
        // 4.5 GB of pixels, at offsets past 4 GB
        PatternTiff tiff = PatternTiff.tiled(47_616, 512, DEFLATE);
        try (TestServer server = TestServer.start(setup -> setup.heap("2g")); Sql sql = server.newSchema()) {
            Path file = tiff.write(server.newFolder().resolve("huge.tif"), 1L << 32);
            assertThat(sql.update("CREATE TABLE tiles AS SELECT x, y, rast FROM TABLE(system.read_rasters(location => %s, tile_size => 512))".formatted(Sql.literal(file.toString())))).isEqualTo(93 * 93);
            assertThat(sql.onlyRow("SELECT count(RS_BandPath(rast)), sum(RS_SummaryStats(rast, 'sum')) FROM tiles")).containsExactly(0L, tiff.sum());
            assertThat(sql.number("SELECT RS_Value(rast, 512, 512, 1) FROM tiles WHERE x = 92 AND y = 92")).isEqualTo(tiff.value(47_615, 47_615));
        }
    }
}
