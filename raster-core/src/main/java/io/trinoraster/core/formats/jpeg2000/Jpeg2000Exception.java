package io.trinoraster.core.formats.jpeg2000;

import io.trinoraster.core.memory.Limits;

import java.io.Serial;
import java.nio.BufferUnderflowException;
import java.util.function.Supplier;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Why a file cannot be read, before the file's name is added.
 */
final class Jpeg2000Exception
        extends RuntimeException
{
    @Serial
    private static final long serialVersionUID = 1;

    private Jpeg2000Exception(String reason)
    {
        super(reason);
    }

    static Jpeg2000Exception damaged(String what, Object... arguments)
    {
        return new Jpeg2000Exception("its JPEG 2000 data is damaged or cut short: " + what.formatted(arguments));
    }

    static Jpeg2000Exception unsupported(String what, Object... arguments)
    {
        return new Jpeg2000Exception("JPEG 2000 with %s is not supported. Convert it: gdal_translate -of COG in.jp2 out.tif".formatted(what.formatted(arguments)));
    }

    /**
     * A header can declare any size, so this is bad data, which {@code try} catches.
     */
    static void checkSize(String what, long bytes)
    {
        if (bytes > Limits.maxValueBytes()) {
            throw unsupported("%s of %s bytes, more than raster.max-value-size,", what, bytes);
        }
    }

    static <T> T naming(String file, Supplier<T> body)
    {
        try {
            return body.get();
        }
        catch (Jpeg2000Exception e) {
            throw invalid("Cannot read %s: %s", file, e.getMessage());
        }
        catch (BufferUnderflowException _) {
            throw invalid("Cannot read %s: %s", file, damaged("a header ends early").getMessage());
        }
    }
}
