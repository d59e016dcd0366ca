package io.trinoraster.local.client;

import io.trino.jdbc.Row;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;

import static java.util.stream.Collectors.joining;

/**
 * Results as the manual and the demo print them.
 */
public final class ResultText
{
    private ResultText() {}

    public static String row(List<?> values)
    {
        return values.stream().map(ResultText::value).collect(joining(" | "));
    }

    private static String value(Object value)
    {
        return switch (value) {
            case null -> "NULL";
            case byte[] bytes -> HexFormat.ofDelimiter(" ").formatHex(bytes);
            case List<?> list -> list.stream().map(ResultText::value).collect(joining(", ", "[", "]"));
            case Row row -> row.getFields().stream()
                    .map(field -> field.getName().map(name -> name + "=").orElse("") + value(field.getValue()))
                    .collect(joining(", ", "{", "}"));
            case Map<?, ?> map -> map.entrySet().stream()
                    .sorted((left, right) -> compareKeys(left.getKey(), right.getKey()))
                    .map(entry -> value(entry.getKey()) + "=" + value(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    private static int compareKeys(Object left, Object right)
    {
        if (left instanceof Number leftNumber && right instanceof Number rightNumber) {
            return Double.compare(leftNumber.doubleValue(), rightNumber.doubleValue());
        }
        return value(left).compareTo(value(right));
    }
}
