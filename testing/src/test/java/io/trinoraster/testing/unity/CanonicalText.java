package io.trinoraster.testing.unity;

import io.trino.jdbc.Row;
import io.trinoraster.local.client.Sql;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    // Inside other values, the driver gives both kinds of timestamp the same class
                    Function<Timestamp, Object> times = results.getMetaData().getColumnTypeName(column).contains("with time zone") ? Timestamp::toInstant : Timestamp::toLocalDateTime;
                    Object value = switch (results.getMetaData().getColumnType(column)) {
                        case Types.TIMESTAMP_WITH_TIMEZONE -> results.getObject(column, ZonedDateTime.class);
                        case Types.TIMESTAMP -> results.getString(column) == null ? null : LocalDateTime.parse(results.getString(column).replace(' ', 'T'));
                        default -> results.getObject(column) instanceof Array array ? array.getArray() : results.getObject(column);
                    };
                    values.add(text(value, times));
                }
                rows.add(join(values.stream()));
            }
            return rows;
        }
        catch (SQLException e) {
            throw new IllegalStateException(query, e);
        }
    }

    private static String text(Object value, Function<Timestamp, Object> times)
    {
        return switch (value) {
            case null -> "null";
            case Row row -> join(row.getFields().stream().map(field -> text(field.getValue(), times)));
            case List<?> values -> join(values.stream().map(element -> text(element, times)));
            case Object[] values -> text(Arrays.asList(values), times);
            case Map<?, ?> map -> join(map.entrySet().stream().map(entry -> text(entry.getKey(), times) + "=" + text(entry.getValue(), times)).sorted());
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            case Float _, Double _ -> Double.toHexString(((Number) value).doubleValue());
            case BigDecimal decimal -> decimal.toPlainString();
            case ZonedDateTime time -> time.toInstant().toString();
            case Timestamp time -> times.apply(time).toString();
            default -> value.toString();
        };
    }

    private static String join(Stream<String> values)
    {
        return values.collect(joining(", ", "[", "]"));
    }
}
