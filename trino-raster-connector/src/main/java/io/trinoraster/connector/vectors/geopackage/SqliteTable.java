package io.trinoraster.connector.vectors.geopackage;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * A table's columns, which SQLite keeps only as the text of its CREATE TABLE.
 */
record SqliteTable(long rootPage, List<Definition> columns)
{
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*+|/\\*.*?\\*/|(?:\"[^\"]*+\")++|(?:'[^']*+')++|(?:`[^`]*+`)++|\\[[^]]*+]|[-+]?[\\d.]++(?:[eE][-+]?\\d++)?|[\\w$\\P{ASCII}]++|\\S",
            Pattern.DOTALL);
    private static final Set<String> TABLE_CONSTRAINTS = ImmutableSet.of("CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK", "FOREIGN");

    /**
     * @param isRowId the value is the row's key, and is not stored again
     * @param absentValue of the rows that are older than the column
     */
    record Definition(String name, String type, boolean isRowId, Object absentValue) {}

    static SqliteTable parse(long rootPage, String sql)
    {
        List<List<String>> columns = new ArrayList<>();
        String key = null;
        for (List<String> clause : clauses(sql)) {
            List<String> words = Lists.transform(clause, Ascii::toUpperCase);
            int primary = words.indexOf("PRIMARY");
            if (!TABLE_CONSTRAINTS.contains(words.getFirst())) {
                if (words.contains("AS") && !words.contains("STORED")) {
                    throw invalid("Its column %s is computed when it is read. Export the layer again, to store it", clause.getFirst());
                }
                columns.add(clause);
                key = primary < 0 ? key : unquote(clause.getFirst());
            }
            else if (primary >= 0 && !words.contains(",")) {
                key = unquote(clause.get(primary + 2));
            }
        }
        ImmutableList.Builder<Definition> definitions = ImmutableList.builder();
        for (List<String> column : columns) {
            String name = unquote(column.getFirst());
            String type = column.size() > 1 ? Ascii.toUpperCase(unquote(column.get(1))) : "";
            int fallback = Lists.transform(column, Ascii::toUpperCase).indexOf("DEFAULT");
            definitions.add(new Definition(name, type, type.equals("INTEGER") && name.equalsIgnoreCase(key), fallback > 0 && fallback + 1 < column.size() ? constant(column.get(fallback + 1)) : null));
        }
        return new SqliteTable(rootPage, definitions.build());
    }

    /**
     * The words between the commas of the outer brackets. Of what is in brackets within them, only the first level is kept.
     */
    private static List<List<String>> clauses(String sql)
    {
        List<List<String>> clauses = new ArrayList<>();
        int depth = 0;
        for (Matcher tokens = TOKEN.matcher(sql); tokens.find(); ) {
            String token = tokens.group();
            if (token.equals("(") || token.equals(")")) {
                depth += token.equals("(") ? 1 : -1;
                if (depth == 1 && clauses.isEmpty()) {
                    clauses.add(new ArrayList<>());
                }
            }
            else if (depth == 1 && token.equals(",")) {
                clauses.add(new ArrayList<>());
            }
            else if (depth == 0 && token.equalsIgnoreCase("WITHOUT")) {
                throw invalid("Its table has no row ids. Export the layer again");
            }
            else if ((depth == 1 || (depth == 2 && !token.equalsIgnoreCase("AS"))) && !token.startsWith("--") && !token.startsWith("/*")) {
                clauses.getLast().add(token);
            }
        }
        return clauses;
    }

    private static Object constant(String token)
    {
        if (token.equalsIgnoreCase("NULL")) {
            return null;
        }
        Long number = Longs.tryParse(token);
        return number == null ? unquote(token) : number;
    }

    private static String unquote(String token)
    {
        String quote = token.substring(0, 1);
        if (token.length() < 2 || !"\"'`[".contains(quote)) {
            return token;
        }
        return token.substring(1, token.length() - 1).replace(quote + quote, quote);
    }

    int indexOf(String name)
    {
        return IntStream.range(0, columns.size())
                .filter(index -> columns.get(index).name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> invalid("A table lacks its column %s", name));
    }

    Object value(long rowId, List<Object> stored, int index)
    {
        Definition column = columns.get(index);
        if (column.isRowId()) {
            return rowId;
        }
        return index < stored.size() ? stored.get(index) : column.absentValue();
    }
}
