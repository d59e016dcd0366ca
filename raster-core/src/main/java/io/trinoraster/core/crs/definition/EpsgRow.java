package io.trinoraster.core.crs.definition;

import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.Locale.ROOT;

/**
 * A row of one of the EPSG tables, which the build of {@code raster-core/geotools} writes as text. A null number reads as 0.
 */
final class EpsgRow
{
    private static final String FIELD_SEPARATOR = "\037";
    private static final String ROW_SEPARATOR = "\036";

    private final Map<String, Integer> columns;
    private final String[] fields;

    private EpsgRow(Map<String, Integer> columns, String row)
    {
        this.columns = columns;
        this.fields = row.split(FIELD_SEPARATOR, -1);
    }

    static List<EpsgRow> table(String name)
    {
        String[] rows;
        try {
            rows = Resources.toString(Resources.getResource(EpsgRow.class, "/org/epsg/epsg_" + name + ".txt"), UTF_8).split(ROW_SEPARATOR);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String[] names = rows[0].split(FIELD_SEPARATOR);
        Map<String, Integer> columns = IntStream.range(0, names.length).boxed().collect(toImmutableMap(index -> names[index], index -> index));
        return Arrays.stream(rows).skip(1).map(row -> new EpsgRow(columns, row)).collect(toImmutableList());
    }

    static List<EpsgRow> sortedTable(String name, String column)
    {
        return ImmutableList.sortedCopyOf(comparingInt(row -> row.integer(column)), table(name));
    }

    boolean has(String column)
    {
        return !text(column).isEmpty();
    }

    String text(String column)
    {
        return fields[columns.get(column)];
    }

    int integer(String column)
    {
        return has(column) ? Integer.parseInt(text(column)) : 0;
    }

    double number(String column)
    {
        return has(column) ? Double.parseDouble(text(column)) : 0;
    }

    boolean isDeprecated()
    {
        return integer("deprecated") != 0;
    }

    /**
     * Whether this alias, usage or supersession is of an object in the table whose name ends so.
     */
    boolean isAbout(String tableEnding)
    {
        return text("object_table_name").toLowerCase(ROOT).endsWith(tableEnding);
    }
}
