package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.RasterException;

import java.io.Serial;

import static io.trinoraster.core.model.RasterException.Kind.INVALID;

/**
 * Why a file cannot be read, on its way to the place that knows the file's name.
 */
final class TiffException
        extends RuntimeException
{
    @Serial
    private static final long serialVersionUID = 1;

    private TiffException(String reason, Throwable cause)
    {
        super(reason, cause);
    }

    static TiffException refused(String format, Object... arguments)
    {
        return new TiffException(format.formatted(arguments), null);
    }

    static TiffException damaged(String format, Object... arguments)
    {
        return refused("it is damaged: " + format, arguments);
    }

    static TiffException damaged(Exception cause, String what)
    {
        return new TiffException("it is damaged: %s (%s)".formatted(what, cause.getMessage()), cause);
    }

    RasterException naming(String file)
    {
        return new RasterException(INVALID, "Cannot read %s: %s".formatted(file, getMessage()), this);
    }
}
