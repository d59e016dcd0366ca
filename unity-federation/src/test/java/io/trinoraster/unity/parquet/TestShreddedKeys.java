package io.trinoraster.unity.parquet;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.reflect.Reflection;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.VariantType;
import io.trino.filesystem.Location;
import io.trino.filesystem.memory.MemoryInputFile;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.parquet.writer.ParquetWriterOptions;
import io.trino.plugin.base.metrics.FileFormatDataSourceStats;
import io.trino.plugin.hive.parquet.ParquetReaderConfig;
import io.trino.plugin.hive.parquet.ParquetWriterConfig;
import io.trino.spi.NodeVersion;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trino.spi.variant.Variant;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VariantType.VARIANT;
import static org.apache.parquet.format.CompressionCodec.UNCOMPRESSED;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.assertj.core.api.Assertions.assertThat;

final class TestShreddedKeys
{
    @Test
    void testKeysKeepTheirCase()
            throws IOException
    {
        String schema =
                """
                message file { optional group v { required binary metadata; optional group typed_value {
                  required group userId { optional int64 typed_value; }
                  required group id { optional int64 typed_value; }
                  required group ID { optional int64 typed_value; }
                  required group %41 { optional int64 typed_value; } } } }
                """;
        Block noNames = writeNativeValue(VARBINARY, wrappedBuffer(new byte[] {1, 0, 0}));
        Block stored = row(noNames, row(row(number(1)), row(number(2)), row(number(3)), row(number(4))));

        Variant read = VARIANT.getObject(writeAndRead(schema, stored, VariantType.VARIANT), 0);

        Map<String, Long> fields = read.objectFields().collect(toImmutableMap(field -> read.metadata().get(field.fieldId()).toStringUtf8(), field -> field.value().getLong()));
        assertThat(fields).isEqualTo(ImmutableMap.of("userId", 1L, "id", 2L, "ID", 3L, "%41", 4L));
    }

    @Test
    void testOrdinaryStructOfTheSameName()
            throws IOException
    {
        StructType struct = new StructType().add("typed_value", new StructType().add("userId", LongType.LONG));

        Block read = writeAndRead("message file { optional group v { optional group typed_value { optional int64 userId; } } }", row(row(number(7))), struct);

        Block leaf = RowBlock.getRowFieldsFromBlock(RowBlock.getRowFieldsFromBlock(read).getFirst()).getFirst();
        assertThat(BIGINT.getObjectValue(leaf, 0)).isEqualTo(7L);
    }

    private static Block row(Block... fields)
    {
        return RowBlock.fromFieldBlocks(1, fields);
    }

    private static Block number(long value)
    {
        return writeNativeValue(BIGINT, value);
    }

    private static Block writeAndRead(String schema, Block stored, DataType type)
            throws IOException
    {
        MessageType message = MessageTypeParser.parseMessageType(schema);
        Map<List<String>, Type> leaves = message.getColumns().stream()
                .collect(toImmutableMap(column -> List.of(column.getPath()), column -> column.getPrimitiveType().getPrimitiveTypeName() == INT64 ? BIGINT : VARBINARY));
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (ParquetWriter writer = new ParquetWriter(output, message, leaves, ParquetWriterOptions.builder().build(), UNCOMPRESSED, "test", Optional.empty(), Optional.empty())) {
            writer.write(new Page(stored));
        }
        TypeManager unused = Reflection.newProxy(TypeManager.class, (_, _, _) -> null);
        ParquetFiles files = new ParquetFiles(new DeltaTypes(unused), new ParquetReaderConfig(), new ParquetWriterConfig(), new FileFormatDataSourceStats(), new NodeVersion("test"));
        MemoryInputFile file = new MemoryInputFile(Location.of("memory:///a.parquet"), wrappedBuffer(output.toByteArray()));
        ParquetFiles.Request request = new ParquetFiles.Request(file, 0, output.size(), ImmutableList.of(new StructField("v", type, true)), ColumnMapping.NONE, ImmutableMap.of());
        try (ConnectorPageSource rows = files.read(request, MemoryContext.NO_LIMIT)) {
            return rows.getNextSourcePage().getBlock(0);
        }
    }
}
