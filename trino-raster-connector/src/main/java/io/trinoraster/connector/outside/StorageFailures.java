package io.trinoraster.connector.outside;

import com.google.common.base.Throwables;
import io.trino.spi.TrinoException;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static io.trinoraster.functions.RasterErrorCode.RASTER_WRITE_FAILED;
import static java.util.Objects.requireNonNullElse;

final class StorageFailures
{
    private StorageFailures() {}

    static RasterException readFailed(FileLocation location, Exception cause)
    {
        Cancellation.poll();
        if (cause instanceof FileNotFoundException || cause instanceof NoSuchFileException) {
            return new RasterException(READ_FAILED, "File does not exist or cannot be opened: " + location, cause);
        }
        return new RasterException(READ_FAILED, "Cannot read %s: %s".formatted(location, reason(cause)), cause);
    }

    static TrinoException writeFailed(String uri, Exception cause)
    {
        return new TrinoException(RASTER_WRITE_FAILED, "Cannot write %s: %s".formatted(uri, reason(cause)), cause);
    }

    static String reason(Exception failure)
    {
        Throwable root = Throwables.getRootCause(failure);
        if (root instanceof AccessDeniedException) {
            return "the server's user has no permission";
        }
        String reason = requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
        if (failure.getMessage() == null || failure.getMessage().contains(reason)) {
            return requireNonNullElse(failure.getMessage(), reason);
        }
        return "%s (%s)".formatted(failure.getMessage(), reason);
    }
}
