package io.trinoraster.connector.vectors;

import io.trino.spi.type.Type;

import java.util.Optional;

/**
 * A field of a layer, under the file's own name for it.
 *
 * @param type empty if the file states none and holds only nulls
 */
public record Attribute(String name, Optional<Type> type)
{
    public static Attribute of(String name, Type type)
    {
        return new Attribute(name, Optional.of(type));
    }
}
