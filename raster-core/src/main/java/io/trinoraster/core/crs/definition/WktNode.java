package io.trinoraster.core.crs.definition;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.trinoraster.core.model.RasterException;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * One {@code KEYWORD[...]} of well-known text, version 1 or 2: its plain values in order, and the nodes inside it.
 */
public record WktNode(String keyword, List<String> values, List<WktNode> children)
{
    public static final int MAX_LENGTH = 65_000;
    private static final int MAX_DEPTH = 20;

    public static WktNode parse(String text)
    {
        if (text.length() > MAX_LENGTH) {
            throw invalid("its text has %s characters, more than %s", text.length(), MAX_LENGTH);
        }
        Parser parser = new Parser(text);
        WktNode root = parser.node(parser.word(), 0);
        // Esri writes a vertical CRS after the horizontal one
        while (parser.accept(",")) {
            parser.node(parser.word(), 0);
        }
        if (parser.position < text.length()) {
            throw parser.unexpected();
        }
        return root;
    }

    /**
     * The EPSG code that this node itself carries, or 0.
     */
    public int epsgCode()
    {
        return all("AUTHORITY", "ID").stream()
                .filter(node -> node.values.size() >= 2 && node.value(0).equalsIgnoreCase("EPSG"))
                .map(node -> Ints.tryParse(node.value(1)))
                .filter(code -> code != null && code > 0)
                .findFirst()
                .orElse(0);
    }

    boolean is(String... keywords)
    {
        return Arrays.asList(keywords).contains(keyword);
    }

    List<WktNode> all(String... keywords)
    {
        return children.stream().filter(child -> child.is(keywords)).collect(toImmutableList());
    }

    Optional<WktNode> find(String... keywords)
    {
        return all(keywords).stream().findFirst();
    }

    WktNode child(String... keywords)
    {
        return find(keywords).orElseThrow(() -> invalid("its %s has no %s", keyword, keywords[0]));
    }

    String value(int index)
    {
        if (index >= values.size()) {
            throw invalid("its %s has too few values", keyword);
        }
        return values.get(index);
    }

    double number(int index)
    {
        Double number = Doubles.tryParse(value(index));
        if (number == null) {
            throw invalid("its %s has %s in place of a number", keyword, value(index));
        }
        return number;
    }

    private static final class Parser
    {
        private static final String DELIMITERS = "[](),\"";

        private final String text;
        private int position;

        Parser(String text)
        {
            this.text = text;
        }

        WktNode node(String keyword, int depth)
        {
            if (depth >= MAX_DEPTH) {
                throw invalid("its text nests more than %s levels deep", MAX_DEPTH);
            }
            if (!accept("[(")) {
                throw unexpected();
            }
            ImmutableList.Builder<String> values = ImmutableList.builder();
            ImmutableList.Builder<WktNode> children = ImmutableList.builder();
            do {
                if (accept("\"")) {
                    values.add(quoted());
                    continue;
                }
                String word = word();
                if (isAt("[(")) {
                    children.add(node(word, depth + 1));
                }
                else {
                    values.add(word);
                }
            }
            while (accept(","));
            if (!accept("])")) {
                throw unexpected();
            }
            return new WktNode(Ascii.toUpperCase(keyword), values.build(), children.build());
        }

        String word()
        {
            int start = position;
            while (position < text.length() && DELIMITERS.indexOf(text.charAt(position)) < 0) {
                position++;
            }
            return text.substring(start, position).strip();
        }

        private String quoted()
        {
            int start = position;
            do {
                // A doubled quote stands for one
                int end = text.indexOf('"', position == start ? position : position + 1);
                if (end < 0) {
                    throw unexpected();
                }
                position = end + 1;
            }
            while (text.startsWith("\"", position));
            return text.substring(start, position - 1).replace("\"\"", "\"");
        }

        private boolean isAt(String characters)
        {
            while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
                position++;
            }
            return position < text.length() && characters.indexOf(text.charAt(position)) >= 0;
        }

        boolean accept(String characters)
        {
            boolean found = isAt(characters);
            if (found) {
                position++;
            }
            return found;
        }

        RasterException unexpected()
        {
            return invalid("its text stops being WKT at character %s", position + 1);
        }
    }
}
