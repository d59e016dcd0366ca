package io.trinoraster.connector.vectors.parquet;

import io.trino.parquet.Field;
import io.trino.parquet.ParquetTypeUtils;
import io.trino.spi.block.ArrayBlock;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestUnsignedIntegers
{
    @Test
    void testAllBitsSetInNestedColumn()
    {
        assertThat(read("int32 element (UINT_32)")).isEqualTo(List.of(-1L, List.of((1L << 32) - 1)));
        assertThatThrownBy(() -> read("int64 element (UINT_64)")).hasMessageContaining("18446744073709551615");
    }

    private static Object read(String element)
    {
        MessageType schema = MessageTypeParser.parseMessageType("message m { optional group a { optional int32 signed; optional group b (LIST) { repeated group list { optional %s; } } } }".formatted(element));
        ColumnIO column = ParquetTypeUtils.getColumnIO(schema, schema).getChild(0);
        Field field = ParquetTypeUtils.constructField(ParquetTypes.of(column), column).orElseThrow();
        Block allBits = writeNativeValue(BIGINT, -1L);
        Block row = RowBlock.fromFieldBlocks(1, new Block[] {allBits, ArrayBlock.fromElementBlock(1, Optional.empty(), new int[] {0, 1}, allBits)});
        return field.getType().getObjectValue(UnsignedIntegers.restore(field, row, 0), 0);
    }
}
