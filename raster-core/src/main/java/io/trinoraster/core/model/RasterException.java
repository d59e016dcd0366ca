package io.trinoraster.core.model;

import java.io.Serial;

import static java.util.Objects.requireNonNull;

/**
 * A failure whose message is meant for the user. Its kind decides the SQL error code.
 */
public class RasterException
        extends RuntimeException
{
    @Serial
    private static final long serialVersionUID = 1;

    public enum Kind
    {
        /**
         * A bad argument or a bad file: the only kind that SQL's {@code try} catches.
         */
        INVALID,
        /**
         * A result past the size limit of one value.
         */
        TOO_LARGE,
        /**
         * More working memory than the node's budget has.
         */
        OUT_OF_MEMORY,
        /**
         * Storage did not deliver a file, or the file is no longer the one referenced.
         */
        READ_FAILED,
        /**
         * A location that the configuration does not allow.
         */
        DENIED,
        /**
         * A stored raster that breaks the format.
         */
        CORRUPT,
        CANCELLED,
    }

    private final Kind kind;

    public RasterException(Kind kind, String message)
    {
        this(kind, message, null);
    }

    public RasterException(Kind kind, String message, Throwable cause)
    {
        super(message, cause);
        this.kind = requireNonNull(kind, "kind is null");
    }

    public static RasterException invalid(String format, Object... arguments)
    {
        return new RasterException(Kind.INVALID, format.formatted(arguments));
    }

    public static RasterException corrupt(String format, Object... arguments)
    {
        return new RasterException(Kind.CORRUPT, "Stored raster is damaged: " + format.formatted(arguments));
    }

    public Kind kind()
    {
        return kind;
    }
}
