package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Samples;
import io.trinoraster.core.model.Window;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;

import static io.trinoraster.core.geotiff.DirectoryWriter.repeat;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Encodes the blocks and the structural tags of one image of a written file: either samples, or the validity of samples at a bit each.
 */
final class ImageWriter
{
    private static final int STRIP_BYTES = 64 * 1024;
    // Pictures are interleaved for other programs' sake; with more bands, readers can fetch only those that they need
    private static final int MAX_INTERLEAVED_BANDS = 4;
    private static final SampleFormat ONE_BIT = new SampleFormat(SampleFormat.UNSIGNED, 1);

    private final Resolution resolution;
    private final List<? extends PixelSource> bands;
    private final SampleFormat format;
    private final Encoding encoding;
    private final int bandsPerBlock;
    private final boolean tiled;
    private final int width;
    private final int height;
    private final int blockWidth;
    private final int blockHeight;
    private final long[] offsets;
    private final int[] lengths;
    private final DirectoryWriter directory = new DirectoryWriter();

    static ImageWriter ofSamples(Resolution resolution, Encoding encoding, OptionalInt tileSize)
    {
        int bandsPerBlock = bandsPerBlock(resolution.bands().size(), encoding);
        int stripHeight = clamp(STRIP_BYTES / ((long) resolution.width() * bandsPerBlock * resolution.type().bytes()), 1, resolution.height());
        return new ImageWriter(resolution, resolution.bands(), SampleFormat.of(resolution.type()), encoding, bandsPerBlock, tileSize, tileSize.orElse(stripHeight));
    }

    static int bandsPerBlock(int bands, Encoding encoding)
    {
        boolean interleaved = encoding.isJpeg() ? bands == 3 : bands <= MAX_INTERLEAVED_BANDS;
        return interleaved ? bands : 1;
    }

    /**
     * A mask image with the same blocks as this one, and a plane for each source.
     */
    ImageWriter maskOf(List<? extends PixelSource> sources)
    {
        ImageWriter mask = new ImageWriter(resolution, sources, ONE_BIT, Encoding.MASKS, 1, tiled ? OptionalInt.of(blockWidth) : OptionalInt.empty(), blockHeight);
        mask.directory.shorts(Tag.PHOTOMETRIC, Tag.TRANSPARENCY_MASK);
        if (sources.size() > 1) {
            mask.directory.shorts(Tag.EXTRA_SAMPLES, new int[sources.size() - 1]);
        }
        return mask;
    }

    private ImageWriter(Resolution resolution, List<? extends PixelSource> bands, SampleFormat format, Encoding encoding, int bandsPerBlock, OptionalInt tileSize, int blockHeight)
    {
        this.resolution = resolution;
        this.bands = bands;
        this.format = format;
        this.encoding = encoding;
        this.bandsPerBlock = bandsPerBlock;
        this.blockHeight = blockHeight;
        tiled = tileSize.isPresent();
        width = resolution.width();
        height = resolution.height();
        blockWidth = tileSize.orElse(width);
        offsets = new long[positions() * planes()];
        lengths = new int[offsets.length];

        directory.longs(Tag.IMAGE_WIDTH, width)
                .longs(Tag.IMAGE_LENGTH, height)
                .shorts(Tag.BITS_PER_SAMPLE, repeat(format.bits(), bands.size()))
                .shorts(Tag.SAMPLE_FORMAT, repeat(format.kind(), bands.size()))
                .shorts(Tag.COMPRESSION, encoding.compression().code())
                .shorts(Tag.SAMPLES_PER_PIXEL, bands.size())
                .shorts(Tag.PLANAR_CONFIGURATION, planes() == 1 ? 1 : BlockLayout.SEPARATE_PLANES);
        if (tiled) {
            directory.longs(Tag.TILE_WIDTH, blockWidth).longs(Tag.TILE_LENGTH, blockHeight);
        }
        else {
            directory.longs(Tag.ROWS_PER_STRIP, blockHeight);
        }
    }

