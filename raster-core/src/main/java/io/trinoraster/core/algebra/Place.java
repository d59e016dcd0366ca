package io.trinoraster.core.algebra;

import io.trinoraster.core.model.RasterException;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;

/**
 * A line and column in a script, both from 1.
 */
record Place(int line, int column)
{
    RasterException error(String format, Object... arguments)
    {
        return invalid("Error in the script at %s:%s: %s", line, column, format.formatted(arguments));
    }

    int checkBand(double band, int count, String owner)
    {
        if (band > -1 && band < count) {
            return (int) band;
        }
        throw error("band %s does not exist: %s has bands 0 to %s (scripts count from 0)", isNaN(band) ? "null" : (long) band, owner, count - 1);
    }
}
