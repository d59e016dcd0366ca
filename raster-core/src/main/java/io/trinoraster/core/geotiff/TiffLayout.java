package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelSource;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.Consumer;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * Lays a GeoTIFF out with all its directories first, and then the blocks from the smallest overview to the full resolution.
 */
final class TiffLayout
{
    private final boolean cloudOptimized;
    // Each resolution's image, and then its mask if it has one
    private final List<List<ImageWriter>> resolutions = new ArrayList<>();

    static TiffLayout plain(DescriptionWriter description, Resolution resolution, OptionalInt tileSize)
    {
        return new TiffLayout(description, ImmutableList.of(resolution), tileSize, false);
    }

    static TiffLayout cloudOptimized(DescriptionWriter description, List<Resolution> resolutions, int tileSize)
    {
        return new TiffLayout(description, resolutions, OptionalInt.of(tileSize), true);
    }

    private TiffLayout(DescriptionWriter description, List<Resolution> levels, OptionalInt tileSize, boolean cloudOptimized)
    {
        this.cloudOptimized = cloudOptimized;
        for (Resolution level : levels) {
            resolutions.add(images(level, tileSize, description, resolutions.isEmpty() ? 0 : Tag.SUBFILE_OVERVIEW));
        }
        DirectoryWriter first = resolutions.getFirst().getFirst().directory();
        description.writeMetadata(first);
        description.writeGeoreference(first);
    }

    private static List<ImageWriter> images(Resolution resolution, OptionalInt tileSize, DescriptionWriter description, int subfileType)
    {
        ImageWriter image = ImageWriter.ofSamples(resolution, description.encoding(), tileSize);
        description.writeColors(image.directory().longs(Tag.NEW_SUBFILE_TYPE, subfileType));
        List<? extends PixelSource> maskSources = description.validity().maskSources(resolution.bands());
        if (maskSources.isEmpty()) {
            return ImmutableList.of(image);
        }
        ImageWriter mask = image.maskOf(maskSources);
        mask.directory().longs(Tag.NEW_SUBFILE_TYPE, subfileType | Tag.SUBFILE_MASK);
        return ImmutableList.of(image, mask);
    }

    int headerSize(TiffVariant variant)
    {
        return firstDirectory(variant) + resolutions.stream().flatMap(List::stream).mapToInt(image -> image.placedDirectory(variant).size(variant)).sum();
    }

    /**
     * Encodes the blocks, which start at the given position in the file, and returns where they end.
     */
    long writeBlocks(long start, Consumer<byte[]> output)
    {
        long end = start;
        for (List<ImageWriter> images : resolutions.reversed()) {
            for (int position = 0; position < images.getFirst().positions(); position++) {
                Cancellation.poll();
                if (images.getFirst().hasData(position)) {
                    end = writeBlocksAt(images, position, end, output);
                }
            }
        }
        return end;
    }

    // All that belongs to one place lies together, so that one request fetches it
    private long writeBlocksAt(List<ImageWriter> images, int position, long start, Consumer<byte[]> output)
    {
        long end = start;
        for (ImageWriter image : images) {
            for (int plane = 0; plane < image.planes(); plane++) {
                Cancellation.poll();
                byte[] block = image.encode(plane, position);
                image.place(plane, position, cloudOptimized ? end + Integer.BYTES : end, block.length);
                byte[] stored = cloudOptimized ? framed(block) : block;
                output.accept(stored);
                end += stored.length;
            }
        }
        return end;
    }

    private static byte[] framed(byte[] block)
    {
        return ByteBuffer.allocate(block.length + 2 * Integer.BYTES).order(LITTLE_ENDIAN)
                .putInt(block.length)
                .put(block)
                .put(block, block.length - Integer.BYTES, Integer.BYTES)
                .array();
    }

    /**
     * The start of the file, once its blocks are written.
     */
    byte[] header(TiffVariant variant)
    {
        ByteBuffer header = ByteBuffer.allocate(headerSize(variant)).order(LITTLE_ENDIAN);
        variant.putSignature(header, firstDirectory(variant));
        header.put(preamble()).position(firstDirectory(variant));
        List<ImageWriter> images = ImmutableList.copyOf(Iterables.concat(resolutions));
        for (ImageWriter image : images) {
            DirectoryWriter directory = image.placedDirectory(variant);
            directory.writeTo(header, variant, image == images.getLast() ? 0 : header.position() + directory.size(variant));
        }
        return header.array();
    }

    private int firstDirectory(TiffVariant variant)
    {
        int length = preamble().length;
        return variant.signatureBytes() + length + length % 2;
    }

    /**
     * The note by which GDAL knows a cloud-optimized layout, in which each block has its length before it and its last bytes again after it.
     */
    private byte[] preamble()
    {
        if (!cloudOptimized) {
            return new byte[0];
        }
        List<ImageWriter> full = resolutions.getFirst();
        boolean onePlaneEach = full.size() == 2 && full.stream().allMatch(image -> image.planes() == 1);
        String layout = "LAYOUT=IFDS_BEFORE_DATA\nBLOCK_ORDER=ROW_MAJOR\nBLOCK_LEADER=SIZE_AS_UINT4\nBLOCK_TRAILER=LAST_4_BYTES_REPEATED\nKNOWN_INCOMPATIBLE_EDITION=NO\n " +
                (onePlaneEach ? "MASK_INTERLEAVED_WITH_IMAGERY=YES\n" : "");
        return String.format(Locale.ROOT, "GDAL_STRUCTURAL_METADATA_SIZE=%06d bytes\n%s", layout.length(), layout).getBytes(US_ASCII);
    }
}
