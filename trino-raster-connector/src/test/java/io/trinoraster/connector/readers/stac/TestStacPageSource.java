package io.trinoraster.connector.readers.stac;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.LoopbackServer;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterNodeConfig;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.core.grids.KeyRanges;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.outdb.OutDbReader;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static io.trinoraster.connector.outside.LoopbackServer.send;
import static io.trinoraster.connector.outside.LoopbackServer.sendRange;
import static io.trinoraster.functions.RasterType.RASTER;
import static org.assertj.core.api.Assertions.assertThat;

// It installs the node's reader
@Isolated
final class TestStacPageSource
{
    private static final String WRITE =
            """
            import sys
            from osgeo import gdal
            file = gdal.GetDriverByName('GTiff').Create(sys.argv[1] + '/a.tif', 1, 1, 1, gdal.GDT_UInt16)
            file.SetGeoTransform([500000, 10, 0, 20, 0, -10])
            file.SetProjection('EPSG:32633')
            file.GetRasterBand(1).Fill(10)
            file.GetRasterBand(1).SetScale(0.5)
            file.GetRasterBand(1).SetOffset(-1)
            file = None
            """;
    private static final String ITEM =
            """
            {"type": "Feature", "id": "a", "properties": {"proj:epsg": 32633, "proj:shape": [1, 1], "proj:transform": [10, 0, 500000, 0, -10, 20]},
             "assets": {"red": {"href": "a.tif", "raster:bands": [{"data_type": "uint16"}]}}}
            """;

    @Test
    void testScaleOfRemoteFileThatTheItemLeavesOut(@TempDir Path folder)
    {
        Prerequisites.runGdal(WRITE, folder);
        OutDbReader before = OutDbReader.current();
        try (LoopbackServer server = new LoopbackServer()) {
            server.on("/item.json", (_, exchange) -> send(exchange, 200, ITEM));
            server.on("/a.tif", (_, exchange) -> sendRange(exchange, Files.readAllBytes(folder.resolve("a.tif"))));
            OutsideFiles files = new OutsideFiles(new RasterNodeConfig().setExternalLocations(ImmutableList.of(server.root())), ImmutableMap.of(), ImmutableSet.of());
            OutDbReader.install(new OutDbReader(files, new FileCache(0), 1024));
            try (CatalogWalk walk = new CatalogWalk(files, Address.ofLocation(server.root() + "/item.json"), ItemFilter.ALL)) {
                StacOptions options = new StacOptions(OptionalInt.empty(), Optional.empty(), Scaling.APPLY, false);
                SourcePage page = null;
                StacPageSource pages = new StacPageSource(files, new StacSplit(ImmutableList.copyOf(walk), 0, 1), options, ItemFilter.ALL, List.of(new ScanColumn("rast", RASTER)), () -> KeyRanges.ALL);
                while (page == null) {
                    page = pages.getNextSourcePage();
                }
                Raster raster = RASTER.getObject(page.getBlock(0), 0);
                double[] value = new double[1];
                raster.band(1).read(raster.grid().window()).readValues(0, 1, value, 0);
                assertThat(value).containsExactly(10 * 0.5 - 1);
            }
        }
        finally {
            OutDbReader.install(before);
        }
    }
}
