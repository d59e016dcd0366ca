package io.trinoraster.core.formats;

import io.trinoraster.core.io.StreamCodecs;
import io.trinoraster.core.memory.MemoryBudget;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

import static io.trinoraster.core.io.StreamCodecs.FASTEST_DEFLATE_LEVEL;
import static java.lang.Math.toIntExact;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Writes 8-bit RGBA, several times as fast as Image I/O, for which a map's tiles would wait.
 */
final class PngWriter
{
    private static final byte[] SIGNATURE = "\211PNG\r\n\032\n".getBytes(ISO_8859_1);
    private static final int HEADER_BYTES = 13;
    private static final byte TRUE_COLOR_WITH_ALPHA = 6;
    // A length, a type and a checksum
    private static final int CHUNK_FRAME_BYTES = 12;

    private PngWriter() {}

    /**
     * @param colors row by row, as 0xAARRGGBB
     */
    static byte[] write(int[] colors, int width)
    {
        int height = colors.length / width;
        long rowsBytes = (long) colors.length * Integer.BYTES + height;
        // The rows, the room for their stream, and that stream
        MemoryBudget.reserveCopies(3 * rowsBytes);
        ByteBuffer rows = ByteBuffer.allocate(toIntExact(rowsBytes));
        for (int start = 0; start < colors.length; start += width) {
            // No filter
            rows.put((byte) 0);
            for (int index = start; index < start + width; index++) {
                rows.putInt(Integer.rotateLeft(colors[index], Byte.SIZE));
            }
        }
        byte[] stream = StreamCodecs.deflate(FASTEST_DEFLATE_LEVEL, rows.array());
        ByteBuffer png = ByteBuffer.allocate(SIGNATURE.length + 3 * CHUNK_FRAME_BYTES + HEADER_BYTES + stream.length).put(SIGNATURE);
        putChunk(png, "IHDR", ByteBuffer.allocate(HEADER_BYTES).putInt(width).putInt(height).put((byte) Byte.SIZE).put(TRUE_COLOR_WITH_ALPHA).array());
        putChunk(png, "IDAT", stream);
        putChunk(png, "IEND", new byte[0]);
        return png.array();
    }

    private static void putChunk(ByteBuffer png, String type, byte[] content)
    {
        int start = png.putInt(content.length).position();
        png.put(type.getBytes(ISO_8859_1)).put(content);
        CRC32 checksum = new CRC32();
        checksum.update(png.array(), start, png.position() - start);
        png.putInt((int) checksum.getValue());
    }
}
