package io.trinoraster.connector.outside;

import org.junit.jupiter.api.Test;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestGlob
{
    @Test
    void testAgreesWithTheJdk()
    {
        List<String> parts = List.of("a", "b", "/", "*", "?", "[ab]", "[!a]", "[a-c]", "{a,b*}", "{,c}", "\\*");
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            String pattern = String.join("", random.ints(1 + random.nextInt(4), 0, parts.size()).mapToObj(parts::get).toList());
            Path path = Path.of(String.join("", random.ints(1 + random.nextInt(4), 0, 5).mapToObj(List.of("a", "b", "c", "/", "*")::get).toList()));
            // The JDK's **/ needs at least one folder
            if (!pattern.contains("**/")) {
                assertThat(new Glob(pattern).matches(path.toString())).as("%s on %s", pattern, path).isEqualTo(FileSystems.getDefault().getPathMatcher("glob:" + pattern).matches(path));
            }
        }
        assertThat(List.of("a.tif", "x/y/a.tif")).allMatch(new Glob("**/a.tif")::matches);
    }

    @Test
    void testLongestPatterns()
    {
        assertThat(new Glob("*a".repeat(Glob.MAX_LENGTH / 2)).matches("a".repeat(1000) + "b")).isFalse();
        assertThat(new Glob("{".repeat(Glob.MAX_LENGTH / 2) + "}".repeat(Glob.MAX_LENGTH / 2)).matches("")).isTrue();
        assertThatThrownBy(() -> new Glob("a".repeat(Glob.MAX_LENGTH + 1))).hasMessageContaining("at most 1024 characters");
    }
}
