package io.trinoraster.core.sidecars;

import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.trinoraster.core.geolocation.RationalPolynomials;
import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.io.OtherPlacement;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static java.lang.Math.max;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

/**
 * RPCs as text: in an {@code .RPB} file, an {@code _RPC.TXT} file, or the items of an {@code .aux.xml}.
 */
final class RpcText
{
    // In the order of the model's terms
    private static final List<String> NAMES = ImmutableList.of(
            "LINE_OFF",
            "SAMP_OFF",
            "LAT_OFF",
            "LONG_OFF",
            "HEIGHT_OFF",
            "LINE_SCALE",
            "SAMP_SCALE",
            "LAT_SCALE",
            "LONG_SCALE",
            "HEIGHT_SCALE",
            "LINE_NUM_COEFF",
            "LINE_DEN_COEFF",
            "SAMP_NUM_COEFF",
            "SAMP_DEN_COEFF");
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf(",()"))).omitEmptyStrings();

    private RpcText() {}

    static OtherPlacement of(Map<String, String> items)
    {
        // Units may follow a number
        return OtherPlacement.rationalPolynomials(NAMES.stream()
                .flatMap(name -> WORDS.splitToStream(items.getOrDefault(name, "")))
                .flatMapToDouble(word -> NumberText.parse(word).stream())
                .limit(RationalPolynomials.TERMS + 1)
                .toArray());
    }

    /**
     * Statements such as {@code lineOffset = 1;} and {@code lineNumCoef = (1, 2);}.
     */
    static OtherPlacement parseRpb(String text)
    {
        Map<String, String> items = new HashMap<>();
        for (String statement : Splitter.on(';').split(text)) {
            int equals = statement.lastIndexOf('=');
            String name = Iterables.getLast(WORDS.split(statement.substring(0, max(0, equals))), "");
            String standard = CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, name).replace("OFFSET", "OFF").replace("COEF", "COEFF");
            items.put(standard, statement.substring(equals + 1));
        }
        return of(items);
    }

    /**
     * Lines such as {@code LINE_OFF: 1 pixels} and {@code LINE_NUM_COEFF_1: 2}, the numbered ones in their order.
     */
    static OtherPlacement parseLines(String text)
    {
        return of(text.lines()
                .map(Splitter.on(':').limit(2).trimResults()::splitToList)
                .filter(parts -> parts.size() == 2)
                .collect(groupingBy(parts -> parts.getFirst().replaceFirst("_\\d{1,2}$", ""), mapping(List::getLast, joining(" ")))));
    }
}
