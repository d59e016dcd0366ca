package io.trinoraster.core.geotiff;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.BlockShape;
import io.trinoraster.core.io.Decompressor;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;

import static io.trinoraster.core.geotiff.TiffException.damaged;
import static io.trinoraster.core.geotiff.TiffException.refused;
import static java.lang.Math.max;

/**
 * One image of a file (its full resolution, an overview or a mask), and the decoding of its blocks.
 */
final class TiffImage
{
    private static final int LOWEST_BIT_FIRST = 2;
    // Room for the headers of a compressed block that is larger than its pixels
    private static final int COMPRESSION_OVERHEAD = 64 * 1024;

    private final SampleFormat format;
    private final Compression compression;
    private final BlockLayout layout;
    private final Decompressor decompressor;
    private final Predictor predictor;
    private final NoData noData;
    private final boolean swapped;
    private final boolean bitsReversed;

    TiffImage(Directory directory, NoData noData)
    {
        this.noData = noData;
        format = SampleFormat.of(directory);
        compression = Compression.of(directory.integer(Tag.COMPRESSION, Compression.NONE.code()));
        layout = new BlockLayout(directory, format, compression);
        decompressor = Decompressors.create(directory, compression, format, layout);
        predictor = compression.takesPredictor() ? Predictor.of(directory.integer(Tag.PREDICTOR, 1), format) : Predictor.NONE;
        // libtiff swaps samples of 24 bits too, although they are then read as a stream of bits
        boolean words = format.bits() == 24 || (!format.isPacked() && format.bits() > Byte.SIZE);
        swapped = words && directory.input().order() == ByteOrder.BIG_ENDIAN && predictor != Predictor.FLOATING_POINT;
        bitsReversed = directory.integer(Tag.FILL_ORDER, 1) == LOWEST_BIT_FIRST && compression != Compression.JPEG;
    }

    BlockLayout layout()
    {
        return layout;
    }

    PixelType pixelType()
    {
        return format.pixelType();
    }

    /**
     * What the blocks that a sparse file leaves out hold.
     */
    double fillValue()
    {
        double value = noData.value().orElse(0);
        return Double.isNaN(value) && pixelType().isInteger() ? 0 : value;
    }

    /**
     * The size of a whole decoded block, padding included. Refuses blocks that a node cannot afford.
     */
    long blockBytes()
    {
        double bytes = (double) layout.blockWidth() * layout.blockHeight() * layout.bandsPerBlock() * pixelType().bytes();
        if (bytes > Limits.maxValueBytes()) {
            throw refused(
                    "its blocks of %s x %s pixels take %.0f bytes each, more than the %s of one value (raster.max-value-size). Rewrite it with gdal_translate -co TILED=YES",
                    layout.blockWidth(),
                    layout.blockHeight(),
                    bytes,
                    Limits.maxValueBytes());
        }
        return (long) bytes;
    }

    int storedLength(int index)
    {
        long length = layout.length(index);
        if (length > max(Limits.maxValueBytes(), 2 * blockBytes() + COMPRESSION_OVERHEAD) || length > Integer.MAX_VALUE - Long.BYTES) {
            throw damaged("block %s declares %s bytes", index, length);
        }
        return (int) length;
    }

    List<Pixels> decode(TiffBlock block, byte[] input, int inputOffset)
    {
        blockBytes();
        Window window = layout.window(block.index());
        int rowBytes = (int) layout.rowBytes();
        byte[] bytes = input;
        int offset = inputOffset;
        if (bitsReversed) {
            bytes = reverseBits(bytes, offset, block.length());
            offset = 0;
        }
        if (compression != Compression.NONE || swapped) {
            bytes = decompress(block, bytes, offset, window.height());
            offset = 0;
            if (swapped) {
                Words.swapByteOrder(bytes, window.height() * rowBytes, format.bits() / Byte.SIZE);
            }
            predictor.undo(bytes, window.height(), rowBytes, format.bits() / Byte.SIZE, layout.bandsPerBlock());
        }

        Planes planes = new Planes(format, layout.bandsPerBlock(), rowBytes, noData.wide());
        ImmutableList.Builder<Pixels> result = ImmutableList.builderWithExpectedSize(layout.bandsPerBlock());
        for (int band = 0; band < layout.bandsPerBlock(); band++) {
            Pixels pixels = planes.extract(bytes, offset, band, window.width(), window.height());
            result.add(format.kind() == SampleFormat.FLOATING ? Masks.hideNearMisses(pixels, noData.value()) : pixels);
        }
        return result.build();
    }

    private byte[] decompress(TiffBlock block, byte[] input, int offset, int rows)
    {
        // Blocks at the bottom edge may or may not be padded to the full height
        byte[] output = new byte[(int) layout.rowBytes() * layout.blockHeight()];
        BlockShape shape = new BlockShape(layout.blockWidth(), rows, layout.blockHeight(), layout.bandsPerBlock(), format.bits());
        int produced;
        try {
            produced = decompressor.decompress(input, offset, block.length(), shape, output);
        }
        catch (RasterException e) {
            throw e;
        }
        catch (UnsupportedOperationException e) {
            throw refused("%s is not supported", e.getMessage());
        }
        catch (IOException | RuntimeException e) {
            // Decoders meet damaged input with unchecked exceptions of any kind
            throw damaged(e, "%s block %s does not decode".formatted(compression, block.index()));
        }
        if (produced < rows * layout.rowBytes()) {
            throw damaged("%s block %s holds %s bytes, not %s", compression, block.index(), produced, rows * layout.rowBytes());
        }
        return output;
    }

    private static byte[] reverseBits(byte[] input, int offset, int length)
    {
        byte[] reversed = new byte[length];
        for (int i = 0; i < length; i++) {
            reversed[i] = (byte) (Integer.reverse(input[offset + i]) >>> 24);
        }
        return reversed;
    }
}
