package io.trinoraster.connector.readers;

import io.airlift.slice.Slice;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ScalarArgument;
import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.type.Type;
import io.trinoraster.connector.outside.OutsideFiles;

import java.util.Map;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Locale.ENGLISH;

/**
 * The scalar arguments of one call of a table function.
 */
public record FunctionArguments(Map<String, Argument> arguments)
{
    public static final String SCHEMA = "system";
    public static final String LOCATION = "LOCATION";
    public static final String GLOB = "GLOB";
    public static final String SUBFOLDERS = "SUBFOLDERS";

    public static ArgumentSpecification required(String name, Type type)
    {
        return ScalarArgumentSpecification.builder().name(name).type(type).build();
    }

    public static ArgumentSpecification optional(String name, Type type, Object defaultValue)
    {
        return ScalarArgumentSpecification.builder().name(name).type(type).defaultValue(defaultValue).build();
    }

    public <T> Optional<T> nullable(String name, Class<T> type)
    {
        return Optional.ofNullable(type.cast(((ScalarArgument) arguments.get(name)).getValue()));
    }

    public <T> T get(String name, Class<T> type)
    {
        return nullable(name, type).orElseThrow(() -> invalid("The argument %s cannot be NULL", name.toLowerCase(ENGLISH)));
    }

    public String location()
    {
        return get(LOCATION, Slice.class).toStringUtf8();
    }

    public FileSet fileSet(OutsideFiles files, String defaultGlob)
    {
        FileSet fileSet = new FileSet(files.checkReadable(location()), nullable(GLOB, Slice.class).map(Slice::toStringUtf8).orElse(defaultGlob), get(SUBFOLDERS, Boolean.class));
        // A malformed glob fails here, before any work
        fileSet.selection();
        return fileSet;
    }
}
