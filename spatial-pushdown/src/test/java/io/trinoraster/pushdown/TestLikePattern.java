package io.trinoraster.pushdown;

import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestLikePattern
{
    @Test
    void testAgreesWithRegularExpressions()
    {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            String pattern = word(random, List.of("a", "b", "🌍", "%", "_"));
            String text = word(random, List.of("a", "b", "🌍", "%", "\n"));
            boolean expected = text.matches("(?s)" + pattern.replace("_", ".").replace("%", ".*"));
            assertThat(new LikePattern(pattern).matches(text)).as("'%s' LIKE '%s'", text, pattern).isEqualTo(expected);
        }
    }

    private static String word(Random random, List<String> letters)
    {
        return random.ints(random.nextInt(7), 0, letters.size()).mapToObj(letters::get).collect(joining());
    }
}
