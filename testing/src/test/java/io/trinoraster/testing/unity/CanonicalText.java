package io.trinoraster.testing.unity;

import io.trino.jdbc.Row;
import io.trinoraster.local.client.Sql;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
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
        try (Statement statement = sql.connection().createStatement(); ResultSet results = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (results.next()) {
                List<Object> values = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    values.add(switch (results.getMetaData().getColumnType(column)) {
                        case Types.TIMESTAMP_WITH_TIMEZONE -> results.getObject(column, ZonedDateTime.class);
                        case Types.TIMESTAMP -> results.getString(column) == null ? null : LocalDateTime.parse(results.getString(column).replace(' ', 'T'));
                        default -> results.getObject(column) instanceof Array array ? array.getArray() : results.getObject(column);
                    });
                }
                rows.add(text(values));
            }
            return rows;
        }
        catch (SQLException e) {
            throw new IllegalStateException(query, e);
        }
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
            default -> value.toString();
        };
    }

    private static String join(Stream<String> values)
    {
        return values.collect(joining(", ", "[", "]"));
    }
}
