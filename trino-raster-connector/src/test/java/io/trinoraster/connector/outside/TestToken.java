package io.trinoraster.connector.outside;

import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

final class TestToken
{
    @Test
    void testKeyBesideLongerValue()
    {
        Token token = Token.ofQuery("user=someone.with.a.long.name&key=hunter2-0123&st=2024-06-05");
        assertThat(token.redact("2024-06-05 /p?user=someone.with.a.long.name&key=hunter2-0123 /q?to=key%3Dhunter2-0123")).startsWith("2024-06-05 /p?").doesNotContain("hunter2", "someone");
        assertThat(token.removeFrom("page=2&user=someone.with.a.long.name&key=hunter2-0123&st=2024-06-05")).isEqualTo("page=2");
        assertThat(token.removeFrom("st=2024-06-05&sig=foreign-signature")).isEqualTo("st=2024-06-05&sig=foreign-signature");
    }
}
