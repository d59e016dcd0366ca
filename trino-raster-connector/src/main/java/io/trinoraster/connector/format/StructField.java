package io.trinoraster.connector.format;

import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;

import java.util.Arrays;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Locale.ENGLISH;

/**
 * A field of one of the format's structs, named as its enum constant in lower case.
 */
interface StructField
{
    static RowType structOf(StructField[] fields)
    {
        return RowType.from(Arrays.stream(fields)
                .map(field -> RowType.field(field.fieldName(), field.type()))
                .collect(toImmutableList()));
    }

    String name();

    int ordinal();

    Type type();

    default String fieldName()
    {
        return name().toLowerCase(ENGLISH);
    }
}
