package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Function;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * Writes a GeoTIFF with all its directories first, and then the blocks from the smallest overview to the full resolution.
 */
public final class GeoTiffWriter
{
    private static final int HEADER_BYTES = 8;
    private static final short LITTLE_ENDIAN_MARK = 0x4949;
    private static final int JPEG_TILE_SIZE = 256;

    private final Raster raster;
    private final Encoding encoding;
    private final boolean cloudOptimized;
    // Each resolution's image, and then its mask if it has one
    private final List<List<ImageWriter>> resolutions = new ArrayList<>();
    private final List<byte[]> blocks = new ArrayList<>();
    private int size;

    private GeoTiffWriter(Raster raster, Encoding encoding, boolean cloudOptimized)
    {
        if (encoding.isJpeg() && raster.pixelType() != PixelType.UINT8) {
            throw invalid("JPEG holds only uint8 pixels, not %s", raster.pixelType().plainName());
        }
        Limits.reserveResult(raster.grid().width(), raster.grid().height(), raster.bands().size(), raster.pixelType());
        this.raster = raster;
        this.encoding = encoding;
        this.cloudOptimized = cloudOptimized;
    }

    public static byte[] write(Raster raster, Encoding encoding)
    {
        GeoTiffWriter writer = new GeoTiffWriter(raster, encoding, false);
        // A JPEG strip could not be wider than 65,500 pixels
        return writer.write(encoding.isJpeg() ? OptionalInt.of(JPEG_TILE_SIZE) : OptionalInt.empty(), _ -> ImmutableList.of());
    }

    public static byte[] writeCloudOptimized(Raster raster, Encoding encoding, Pyramid pyramid)
    {
        GeoTiffWriter writer = new GeoTiffWriter(raster, encoding, true);
        Limits.reserveResult("A tile of %s x %1$s pixels".formatted(pyramid.tileSize()), (double) pyramid.tileSize() * pyramid.tileSize() * ImageWriter.bandsPerBlock(raster.bands().size(), encoding) * raster.pixelType().bytes());
        return writer.write(OptionalInt.of(pyramid.tileSize()), bands -> pyramid.overviews(raster, bands));
    }

    private byte[] write(OptionalInt tileSize, Function<List<Pixels>, List<List<Pixels>>> overviews)
    {
        List<Pixels> bands = raster.bands().stream().map(band -> band.read(raster.grid().window())).collect(toImmutableList());
        ValidityPlan validity = ValidityPlan.of(bands, encoding);
        DescriptionWriter description = new DescriptionWriter(raster, validity, encoding);
        addResolution(bands, tileSize, description, 0);
        for (List<Pixels> overview : overviews.apply(bands)) {
            addResolution(overview, tileSize, description, Tag.SUBFILE_OVERVIEW);
        }
        DirectoryWriter first = resolutions.getFirst().getFirst().directory();
        description.writeMetadata(first);
        description.writeGeoreference(first);

        byte[] preamble = cloudOptimized ? preamble() : new byte[0];
        List<ImageWriter> images = ImmutableList.copyOf(Iterables.concat(resolutions));
        int firstDirectory = HEADER_BYTES + preamble.length + preamble.length % 2;
        grow(firstDirectory);
        images.forEach(image -> grow(image.directory().size()));
        resolutions.reversed().forEach(this::encodeBlocks);

        MemoryBudget.reserve(size);
        ByteBuffer file = ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
        file.putShort(LITTLE_ENDIAN_MARK).putShort((short) TiffInput.CLASSIC_VERSION).putInt(firstDirectory).put(preamble).position(firstDirectory);
        for (ImageWriter image : images) {
            DirectoryWriter directory = image.directory();
            directory.writeTo(file, image == images.getLast() ? 0 : file.position() + directory.size());
        }
        for (byte[] block : blocks) {
            if (cloudOptimized) {
                file.putInt(block.length).put(block).put(block, block.length - Integer.BYTES, Integer.BYTES);
            }
            else {
                file.put(block);
            }
        }
        return file.array();
    }

    private void addResolution(List<Pixels> bands, OptionalInt tileSize, DescriptionWriter description, int subfileType)
    {
        ImageWriter image = ImageWriter.ofSamples(bands, encoding, tileSize);
        description.writeColors(image.directory().longs(Tag.NEW_SUBFILE_TYPE, subfileType));
        List<Pixels> maskSources = description.validity().maskSources(bands);
        if (maskSources.isEmpty()) {
            resolutions.add(ImmutableList.of(image));
            return;
        }
        ImageWriter mask = image.maskOf(maskSources);
        mask.directory().longs(Tag.NEW_SUBFILE_TYPE, subfileType | Tag.SUBFILE_MASK);
        resolutions.add(ImmutableList.of(image, mask));
    }

    /**
     * The note by which GDAL knows a cloud-optimized layout, in which each block has its length before it and its last bytes again after it.
     */
    private byte[] preamble()
    {
        List<ImageWriter> full = resolutions.getFirst();
        boolean onePlaneEach = full.size() == 2 && full.stream().allMatch(image -> image.planes() == 1);
        String layout = "LAYOUT=IFDS_BEFORE_DATA\nBLOCK_ORDER=ROW_MAJOR\nBLOCK_LEADER=SIZE_AS_UINT4\nBLOCK_TRAILER=LAST_4_BYTES_REPEATED\nKNOWN_INCOMPATIBLE_EDITION=NO\n " +
                (onePlaneEach ? "MASK_INTERLEAVED_WITH_IMAGERY=YES\n" : "");
        return String.format(Locale.ROOT, "GDAL_STRUCTURAL_METADATA_SIZE=%06d bytes\n%s", layout.length(), layout).getBytes(US_ASCII);
    }

    // All that belongs to one place lies together, so that one request fetches it
    private void encodeBlocks(List<ImageWriter> images)
    {
        int margin = cloudOptimized ? Integer.BYTES : 0;
        for (int position = 0; position < images.getFirst().positions(); position++) {
            for (ImageWriter image : images) {
                for (int plane = 0; plane < image.planes(); plane++) {
                    Cancellation.poll();
                    byte[] block = image.encode(plane, position);
                    image.place(plane, position, size + margin, block.length);
                    grow(block.length + 2 * margin);
                    blocks.add(block);
                }
            }
        }
    }

    private void grow(int bytes)
    {
        Limits.checkValueSize("The GeoTIFF", (double) size + bytes);
        MemoryBudget.reserve(bytes);
        size += bytes;
    }
}
