package io.trinoraster.testing.unity;

import io.trino.jdbc.Row;
import io.trinoraster.testing.Sql;

import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/**
 * Writes Trino's values as DeltaJobs writes Spark's.
 */
final class CanonicalText
{
    private CanonicalText() {}

    static List<String> rows(Sql sql, String query)
    {
        return sql.rows(query).stream().map(CanonicalText::text).toList();
    }

    private static String text(Object value)
    {
        return switch (value) {
            case null -> "null";
            case Row row -> join(row.getFields().stream().map(field -> text(field.getValue())));
            case List<?> values -> join(values.stream().map(CanonicalText::text));
            case Object[] values -> text(Arrays.asList(values));
            case Map<?, ?> map -> join(map.entrySet().stream().map(entry -> text(entry.getKey()) + "=" + text(entry.getValue())).sorted());
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case Float _, Double _ -> Double.toHexString(((Number) value).doubleValue());
            case BigDecimal decimal -> decimal.toPlainString();
            case ZonedDateTime time -> time.toInstant().toString();
            case Timestamp time -> time.toLocalDateTime().toString();
            default -> value.toString();
        };
    }

    private static String join(Stream<String> values)
    {
        return values.collect(joining(", ", "[", "]"));
    }
}
