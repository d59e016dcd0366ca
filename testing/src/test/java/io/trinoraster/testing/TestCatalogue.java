package io.trinoraster.testing;

import com.google.common.collect.Sets;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static io.trinoraster.prerequisites.Prerequisites.sharedData;
import static org.assertj.core.api.Assertions.assertThat;

final class TestCatalogue
{
    private static final Pattern NAME = Pattern.compile("(?i)RS_\\w+");

    private final List<List<Object>> overloads = TestServer.shared().newSchema().rows("SHOW FUNCTIONS").stream()
            .filter(overload -> NAME.matcher((String) overload.getFirst()).matches())
            .toList();
    private final Set<String> functions = lowerCase(overloads.stream().map(overload -> (String) overload.getFirst()));

    @Test
    void testHasEveryFunctionOfSedona()
            throws IOException
    {
        String reference = Files.readString(sharedData().resolveSibling("sedona-reference.md"));
        // The functions stand in the first column of the tables, and in the headings, from the constructors to map algebra
        Stream<String> places = reference.substring(reference.indexOf("## 3. "), reference.indexOf("## 13. ")).lines()
                .filter(line -> line.startsWith("| RS_") || line.startsWith("## "))
                .map(line -> line.substring(1).split("\\|")[0]);
        Set<String> expected = names(places);
        assertThat(expected).hasSizeGreaterThan(100);
        assertThat(Sets.difference(expected, functions)).as("missing functions").isEmpty();
    }

    @Test
    void testEveryOverloadIsDescribed()
    {
        assertThat(overloads).isNotEmpty();
        assertThat(overloads.stream().filter(overload -> ((String) overload.getLast()).isBlank())).as("overloads without a description").isEmpty();
    }

    @Test
    void testReferenceMatchesTheFunctions()
            throws IOException
    {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> pages = Files.list(projectRoot().resolve("docs/functions"))) {
            for (Path page : pages.toList()) {
                lines.addAll(Files.readAllLines(page));
            }
        }
        Set<String> documented = names(lines.stream().filter(line -> line.startsWith("### ")));
        assertThat(Sets.difference(functions, documented)).as("functions without an entry").isEmpty();
        assertThat(Sets.difference(documented, functions)).as("entries without a function").isEmpty();
    }

    private static Set<String> names(Stream<String> texts)
    {
        return lowerCase(texts.flatMap(text -> NAME.matcher(text).results()).map(MatchResult::group));
    }

    private static Set<String> lowerCase(Stream<String> names)
    {
        return names.map(name -> name.toLowerCase(Locale.ROOT)).collect(toImmutableSet());
    }
}
