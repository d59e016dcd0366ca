package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Column;
import io.trinoraster.map.trino.Rows;

import java.util.List;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Rows as the page shows them.
 */
public record TextTable(List<Column> columns, List<List<String>> rows, boolean cut)
{
    private static final int LONGEST_TEXT = 20_000;

    static TextTable of(Rows rows)
    {
        return new TextTable(rows.columns(), rows.rows().stream().map(row -> IntStream.range(0, rows.columns().size())
                .mapToObj(field -> text(row.get(field), rows.columns().get(field)))
                .toList()).toList(), rows.cut());
    }

    TextTable named(List<Column> names)
    {
        return new TextTable(names, rows, cut);
    }

    TextTable withoutPlaces()
    {
        List<Integer> kept = IntStream.range(0, columns.size()).filter(field -> !columns.get(field).holdsPlaces()).boxed().toList();
        return new TextTable(kept.stream().map(columns::get).toList(), rows.stream().map(row -> kept.stream().map(row::get).toList()).toList(), cut);
    }

    private static String text(Object value, Column column)
    {
        String text = switch (value) {
            case null -> null;
            case byte[] bytes -> column.holdsRasters() ? new String(bytes, UTF_8) : bytes.length + " bytes";
            default -> value.toString();
        };
        return text == null || text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "…";
    }
}
