package io.trinoraster.connector.vectors.parquet;

import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.ParquetTypeUtils;
import io.trino.parquet.PrimitiveField;
import io.trino.parquet.reader.ColumnReaderFactory;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;

import java.util.List;

import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;
import static org.assertj.core.api.Assertions.assertThatCode;

final class TestParquetTypes
{
    // One column that Trino's reader refuses would make the whole file unreadable
    @Test
    void testEveryKindOfTimeCanBeRead()
    {
        ColumnReaderFactory readers = new ColumnReaderFactory(DateTimeZone.UTC, ParquetReaderOptions.defaultOptions());
        for (String kind : List.of("TIME(MILLIS", "TIME(MICROS", "TIME(NANOS", "TIMESTAMP(MILLIS", "TIMESTAMP(MICROS", "TIMESTAMP(NANOS")) {
            for (boolean inUtc : List.of(true, false)) {
                MessageType schema = MessageTypeParser.parseMessageType("message m { optional %s a (%s,%s)); }".formatted(kind.equals("TIME(MILLIS") ? "int32" : "int64", kind, inUtc));
                ColumnIO column = ParquetTypeUtils.getColumnIO(schema, schema).getChild(0);
                PrimitiveField field = (PrimitiveField) ParquetTypeUtils.constructField(ParquetTypes.of(column), column).orElseThrow();
                assertThatCode(() -> readers.create(field, newSimpleAggregatedMemoryContext())).as(schema.toString()).doesNotThrowAnyException();
            }
        }
    }
}
