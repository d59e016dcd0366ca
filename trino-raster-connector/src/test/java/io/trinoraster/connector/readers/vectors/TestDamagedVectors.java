package io.trinoraster.connector.readers.vectors;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.trino.spi.TrinoException;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.connector.vectors.LayerCrs;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Whatever happens to a file's bytes, reading it ends soon, with rows or with an error that names it.
 */
final class TestDamagedVectors
{
    private static final String WRITE =
            """
            import os, sys
            from osgeo import gdal
            gdal.UseExceptions()
            gdal.SetConfigOption('OGR_SQLITE_PRAGMA', 'page_size=512,synchronous=OFF')
            os.chdir(sys.argv[1])
            ring = [[x, x % 2 + 1] for x in range(40)] + [[0, -5], [0, 1]]
            feature = str({'type': 'Feature', 'properties': {'name': 'a', 'n': 1, 'share': 0.5},
                           'geometry': {'type': 'MultiPolygon', 'coordinates': [[ring], [[[50, 0], [60, 0], [60, 9], [50, 0]]]]}}).replace("'", '"')
            with open('sample.geojson', 'w') as file:
                file.write('{"type": "FeatureCollection", "features": [%s]}' % ', '.join([feature] * 3))
            for ending, options in ('shp', []), ('fgb', []), ('gpkg', ['SPATIAL_INDEX=NO']), ('csv', ['GEOMETRY=AS_WKT']):
                gdal.VectorTranslate('sample.' + ending, 'sample.geojson', layerCreationOptions=options)
            """;
    private static final int ROUNDS = 300;

    private record MemoryFile(String name, byte[] bytes, String version)
            implements OutsideFile
    {
        @Override
        public long length()
        {
            return bytes.length;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length)
        {
            System.arraycopy(bytes, (int) position, target, offset, length);
        }
    }

    @Test
    void testFilesOfGdal(@TempDir Path folder)
            throws IOException
    {
        Prerequisites.runGdal(WRITE, folder);
        Map<String, byte[]> files = new HashMap<>();
        for (String ending : ImmutableList.of("shp", "shx", "dbf", "prj", "fgb", "gpkg", "geojson", "csv")) {
            files.put("sample." + ending, Files.readAllBytes(folder.resolve("sample." + ending)));
        }
        for (String part : ImmutableList.of("shp", "shx", "dbf")) {
            damage(files, "sample." + part, "sample.shp", 3);
        }
        for (String ending : ImmutableList.of("fgb", "gpkg", "geojson", "csv")) {
            damage(files, "sample." + ending, "sample." + ending, 3);
        }
    }

    @Test
    void testParquet()
            throws IOException
    {
        byte[] bytes = Files.readAllBytes(Prerequisites.sharedData().resolve("delivered/vector/geoparquet_bbox_covering.parquet"));
        damage(ImmutableMap.of("sample.parquet", bytes), "sample.parquet", "sample.parquet", 5);
    }

    private static void damage(Map<String, byte[]> files, String part, String name, long rows)
    {
        assertThat(read(files, name)).isEqualTo(rows);
        Random random = new Random(part.hashCode());
        byte[] whole = files.get(part);
        for (int round = 0; round < ROUNDS; round++) {
            boolean cut = round % 4 == 0;
            byte[] bytes = Arrays.copyOf(whole, cut ? random.nextInt(whole.length) : whole.length);
            for (int change = 0; !cut && change <= round % 7; change++) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? 0x7F + random.nextInt(2) * 0x80 : random.nextInt());
            }
            Map<String, byte[]> changed = new HashMap<>(files);
            changed.put(part, bytes);
            try {
                long count = read(changed, name);
                // Only CSV cannot tell that rows are missing
                if (cut && !part.endsWith(".csv")) {
                    assertThat(count).as("%s cut at %s", part, bytes.length).isEqualTo(rows);
                }
            }
            catch (RasterException | TrinoException e) {
                assertThat(e).as("round %s of %s", round, part).hasMessageContaining("sample.");
            }
        }
    }

    private static long read(Map<String, byte[]> files, String name)
    {
        FileStore store = uri -> Optional.ofNullable(files.get(uri)).map(bytes -> new MemoryFile(uri, bytes, "1"));
        LayerSource source = new LayerFinder(store, Optional.empty(), Optional.empty(), Optional.of(LayerCrs.ofCode(4326))).find(name);
        List<ScanColumn> columns = Lists.newArrayList(new ScanColumn(LayerFinder.GEOMETRY_COLUMN, VARBINARY));
        for (int index = 0; index < source.columns().size(); index++) {
            columns.add(new ScanColumn(source.columns().get(index), source.schema().attributes().get(index).type().orElse(VARCHAR)));
        }
        FeaturesPageSource pages = new FeaturesPageSource(source, source.open(store, Optional.empty()), columns, 4326, _ -> {});
        long rows = 0;
        while (!pages.isFinished()) {
            rows += pages.getNextSourcePage().getPositionCount();
        }
        return rows;
    }
}
