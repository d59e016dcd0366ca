package io.trinoraster.pushdown;

import io.trino.spi.expression.Call;

import java.util.Optional;
import java.util.function.Function;

/**
 * What pushdown must know of the SQL functions.
 */
public interface KnownFunctions
{
    /**
     * What the call uses of the raster that is one of its arguments.
     */
    RasterNeeds needs(Call call, int argument);

    /**
     * The call's code, for one thread, taking native values that are not null. Empty if only the engine can run it.
     */
    Optional<Function<Object[], Object>> implementation(Call call);
}
