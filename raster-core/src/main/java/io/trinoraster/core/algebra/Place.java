package io.trinoraster.core.algebra;

import io.trinoraster.core.model.RasterException;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * A line and column in a script, both from 1.
 */
record Place(int line, int column)
{
    RasterException error(String format, Object... arguments)
    {
        return invalid("Error in the script at %s:%s: %s", line, column, format.formatted(arguments));
    }
}
