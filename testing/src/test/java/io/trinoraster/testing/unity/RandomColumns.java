package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;

/**
 * Spark expressions over the column {@code id}, of every Delta type, with NULLs and empty collections at every depth.
 * Each part draws its own number from the id, which is # in the templates. The first column, c0, is always a variant.
 */
final class RandomColumns
{
    // Objects whose fields come and go or change their type, so that a shredding writer has to split them
    private static final String VARIANT =
            """
            parse_json(elt(1 + # % 9, concat('{"key":', id, ',"size":', #, '}'), concat('{"key":', id, ',"list":[', #, ',null,"x"],"sub":{"a":true}}'), \
            concat('{"key":"text","rare', # % 50, '":{"b":[]}}'), '{"key":null,"list":[],"sub":{}}', '{"list":[{"c":1}],"sub":7}', '{}', 'null', string(id), '["ü",[2]]'))\
            """;

    private static final List<String> LEAVES = ImmutableList.of(
            VARIANT,
            "# % 2 = 0",
            "tinyint(# % 256 - 128)",
            "smallint(# - 5000)",
            "int(# * 1001)",
            "# * -123456789012L",
            "float(# / 7)",
            "double(# / 7)",
            "CAST(# / 7 AS decimal(7, 2))",
            "CAST(# / -7 AS decimal(17, 9))",
            "CAST(# / 7 AS decimal(38, 20))",
            "repeat('ü', # % 4)",
            "unhex(hex(#))",
            "date_from_unix_date(int(# - 5000))",
            "timestamp_micros((# - 5000) * 123456789012L)",
            "CAST(timestamp_micros((# - 5000) * 123456789012L) AS timestamp_ntz)");

    private final Random random;

    RandomColumns(long seed)
    {
        random = new Random(seed);
    }

    /**
     * Each type by itself, and inside two collections or structs.
     */
    String everyType()
    {
        return named(LEAVES.stream().flatMap(leaf -> ImmutableList.of(nullable(leaf), nested(nested(nullable(leaf)))).stream()).toList());
    }

    String variant()
    {
        return named(ImmutableList.of(nullable(VARIANT)));
    }

    String variants()
    {
        return inEachContainer(nullable(VARIANT));
    }

    /**
     * Variants that are all objects, for which Spark finds a shredding by itself.
     */
    String objects()
    {
        return inEachContainer(nullable(VARIANT.replace("# % 9", "# % 6")));
    }

    private String inEachContainer(String variant)
    {
        return named(ImmutableList.of(variant, array(variant), map(variant), struct(variant), array(struct(variant)), struct(struct(variant))));
    }

    private String nested(String part)
    {
        return switch (random.nextInt(3)) {
            case 0 -> array(part);
            case 1 -> map(part);
            default -> struct(part);
        };
    }

    private String array(String part)
    {
        return nullable("slice(array(%s, %s), 1, int(# %% 3))".formatted(part, other(part)));
    }

    private String map(String part)
    {
        return nullable("map_from_entries(slice(array(('a', %s), ('b', %s)), 1, int(# %% 3)))".formatted(part, other(part)));
    }

    private String struct(String part)
    {
        return nullable("named_struct('x', %s, 'y', %s)".formatted(nullable("id"), part));
    }

    private String nullable(String template)
    {
        return "IF(%s %% 4 = 0, NULL, %s)".formatted(number(), template.replace("#", number()));
    }

    private String number()
    {
        return "pmod(xxhash64(id, %s), 10000)".formatted(random.nextInt(1_000_000));
    }

    private static String other(String part)
    {
        return part.replace("xxhash64(", "xxhash64(1, ");
    }

    private static String named(List<String> expressions)
    {
        return IntStream.range(0, expressions.size()).mapToObj(index -> "%s c%s".formatted(expressions.get(index), index)).collect(joining(", "));
    }
}
