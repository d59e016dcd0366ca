package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableMap;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestFileLocation
{
    @Test
    void testOneSpelling()
    {
        ImmutableMap.<String, String>builder()
                .put("/data//a/./b/../c.tif", "file:///data/a/c.tif")
                .put("file:/data/", "file:///data")
                .put("local:///../data/S%C3%A3o%20100%.tif", "file:///data/São 100%.tif")
                .put("file:///data/%2e%2e/b", "file:///b")
                .put("/data/a%20b", "file:///data/a%2520b")
                .put("S3A://bucket", "s3://bucket/")
                .put("s3://bucket/a//b%20?#/../c", "s3://bucket/a//c")
                .put("abfs://container@account.example/a/", "abfs://container@account.example/a")
                .put("https://Images.Example:443/São 1%/a%2Bb+c", "https://images.example/S%C3%A3o%201%25/a%2Bb+c")
                .buildOrThrow()
                .forEach((text, expected) -> {
                    assertThat(FileLocation.parse(text)).hasToString(expected);
                    assertThat(FileLocation.parse(expected)).isEqualTo(FileLocation.parse(text));
                });
    }

    @Test
    void testAnyLocalNameOpensAgain()
    {
        Random random = new Random(1);
        String alphabet = "%25aF0 #?é+\\$";
        for (int round = 0; round < 2000; round++) {
            StringBuilder name = new StringBuilder();
            random.ints(1 + random.nextInt(8), 0, alphabet.length()).forEach(index -> name.append(alphabet.charAt(index)));
            FileLocation location = FileLocation.parse("/data").child(name.toString());
            assertThat(FileLocation.parse(location.toString())).isEqualTo(location);
        }
    }

    @Test
    void testContainsByWholeNames()
    {
        FileLocation prefix = FileLocation.parse("s3://bucket/a/");
        assertThat(Stream.of("s3://bucket/a", "s3a://bucket/a/b", "s3://bucket/b/../a/c").map(FileLocation::parse)).allMatch(prefix::contains);
        assertThat(Stream.of("s3://bucket/ab", "s3://bucket", "s3://bucket2/a", "gs://bucket/a", "s3://bucket/a/..", "s3://bucket//a").map(FileLocation::parse)).noneMatch(prefix::contains);
    }

    @Test
    void testRefusals()
    {
        for (String text : List.of("https://user:secret@images.example/a", "https://images.example/a?signature=secret", "s3://key:secret@bucket/a")) {
            assertThatThrownBy(() -> FileLocation.parse(text)).hasMessageContaining("credentials never come from SQL").hasMessageNotContaining("secret");
        }
        for (String text : List.of("https://images.example/a/%2E%2e/b", "https://images.example/a/..%2fb", "https://images.example/a/..;/b", "s3://bucket/a/..\\b")) {
            assertThatThrownBy(() -> FileLocation.parse(text)).hasMessageContaining("escaped form");
        }
        assertThatThrownBy(() -> FileLocation.parse("data/a.tif")).hasMessageContaining("absolute path");
        assertThatThrownBy(() -> FileLocation.parse("file://data/a.tif")).hasMessageContaining("three slashes");
        assertThat(FileLocation.parse("/" + "a".repeat(FileLocation.MAX_LENGTH - 1)).isLocal()).isTrue();
        assertThatThrownBy(() -> FileLocation.parse("/" + "a".repeat(FileLocation.MAX_LENGTH))).hasMessageContaining("at most 4096 characters");
    }
}
