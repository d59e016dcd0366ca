package io.trinoraster.unity.delta;

import com.google.common.collect.ImmutableMap;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StructType;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.Type;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaTypes;
import org.junit.jupiter.api.Test;

import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Statistics as other writers leave them.
 */
final class TestFileFilter
{
    @Test
    void testCutStrings()
    {
        assertThat(mayHold(VARCHAR, utf8Slice("abc\uD83D\uDE00"), "\"abc\"", "\"abc\uFFFD\"")).isTrue();
        assertThat(mayHold(VARCHAR, utf8Slice("abc\uD83D\uDE00"), "\"abc\"", "\"abc?\uFFFD\"")).isTrue();
        assertThat(mayHold(VARCHAR, utf8Slice("abc\uD83D\uDE00"), "\"abc\"", "\"abc\uD83D\"")).isTrue();
        assertThat(mayHold(VARCHAR, utf8Slice("abcd"), "\"abc\"", "\"abc\"")).isTrue();
        assertThat(mayHold(VARCHAR, utf8Slice("abd"), "\"abc\"", "\"abc\"")).isFalse();
    }

    @Test
    void testCutTimestamps()
    {
        String second = "\"1970-01-01T01:00:01.000+01:00\"";
        assertThat(mayHold(TIMESTAMP_MICROS, 1_000_999L, second, second)).isTrue();
        assertThat(mayHold(TIMESTAMP_MICROS, 1_001_000L, second, second)).isFalse();
        assertThat(mayHold(TIMESTAMP_MICROS, 999_999L, second, second)).isFalse();
    }

    @Test
    void testOddNumbers()
    {
        assertThat(mayHold(DOUBLE, 5.0, "1.0", "\"NaN\"")).isTrue();
        assertThat(mayHold(DOUBLE, 5.0, "1.0", "NaN")).isTrue();
        assertThat(mayHold(DOUBLE, 5.0, "\"NaN\"", "7")).isTrue();
        assertThat(mayHold(DOUBLE, 5.0, "\"-Infinity\"", "4")).isFalse();
        assertThat(mayHold(DOUBLE, -0.0, "0.0", "0.0")).isTrue();
        assertThat(mayHold(DOUBLE, 0.0, "-0.0", "-0.0")).isTrue();
        assertThat(mayHold(BIGINT, 5L, "\"garbage\"", "null")).isTrue();
        assertThat(mayHold(BIGINT, 9_007_199_254_740_993L, "0", "9007199254740992")).isFalse();
    }

    private static boolean mayHold(Type type, Object value, String min, String max)
    {
        DataType deltaType = DeltaTypes.toDelta(type);
        DeltaColumn column = new DeltaColumn("c", type, new StructType().add("c", deltaType).toJson(), ColumnMapping.NONE, DeltaColumn.Role.DATA);
        String statistics = "{\"numRecords\": 2, \"minValues\": {\"c\": %s}, \"maxValues\": {\"c\": %s}}".formatted(min, max);
        return new FileFilter(TupleDomain.withColumnDomains(ImmutableMap.of(column, Domain.singleValue(type, value))))
                .mayMatch(new DataFile("file", 1, ImmutableMap.of(), Optional.empty(), Optional.of(statistics)));
    }
}
