package io.trinoraster.core.geotiff.compression;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;

import static java.lang.Math.min;

/**
 * The run-length scheme of section 9 of TIFF 6.0.
 */
public final class PackBits
{
    private static final int MAX_RUN = 128;
    private static final int MIN_RUN = 3;

    private PackBits() {}

    public static int decompress(byte[] input, int offset, int length, byte[] output)
    {
        int end = offset + length;
        int position = offset;
        int written = 0;
        while (position + 1 < end && written < output.length) {
            int header = input[position++];
            if (header >= 0) {
                int count = min(header + 1, min(end - position, output.length - written));
                System.arraycopy(input, position, output, written, count);
                position += count;
                written += count;
            }
            else if (header != Byte.MIN_VALUE) {
                int count = min(1 - header, output.length - written);
                Arrays.fill(output, written, written + count, input[position++]);
                written += count;
            }
        }
        return written;
    }

    /**
     * Packs each row by itself, as the specification asks.
     */
    public static byte[] compress(byte[] input, int rowBytes)
    {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        int position = 0;
        while (position < input.length) {
            int limit = min(position + MAX_RUN, position - position % rowBytes + rowBytes);
            int end = position + 1;
            if (startsRun(input, position, limit)) {
                while (end < limit && input[end] == input[position]) {
                    end++;
                }
                output.write(1 - (end - position));
                output.write(input[position]);
            }
            else {
                while (end < limit && !startsRun(input, end, limit)) {
                    end++;
                }
                output.write(end - position - 1);
                output.write(input, position, end - position);
            }
            position = end;
        }
        return output.toByteArray();
    }

    private static boolean startsRun(byte[] input, int position, int limit)
    {
        return position + MIN_RUN <= limit && input[position] == input[position + 1] && input[position] == input[position + 2];
    }
}