    DirectoryWriter directory()
    {
        return directory;
    }

    /**
     * The tags, with the positions of the blocks placed so far.
     */
    DirectoryWriter placedDirectory(TiffVariant variant)
    {
        return directory.offsets(tiled ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS, variant, offsets).longs(tiled ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS, lengths);
    }

    /**
     * The number of blocks in one plane.
     */
    int positions()
    {
        return ceilDiv(width, blockWidth) * ceilDiv(height, blockHeight);
    }

    int planes()
    {
        return bands.size() / bandsPerBlock;
    }

    void place(int plane, int position, long offset, int length)
    {
        offsets[plane * positions() + position] = offset;
        lengths[plane * positions() + position] = length;
    }

    boolean hasData(int position)
    {
        return resolution.hasData().test(window(position));
    }

    private Window window(int position)
    {
        int x = position % ceilDiv(width, blockWidth) * blockWidth;
        int y = position / ceilDiv(width, blockWidth) * blockHeight;
        return new Window(x, y, min(blockWidth, width - x), min(blockHeight, height - y));
    }

    byte[] encode(int plane, int position)
    {
        Window window = window(position);
        int rows = tiled ? blockHeight : window.height();
        int rowBytes = (int) format.rowBytes((long) blockWidth * bandsPerBlock);
        byte[] block = new byte[rows * rowBytes];
        if (format.equals(ONE_BIT)) {
            putValidity(bands.get(plane).read(window), block, rowBytes);
        }
        else {
            for (int band = 0; band < bandsPerBlock; band++) {
                putSamples(bands.get(plane * bandsPerBlock + band).read(window), band, block, rowBytes);
            }
        }
        if (encoding.isJpeg()) {
            repeatEdges(block, window.width() * bandsPerBlock, window.height(), rowBytes);
        }
        return encoding.compress(block, blockWidth, rows, bandsPerBlock);
    }

    private void putSamples(Pixels pixels, int band, byte[] block, int rowBytes)
    {
        PixelType type = pixels.type();
        byte[] row = new byte[pixels.width() * type.bytes()];
        ByteBuffer rowBuffer = ByteBuffer.wrap(row).order(LITTLE_ENDIAN);
        int step = bandsPerBlock * type.bytes();
        for (int y = 0; y < pixels.height(); y++) {
            Samples.toBytes(pixels.samples(), y * pixels.width(), pixels.width(), rowBuffer, 0);
            if (bandsPerBlock == 1) {
                System.arraycopy(row, 0, block, y * rowBytes, row.length);
                continue;
            }
            for (int part = 0; part < type.bytes(); part++) {
                int target = y * rowBytes + band * type.bytes() + part;
                for (int x = 0; x < pixels.width(); x++) {
                    block[target + x * step] = row[x * type.bytes() + part];
                }
            }
        }
    }

    private void putValidity(Pixels pixels, byte[] block, int rowBytes)
    {
        double[] values = new double[pixels.width()];
        for (int y = 0; y < pixels.height(); y++) {
            pixels.readValues(y * pixels.width(), values.length, values, 0);
            for (int x = 0; x < values.length; x++) {
                block[y * rowBytes + (x >> 3)] |= (byte) (Double.isNaN(values[x]) ? 0 : 0x80 >> (x & 7));
            }
        }
    }

    // Black padding would bleed into the picture
    private void repeatEdges(byte[] block, int usedBytes, int usedRows, int rowBytes)
    {
        for (int start = 0; start < block.length; start += rowBytes) {
            if (start >= usedRows * rowBytes) {
                System.arraycopy(block, start - rowBytes, block, start, rowBytes);
                continue;
            }
            for (int i = start + usedBytes; i < start + rowBytes; i++) {
                block[i] = block[i - bandsPerBlock];
            }
        }
    }
}
