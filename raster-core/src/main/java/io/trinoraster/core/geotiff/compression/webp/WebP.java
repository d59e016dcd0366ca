package io.trinoraster.core.geotiff.compression.webp;

import com.twelvemonkeys.imageio.plugins.webp.lossless.VP8LDecoder;
import io.trinoraster.core.io.BlockShape;

import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

import static java.lang.Math.clamp;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * A block that is a WebP file (RFC 9649): lossless, or lossy with or without a lossless alpha channel.
 */
public final class WebP
{
    private static final int FILE_HEADER_BYTES = 12;
    private static final int CHUNK_HEADER_BYTES = 8;
    private static final int LOSSLESS_HEADER_BYTES = 5;
    private static final int SIZE_BITS = 14;
    private static final int CHANNELS = 4;
    private static final int GREEN = 1;
    private static final int ALPHA = 3;

    private WebP() {}

    public static int decompress(byte[] input, int offset, int length, BlockShape shape, byte[] output)
            throws IOException
    {
        if (shape.bands() != 3 && shape.bands() != CHANNELS) {
            throw new IOException("WebP holds 3 or 4 interleaved bands");
        }
        byte[] rgba = decode(ByteBuffer.wrap(input).slice(offset, length).order(LITTLE_ENDIAN), shape);
        int written = 0;
        for (int pixel = 0; pixel < rgba.length; pixel += CHANNELS) {
            for (int band = 0; band < shape.bands(); band++) {
                output[written++] = rgba[pixel + band];
            }
        }
        return written;
    }

    private static byte[] decode(ByteBuffer file, BlockShape shape)
            throws IOException
    {
        Optional<ByteBuffer> alpha = Optional.empty();
        int position = FILE_HEADER_BYTES;
        while (position + CHUNK_HEADER_BYTES <= file.limit()) {
            String name = US_ASCII.decode(file.slice(position, Integer.BYTES)).toString();
            ByteBuffer chunk = file.slice(position + CHUNK_HEADER_BYTES, file.getInt(position + Integer.BYTES)).order(LITTLE_ENDIAN);
            if (name.equals("ALPH")) {
                alpha = Optional.of(chunk);
            }
            else if (name.equals("VP8L")) {
                int sizes = chunk.getInt(1);
                int height = (sizes >> SIZE_BITS & (1 << SIZE_BITS) - 1) + 1;
                shape.check((sizes & (1 << SIZE_BITS) - 1) + 1, height);
                return decodeLossless(chunk.position(LOSSLESS_HEADER_BYTES), shape.width(), height);
            }
            else if (name.equals("VP8 ")) {
                byte[] rgba = new Vp8Frame(chunk, shape).toRgba();
                if (alpha.isPresent()) {
                    addAlpha(alpha.get(), rgba, shape.width());
                }
                return rgba;
            }
            position += CHUNK_HEADER_BYTES + chunk.limit() + chunk.limit() % 2;
        }
        throw new IOException("it holds no WebP picture");
    }

    private static byte[] decodeLossless(ByteBuffer data, int width, int height)
            throws IOException
    {
        // The decoder skips the bytes of a header, and reads ahead
        byte[] stream = new byte[LOSSLESS_HEADER_BYTES + data.remaining() + 2 * Long.BYTES];
        data.get(stream, LOSSLESS_HEADER_BYTES, data.remaining());
        WritableRaster raster = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, width, height, CHANNELS, null);
        try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(stream))) {
            input.setByteOrder(LITTLE_ENDIAN);
            new VP8LDecoder(input, false).readVP8Lossless(raster, true, null, width, height);
        }
        return ((DataBufferByte) raster.getDataBuffer()).getData();
    }

    private static void addAlpha(ByteBuffer chunk, byte[] rgba, int width)
            throws IOException
    {
        int flags = chunk.get();
        int pixels = rgba.length / CHANNELS;
        byte[] compressed = (flags & 3) == 0 ? null : decodeLossless(chunk, width, pixels / width);
        for (int pixel = 0; pixel < pixels; pixel++) {
            int stored = compressed == null ? chunk.get() : compressed[pixel * CHANNELS + GREEN];
            rgba[pixel * CHANNELS + ALPHA] = (byte) (stored + predictAlpha(flags >> 2 & 3, rgba, pixel, width));
        }
    }

    private static int predictAlpha(int filter, byte[] rgba, int pixel, int width)
    {
        if (filter == 0 || pixel == 0) {
            return 0;
        }
        if (pixel < width || (filter == 1 && pixel % width != 0)) {
            return alphaAt(rgba, pixel - 1);
        }
        if (pixel % width == 0 || filter == 2) {
            return alphaAt(rgba, pixel - width);
        }
        return clamp(alphaAt(rgba, pixel - 1) + alphaAt(rgba, pixel - width) - alphaAt(rgba, pixel - width - 1), 0, 255);
    }

    private static int alphaAt(byte[] rgba, int pixel)
    {
        return rgba[pixel * CHANNELS + ALPHA] & 0xFF;
    }
}
