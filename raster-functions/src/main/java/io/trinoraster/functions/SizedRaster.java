package io.trinoraster.functions;

import com.google.common.collect.Lists;
import io.airlift.slice.SizeOf;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.codec.DeferredPixels;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.codec.PlainPixels;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.OnDemandPixels;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.trinoraster.functions.CoreCalls.call;

/**
 * A raster as a block holds it.
 *
 * @param bytes about what it takes when it is written out, which is how the engine sizes pages
 * @param ownBytes the memory that it holds, apart from its stored rows
 * @param storedRows a band of each table row from which it fetches pixels
 */
record SizedRaster(Raster raster, long bytes, long ownBytes, List<DeferredPixels> storedRows)
{
    private static final int HEADER_BYTES = 320;
    private static final int BAND_BYTES = 64;
    private static final int BAND_INFO_BYTES = 160;
    private static final int BOXED_COLOR_BYTES = 20;
    private static final int BYTES_PER_HEAP_CHECK = 1 << 20;
    // Trino gathers smaller rows into pages, by when their scan has let go of their chunks
    private static final int UNMERGED_ROW_BYTES = 512 << 10;

    /**
     * Computes the bands that are still to be computed, so that this happens once however many read the block.
     */
    static SizedRaster finish(Raster raster)
    {
        return call(() -> {
            List<Band> bands = Lists.transform(raster.bands(), band -> finish(raster, band));
            SizedRaster finished = of(raster.withBands(raster.pixelType(), bands));
            // Masks and headers come on top of the samples, whose size each function has checked
            Limits.checkValueSize("The raster", finished.raster().bands().stream().mapToLong(band -> heldPixelBytes(band.source())).sum() / 2.0);
            return finished;
        });
    }

    private static Band finish(Raster raster, Band band)
    {
        if (SourceSerde.knows(band.source()) && !(band.source() instanceof Pixels)) {
            return band;
        }
        // Packing 16-bit imagery costs less than the memory and transfers that it spares, and a table needs it anyway
        boolean packs = band.info().packing().map(Packing::type).orElse(raster.pixelType()).bytes() == Short.BYTES;
        return new Band(band.info(), packs ? BandCodec.encode(raster, band) : Limits.readWhole(raster, band));
    }

    static SizedRaster of(Raster finished)
    {
        long ownBytes = HEADER_BYTES + textBytes(finished.crs().text()) + estimatedSizeOf(finished.tags(), SizeOf::estimatedSizeOf, SizeOf::estimatedSizeOf);
        long deferredBytes = 0;
        List<DeferredPixels> storedRows = new ArrayList<>(1);
        for (Band band : finished.bands()) {
            ownBytes += BAND_BYTES + infoBytes(band.info()) + band.source().descriptionBytes() + heldPixelBytes(band.source());
            // Its scan accounts for what has been read of it. Away from its scan it is only a reference
            if (band.source() instanceof OnDemandPixels unread && unread.source().holdsPixels()) {
                deferredBytes += Math.min(unread.sizeInBytes(), unread.leavesAs().isPresent() ? UNMERGED_ROW_BYTES : Limits.maxValueBytes());
            }
            if (band.source() instanceof DeferredPixels deferred) {
                deferredBytes += deferred.expectedBytes();
                if (storedRows.isEmpty() || storedRows.getLast().row() != deferred.row()) {
                    storedRows.add(deferred);
                }
            }
        }
        checkHeapNowAndThen(ownBytes + deferredBytes);
        return new SizedRaster(finished, ownBytes + deferredBytes, ownBytes, storedRows);
    }

    // Trino does not count what any_value keeps for each group, so rasters from a scan or an exchange could fill the heap unseen
    private static void checkHeapNowAndThen(long bytes)
    {
        if (ThreadLocalRandom.current().nextInt(BYTES_PER_HEAP_CHECK) < bytes) {
            CoreCalls.run(() -> MemoryBudget.checkRoomFor(BYTES_PER_HEAP_CHECK));
        }
    }

    private static long heldPixelBytes(PixelSource source)
    {
        return switch (source) {
            case EncodedPixels encoded -> encoded.length();
            case PlainPixels plain -> plain.length();
            case Pixels decoded -> decoded.sizeInBytes();
            default -> 0;
        };
    }

    private static long infoBytes(BandInfo info)
    {
        return info == BandInfo.PLAIN ? 0 : BAND_INFO_BYTES + textBytes(info.name()) + textBytes(info.unit()) + (long) BOXED_COLOR_BYTES * info.colorTable().size();
    }

    private static long textBytes(Optional<String> text)
    {
        return estimatedSizeOf(text.orElse(null));
    }
}
