package io.trinoraster.connector.vectors.shapefile;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.core.io.Sidecars;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The encoding of a dBASE table: the query's, or that in the {@code .cpg} file, or that of the header's language driver, or UTF-8.
 */
final class CodePages
{
    private static final Map<String, List<Integer>> LANGUAGE_DRIVERS = ImmutableMap.<String, List<Integer>>builder()
            .put("437", ImmutableList.of(1, 11, 13, 15, 17, 21, 24, 25, 27))
            .put("850", ImmutableList.of(2, 10, 14, 16, 18, 20, 22, 26, 29, 37, 55))
            .put("852", ImmutableList.of(31, 34, 35, 64, 100, 135))
            .put("857", ImmutableList.of(107, 136))
            .put("860", ImmutableList.of(36))
            .put("861", ImmutableList.of(103))
            .put("863", ImmutableList.of(28, 108))
            .put("865", ImmutableList.of(8, 23, 102))
            .put("866", ImmutableList.of(38, 101))
            .put("737", ImmutableList.of(106, 134))
            .put("874", ImmutableList.of(80, 124))
            .put("932", ImmutableList.of(19, 123))
            .put("936", ImmutableList.of(77, 122))
            .put("949", ImmutableList.of(78, 121))
            .put("950", ImmutableList.of(79, 120))
            .put("1250", ImmutableList.of(200))
            .put("1251", ImmutableList.of(201))
            .put("1252", ImmutableList.of(3, 88, 89))
            .put("1253", ImmutableList.of(203))
            .put("1254", ImmutableList.of(202))
            .put("1257", ImmutableList.of(204))
            .put("88591", ImmutableList.of(87))
            .put("MacRoman", ImmutableList.of(4))
            .put("MacCyrillic", ImmutableList.of(150))
            .put("MacCentralEurope", ImmutableList.of(151))
            .buildOrThrow();

    private CodePages() {}

    static Charset of(VectorFile table, int languageDriver)
    {
        return table.encoding()
                .or(() -> table.beside("cpg").flatMap(CodePages::read))
                .or(() -> LANGUAGE_DRIVERS.entrySet().stream().filter(entry -> entry.getValue().contains(languageDriver)).findFirst().flatMap(entry -> named(entry.getKey())))
                .orElse(UTF_8);
    }

    private static Optional<Charset> read(VectorFile file)
    {
        String name = Sidecars.text(file.unbuffered()).replace("\uFEFF", "").strip();
        if (name.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(named(name).orElseThrow(() -> invalid("%s names the unknown encoding '%s'. Pass the right one, as in encoding => 'windows-1252'", file.name(), Ascii.truncate(name, 40, "..."))));
    }

    private static Optional<Charset> named(String name)
    {
        // Esri writes "ANSI 1251", "88591" or "Big-5"
        String plain = Ascii.toUpperCase(name).replaceAll("^(ANSI|OEM|CP|WINDOWS|ISO)|[-_\\s]", "");
        return Stream.of(plain.replace("65001", "UTF8").replaceFirst("^8859", "ISO-8859-").replaceFirst("^(\\d+)$", "windows-$1"), "cp" + plain, name)
                .map(candidate -> Charset.forName(candidate, null))
                .filter(Objects::nonNull)
                .findFirst();
    }
}
