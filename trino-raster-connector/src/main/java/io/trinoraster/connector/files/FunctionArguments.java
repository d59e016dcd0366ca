package io.trinoraster.connector.files;

import io.airlift.slice.Slice;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ScalarArgument;
import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.Type;

import java.util.Map;
import java.util.Optional;

import static io.trinoraster.core.RasterException.invalid;
import static java.util.Locale.ENGLISH;

/**
 * The scalar arguments of one call of a table function.
 */
record FunctionArguments(Map<String, Argument> arguments)
{
    static final String SCHEMA = "system";
    static final String LOCATION = "LOCATION";
    static final String GLOB = "GLOB";
    static final String SUBFOLDERS = "SUBFOLDERS";

    static ArgumentSpecification required(String name, Type type)
    {
        return ScalarArgumentSpecification.builder().name(name).type(type).build();
    }

    static ArgumentSpecification optional(String name, Type type, Object defaultValue)
    {
        return ScalarArgumentSpecification.builder().name(name).type(type).defaultValue(defaultValue).build();
    }

    <T> Optional<T> nullable(String name, Class<T> type)
    {
        return Optional.ofNullable(type.cast(((ScalarArgument) arguments.get(name)).getValue()));
    }

    <T> T get(String name, Class<T> type)
    {
        return nullable(name, type).orElseThrow(() -> invalid("The argument %s cannot be NULL", name.toLowerCase(ENGLISH)));
    }

    String location()
    {
        return get(LOCATION, Slice.class).toStringUtf8();
    }

    TableFunctionAnalysis scan(OutsideFiles files, String defaultGlob, Optional<RasterOptions> rasterOptions)
    {
        FileScan scan = new FileScan(
                files.checkReadable(location()),
                nullable(GLOB, Slice.class).map(Slice::toStringUtf8).orElse(defaultGlob),
                get(SUBFOLDERS, Boolean.class),
                rasterOptions);
        // A malformed glob fails here, before any work
        scan.selection();
        return TableFunctionAnalysis.builder().handle(scan).build();
    }
}
