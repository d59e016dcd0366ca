package io.trinoraster.connector.readers.vectors;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.outside.LoopbackServer;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterNodeConfig;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.outside.LoopbackServer.send;
import static io.trinoraster.connector.outside.LoopbackServer.sendRange;
import static org.assertj.core.api.Assertions.assertThat;

final class TestVectorsOnTheWeb
{
    private static final String WRITE =
            """
            import os, sys
            from osgeo import gdal
            os.chdir(sys.argv[1])
            feature = '{"type": "Feature", "properties": {"name": "farm"}, "geometry": {"type": "Point", "coordinates": [1, 2]}}'
            for ending, options in ('shp', []), ('gpkg', []), ('fgb', []), ('geojson', []), ('csv', ['GEOMETRY=AS_WKT']):
                gdal.VectorTranslate('a.' + ending, feature, layerCreationOptions=options)
            os.remove('a.prj')
            """;

    // As a public bucket answers
    @Test
    void testServerThatRefusesMissingFiles(@TempDir Path folder)
    {
        Prerequisites.runGdal(WRITE, folder);
        try (LoopbackServer server = new LoopbackServer()) {
            server.on("/", (request, exchange) -> {
                Path file = folder.resolve(request.target().substring(1));
                if (Files.exists(file)) {
                    sendRange(exchange, Files.readAllBytes(file));
                }
                else {
                    send(exchange, 403, "");
                }
            });
            OutsideFiles files = new OutsideFiles(new RasterNodeConfig().setExternalLocations(ImmutableList.of(server.root())), ImmutableMap.of(), ImmutableSet.of());
            for (String ending : List.of("shp", "gpkg", "fgb", "geojson", "csv")) {
                LayerSource source = new LayerFinder(files, Optional.empty(), Optional.empty(), Optional.empty()).find(server.root() + "/a." + ending);
                SourcePage page = new FeaturesPageSource(source, source.open(files, Optional.empty()), List.of(new ScanColumn("name", VARCHAR)), 4326, _ -> {}).getNextSourcePage();
                assertThat(VARCHAR.getObjectValue(page.getBlock(0), 0)).as(ending).isEqualTo("farm");
            }
        }
    }
}
