package io.trinoraster.testing;

import io.trinoraster.local.client.ResultText;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static com.google.common.base.Suppliers.memoize;
import static io.trinoraster.prerequisites.Prerequisites.projectRoot;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

/**
 * Runs the sql blocks of the function reference, the cookbook and the recipes. The comment lines after a statement are its expected rows.
 * {@code -Dpage=TEXT} picks the pages whose names hold that text.
 */
final class TestDocumentationExamples
{
    private static final String EXAMPLE_FOLDER = "file:///data";
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```sql\n(.*?)^```");
    private static final Pattern STATEMENT = Pattern.compile("((?:'[^']*+'|--[^\n]*+|[^;'])++);[ \t]*\n((?:--.*\n)*)");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d+)?");
    private static final double TOLERANCE = 1e-6;

    @TestFactory
    List<DynamicTest> testExamples()
            throws IOException
    {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            // Recipes build on each other, while each entry of the reference stands alone
            Supplier<Workspace> workspace = page.getParent().endsWith("functions") ? Workspace::create : memoize(Workspace::create);
            for (String section : Files.readString(page).split("(?m)^(?=##+ )")) {
                String heading = section.lines().findFirst().orElse("");
                if (heading.startsWith("### RS_") || BLOCK.matcher(section).find()) {
                    tests.add(dynamicTest(page.getFileName() + " " + heading, () -> check(heading, section, workspace.get())));
                }
            }
        }
        return tests;
    }

    private static List<Path> pages()
            throws IOException
    {
        Path docs = projectRoot().resolve("docs");
        try (Stream<Path> files = Files.walk(docs)) {
            return files.filter(file -> file.getParent().equals(docs.resolve("functions")) || file.getParent().equals(docs.resolve("recipes")) || file.endsWith("cookbook.md"))
                    .filter(file -> file.toString().endsWith(".md") && file.getFileName().toString().contains(System.getProperty("page", "")))
                    .sorted()
                    .toList();
        }
    }

    private static void check(String heading, String section, Workspace workspace)
    {
        int checked = 0;
        for (MatchResult block : BLOCK.matcher(section).results().toList()) {
            String text = block.group(1).replace(EXAMPLE_FOLDER, workspace.folder());
            assertThat(STATEMENT.matcher(text).replaceAll("")).as("text that is no statement ending in ;").isBlank();
            for (MatchResult statement : STATEMENT.matcher(text).results().toList()) {
                String actual = workspace.sql().execute(statement.group(1)).rows().stream().map(ResultText::row).collect(joining("\n"));
                String expected = statement.group(2).replaceAll("(?m)^--", "");
                if (!expected.isEmpty()) {
                    assertThat(actual).as("%s", statement.group(1).strip()).usingEquals(TestDocumentationExamples::same).isEqualTo(expected);
                    checked++;
                }
            }
        }
        if (heading.startsWith("### RS_")) {
            assertThat(checked).as("statements with expected rows under %s", heading).isPositive();
        }
    }

    private static boolean same(String actual, String expected)
    {
        if (!shape(actual).equals(shape(expected))) {
            return false;
        }
        double[] actualNumbers = numbers(actual);
        double[] expectedNumbers = numbers(expected);
        for (int index = 0; index < expectedNumbers.length; index++) {
            if (Math.abs(actualNumbers[index] - expectedNumbers[index]) > TOLERANCE * Math.max(1, Math.abs(expectedNumbers[index]))) {
                return false;
            }
        }
        return true;
    }

    private static List<String> shape(String text)
    {
        return NUMBER.matcher(text.strip()).replaceAll("0").lines().map(line -> line.strip().replaceAll("\\s+", " ")).toList();
    }

    private static double[] numbers(String text)
    {
        return NUMBER.matcher(text).results().mapToDouble(number -> Double.parseDouble(number.group())).toArray();
    }

    private record Workspace(Sql sql, String folder)
    {
        static Workspace create()
        {
            return new Workspace(TestServer.shared().newSchema(), LocalServer.location(TestServer.shared().newFolder()));
        }
    }
}
