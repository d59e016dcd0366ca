package io.trinoraster.core.memory;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static java.lang.Math.min;

/**
 * The node's limits on one value. Check them before allocating.
 */
public final class Limits
{
    public static final long LARGEST_VALUE_BYTES = 1L << 30;
    public static final long DEFAULT_VALUE_BYTES = min(LARGEST_VALUE_BYTES, HeapShare.ONE_VALUE.bytes());

    private static volatile long maxValueBytes = DEFAULT_VALUE_BYTES;

    private Limits() {}

    public static void setMaxValueBytes(long bytes)
    {
        checkArgument(bytes > 0 && bytes <= LARGEST_VALUE_BYTES, "the limit of one value must be between 1 byte and 1 GB");
        maxValueBytes = bytes;
    }

    public static long maxValueBytes()
    {
        return maxValueBytes;
    }

    /**
     * Reads all of one of the raster's bands, within the limit of one value and the node's budget.
     */
    public static Pixels readWhole(Raster raster, Band band)
    {
        if (!(band.source() instanceof Pixels)) {
            reserveResult(raster.grid().width(), raster.grid().height(), 1, raster.pixelType());
        }
        return band.read(raster.grid().window());
    }

    /**
     * Refuses pixels that one value cannot hold, and otherwise takes their size from the {@link MemoryBudget}.
     */
    public static void reserveResult(long width, long height, long bands, PixelType type)
    {
        reserveResult(width, height, bands, type, WayOut.TILES);
    }

    public static void reserveResult(long width, long height, long bands, PixelType type, WayOut wayOut)
    {
        double bytes = (double) width * height * bands * type.bytes();
        if (bytes > maxValueBytes) {
            throw tooLarge("A raster of %s x %s pixels with %s %s band(s)".formatted(width, height, bands, type.plainName()), bytes, wayOut);
        }
        MemoryBudget.reserve((long) bytes);
    }

    /**
     * The same for any other result that tiles make smaller; {@code what} starts the message.
     */
    public static void reserveResult(String what, double bytes)
    {
        reserveResult(what, bytes, WayOut.TILES);
    }

    public static void reserveResult(String what, double bytes, WayOut wayOut)
    {
        checkValueSize(what, bytes, wayOut);
        MemoryBudget.reserve((long) bytes);
    }

    public static void checkValueSize(String what, double bytes)
    {
        checkValueSize(what, bytes, WayOut.TILES);
    }

    public static void checkValueSize(String what, double bytes, WayOut wayOut)
    {
        if (bytes > maxValueBytes) {
            throw tooLarge(what, bytes, wayOut);
        }
    }

    private static RasterException tooLarge(String what, double bytes, WayOut wayOut)
    {
        return new RasterException(TOO_LARGE, "%s takes %s, more than the %s of one value (raster.max-value-size). %s"
                .formatted(what, megabytes(bytes), megabytes(maxValueBytes), wayOut.advice()));
    }

    static String megabytes(double bytes)
    {
        return Math.ceil(bytes / (1 << 20) * 10) / 10 + " MB";
    }
}
