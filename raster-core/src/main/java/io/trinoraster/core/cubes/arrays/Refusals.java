package io.trinoraster.core.cubes.arrays;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import io.trinoraster.core.model.RasterException;

import java.util.function.Supplier;

import static com.google.common.base.Ascii.truncate;
import static com.google.common.base.Throwables.getRootCause;
import static io.trinoraster.core.model.RasterException.Kind.INVALID;
import static io.trinoraster.core.model.RasterException.invalid;

public final class Refusals
{
    private static final int LONGEST_REASON = 1200;

    private Refusals() {}

    public static RasterException refusal(String file, String reason, Object... arguments)
    {
        return invalid("Cannot read %s: %s", file, truncate(reason.formatted(arguments), LONGEST_REASON, "..."));
    }

    /**
     * Runs a parser or decoder. They meet damaged input with unchecked exceptions of any kind, and jHDF recurses along whatever a file links.
     */
    public static <T> T guard(String file, Supplier<T> body)
    {
        try {
            return body.get();
        }
        catch (RuntimeException | StackOverflowError e) {
            // The library wraps a cancellation or a failed read as it does anything else
            RasterException known = Iterables.getFirst(Iterables.filter(Throwables.getCausalChain(e), RasterException.class), null);
            if (known != null && (known.kind() != INVALID || known.getMessage().contains(file))) {
                throw known;
            }
            throw new RasterException(INVALID, "Cannot read %s: it is damaged or not supported (%s)".formatted(file, truncate(String.valueOf(getRootCause(e).getMessage()), LONGEST_REASON, "...")), e);
        }
    }
}
