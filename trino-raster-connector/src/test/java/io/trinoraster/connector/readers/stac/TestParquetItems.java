package io.trinoraster.connector.readers.stac;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.airlift.slice.Slices;
import io.airlift.units.DataSize;
import io.trino.parquet.writer.ParquetSchemaConverter;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.parquet.writer.ParquetWriterOptions;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterNodeConfig;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.io.WKBWriter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.apache.parquet.format.CompressionCodec.UNCOMPRESSED;
import static org.assertj.core.api.Assertions.assertThat;

final class TestParquetItems
{
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    @Test
    void testRowsBecomeItems(@TempDir Path folder)
            throws IOException
    {
        writeThreeDays(folder.resolve("items.parquet"));
        OutsideFiles files = new OutsideFiles(new RasterNodeConfig().setExternalLocations(ImmutableList.of(folder.toString())), ImmutableMap.of(), ImmutableSet.of());
        ItemFilter filter = new ItemFilter(
                ImmutableMap.of(
                        "asset", Domain.singleValue(VARCHAR, utf8Slice("B04")),
                        "time", Domain.create(ValueSet.ofRanges(Range.greaterThanOrEqual(TIMESTAMP_TZ_MICROS, StacTimes.toSql(2 * MICROS_PER_DAY))), false)),
                ImmutableSet.of(),
                ImmutableSet.of());

        // The other row groups and assets are not read at all
        assertThat(ImmutableList.copyOf(new ParquetItems(files, Address.ofLocation(folder + "/items.parquet"), filter))).singleElement().satisfies(item -> {
            assertThat(item.path("assets")).hasToString("{\"B04\":{\"href\":\"./2.tif\",\"raster:scale\":0.5}}");
            assertThat(item.path("properties")).hasToString("{\"datetime\":\"1970-01-03T00:00:00Z\",\"eo:cloud_cover\":20.0}");
        });
        try (CatalogWalk walk = new CatalogWalk(files, Address.ofLocation(folder.toString()), ItemFilter.ALL)) {
            List<StacAsset> assets = ImmutableList.copyOf(walk);
            assertThat(assets).extracting(asset -> asset.item().id() + " " + asset.key()).containsExactly("0 B04", "0 red", "1 B04", "1 red", "2 B04", "2 red");
            assertThat(assets.getLast().href()).contains("file://" + folder + "/2.tif");
            assertThat(assets.getLast().item().footprint()).isPresent();
        }
    }

    private static void writeThreeDays(Path file)
            throws IOException
    {
        Type asset = RowType.rowType(RowType.field("href", VARCHAR), RowType.field("raster:scale", DOUBLE));
        Type assets = RowType.rowType(RowType.field("B04", asset), RowType.field("absent", asset), RowType.field("red", asset));
        ParquetSchemaConverter schema = new ParquetSchemaConverter(
                ImmutableList.of(VARCHAR, TIMESTAMP_MICROS, DOUBLE, VARBINARY, assets),
                ImmutableList.of("id", "datetime", "eo:cloud_cover", "geometry", "assets"),
                false,
                false);
        ParquetWriterOptions options = ParquetWriterOptions.builder().setMaxBlockSize(DataSize.ofBytes(1)).build();
        try (ParquetWriter writer = new ParquetWriter(Files.newOutputStream(file), schema.getMessageType(), schema.getPrimitiveTypes(), options, UNCOMPRESSED, "test", Optional.of(DateTimeZone.UTC), Optional.empty())) {
            for (int day = 0; day < 3; day++) {
                Block present = RowBlock.fromFieldBlocks(1, new Block[] {writeNativeValue(VARCHAR, utf8Slice("./" + day + ".tif")), writeNativeValue(DOUBLE, 0.5)});
                writer.write(new Page(
                        writeNativeValue(VARCHAR, utf8Slice(String.valueOf(day))),
                        writeNativeValue(TIMESTAMP_MICROS, day * MICROS_PER_DAY),
                        writeNativeValue(DOUBLE, day * 10.0),
                        writeNativeValue(VARBINARY, Slices.wrappedBuffer(new WKBWriter().write(new GeometryFactory().createPoint(new Coordinate(day, 0))))),
                        RowBlock.fromFieldBlocks(1, new Block[] {present, asset.createNullBlock(), present})));
            }
        }
    }
}
