package io.trinoraster.functions;

import io.airlift.slice.Slice;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlMap;
import io.trino.spi.block.SqlRow;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Geometry;

import java.util.function.Supplier;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static io.trino.spi.StandardErrorCode.USER_CANCELED;
import static io.trinoraster.functions.RasterErrorCode.RASTER_BAD_DATA;
import static io.trinoraster.functions.RasterErrorCode.RASTER_MEMORY_EXCEEDED;
import static io.trinoraster.functions.RasterErrorCode.RASTER_READ_FAILED;
import static io.trinoraster.functions.RasterErrorCode.RASTER_TOO_LARGE;

/**
 * The boundary between Trino and the core: all that can fail or allocate runs inside {@link #call}.
 */
public final class CoreCalls
{
    private CoreCalls() {}

    /**
     * Runs core code under the node's memory budget, and gives its failures their error codes.
     */
    public static <T> T call(Supplier<T> body)
    {
        try (MemoryBudget.Call _ = MemoryBudget.enter()) {
            T result = body.get();
            handOver(result);
            return result;
        }
        catch (RasterException e) {
            throw toTrinoException(e);
        }
    }

    // A raster is counted by its own block builder, which knows whether it is kept
    private static void handOver(Object result)
    {
        switch (result) {
            case Slice bytes -> MemoryBudget.handOver(bytes.length());
            case Block array -> MemoryBudget.handOver(array.getSizeInBytes());
            case SqlMap map -> MemoryBudget.handOver(map.getSizeInBytes());
            case SqlRow row -> MemoryBudget.handOver(row.getSizeInBytes());
            case Geometry geometry -> MemoryBudget.handOver(2L * Double.BYTES * geometry.getNumPoints());
            case null, default -> {}
        }
    }

    public static void run(Runnable body)
    {
        call(() -> {
            body.run();
            return null;
        });
    }

    public static TrinoException toTrinoException(RasterException exception)
    {
        ErrorCodeSupplier code = switch (exception.kind()) {
            case INVALID -> INVALID_FUNCTION_ARGUMENT;
            case TOO_LARGE -> RASTER_TOO_LARGE;
            case OUT_OF_MEMORY -> RASTER_MEMORY_EXCEEDED;
            case READ_FAILED -> RASTER_READ_FAILED;
            case DENIED -> PERMISSION_DENIED;
            case CORRUPT -> RASTER_BAD_DATA;
            case CANCELLED -> USER_CANCELED;
        };
        return new TrinoException(code, exception.getMessage(), exception);
    }
}
