package io.trinoraster.core.geotiff;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.toIntExact;

/**
 * Writes one raster as a GeoTIFF in memory.
 */
public final class GeoTiffWriter
{
    private static final int JPEG_TILE_SIZE = 256;

    private GeoTiffWriter() {}

    public static byte[] write(Raster raster, Encoding encoding)
    {
        List<Pixels> bands = readBands(raster, encoding);
        // A JPEG strip could not be wider than 65,500 pixels
        OptionalInt tileSize = encoding.isJpeg() ? OptionalInt.of(JPEG_TILE_SIZE) : OptionalInt.empty();
        return toBytes(TiffLayout.plain(new DescriptionWriter(raster, ValidityPlan.of(bands, encoding), encoding), Resolution.of(bands), tileSize));
    }

    public static byte[] writeCloudOptimized(Raster raster, Encoding encoding, Pyramid pyramid)
    {
        List<Pixels> bands = readBands(raster, encoding);
        double tileBytes = (double) pyramid.tileSize() * pyramid.tileSize() * ImageWriter.bandsPerBlock(bands.size(), encoding) * raster.pixelType().bytes();
        Limits.reserveResult("A tile of %s x %1$s pixels".formatted(pyramid.tileSize()), tileBytes, WayOut.SMALLER_TILE_SIZE);
        List<Resolution> resolutions = Stream.concat(Stream.of(bands), pyramid.overviews(raster, bands).stream()).map(Resolution::of).collect(toImmutableList());
        return toBytes(TiffLayout.cloudOptimized(new DescriptionWriter(raster, ValidityPlan.of(bands, encoding), encoding), resolutions, pyramid.tileSize()));
    }

    private static List<Pixels> readBands(Raster raster, Encoding encoding)
    {
        if (encoding.isJpeg() && raster.pixelType() != PixelType.UINT8) {
            throw invalid("JPEG holds only uint8 pixels, not %s", raster.pixelType().plainName());
        }
        double bytes = (double) raster.grid().size() * raster.bands().size() * raster.pixelType().bytes();
        Limits.reserveResult("A GeoTIFF of %s x %s pixels".formatted(raster.grid().width(), raster.grid().height()), bytes, WayOut.WRITE_COG);
        return raster.bands().stream().map(band -> band.read(raster.grid().window())).collect(toImmutableList());
    }

    private static byte[] toBytes(TiffLayout layout)
    {
        List<byte[]> blocks = new ArrayList<>();
        AtomicLong size = new AtomicLong(layout.headerSize(TiffVariant.CLASSIC));
        layout.writeBlocks(size.get(), block -> {
            Limits.checkValueSize("The GeoTIFF", size.addAndGet(block.length), WayOut.WRITE_COG);
            MemoryBudget.reserve(block.length);
            blocks.add(block);
        });
        MemoryBudget.reserve(size.get());
        ByteBuffer file = ByteBuffer.allocate(toIntExact(size.get())).put(layout.header(TiffVariant.CLASSIC));
        blocks.forEach(file::put);
        return file.array();
    }
}
