package io.trinoraster.core.geotiff.compression;

import java.io.IOException;
import java.util.Arrays;

import static java.lang.Math.min;

/**
 * LZW as section 13 of TIFF 6.0 has it: highest bit first, and codes that grow one code early.
 */
public final class Lzw
{
    private static final int CLEAR = 256;
    private static final int END = 257;
    private static final int FIRST_FREE = 258;
    private static final int MIN_BITS = 9;
    private static final int MAX_BITS = 12;
    private static final int TABLE_SIZE = 1 << MAX_BITS;
    private static final int SHORT_STRING = 8;
    private static final int HASH_BITS = 14;

    private Lzw() {}

    public static int decompress(byte[] input, int offset, int length, byte[] output)
            throws IOException
    {
        if (length > 1 && input[offset] == 0 && (input[offset + 1] & 1) != 0) {
            throw new UnsupportedOperationException("the LZW of before TIFF 6.0");
        }
        // Each string of the table is already in the output: it starts where the code before it was written, and ends one byte into the next
        int[] starts = new int[TABLE_SIZE + 1];
        int next = FIRST_FREE - 1;
        int bits = MIN_BITS;
        int buffer = 0;
        int buffered = 0;
        int position = offset;
        int end = offset + length;
        int written = 0;
        while (written < output.length) {
            while (buffered < bits && position < end) {
                buffer = buffer << Byte.SIZE | input[position++] & 0xFF;
                buffered += Byte.SIZE;
            }
            buffered -= bits;
            int code = buffer >>> buffered & (1 << bits) - 1;
            if (buffered < 0 || code == END) {
                break;
            }
            if (code == CLEAR) {
                next = FIRST_FREE - 1;
                bits = MIN_BITS;
                continue;
            }
            if (next < TABLE_SIZE) {
                next++;
                starts[next] = written;
                if (next == (1 << bits) - 1 && bits < MAX_BITS) {
                    bits++;
                }
            }
            if (code < CLEAR) {
                output[written++] = (byte) code;
            }
            else if (code < next) {
                int count = min(starts[code + 1] - starts[code] + 1, output.length - written);
                copy(output, starts[code], written, count);
                written += count;
            }
            else {
                throw new IOException("a code comes before its definition");
            }
        }
        return written;
    }

    // The last byte of the source may be the first of the target
    private static void copy(byte[] bytes, int from, int to, int count)
    {
        if (count <= SHORT_STRING) {
            for (int i = 0; i < count; i++) {
                bytes[to + i] = bytes[from + i];
            }
            return;
        }
        System.arraycopy(bytes, from, bytes, to, count - 1);
        bytes[to + count - 1] = bytes[from + count - 1];
    }

    public static byte[] compress(byte[] input)
    {
        CodeWriter writer = new CodeWriter(input.length);
        // Each entry is a prefix's code, the byte after it and their own code; no entry is 0
        int[] table = new int[1 << HASH_BITS];
        int next = FIRST_FREE;
        writer.write(CLEAR, next);
        int prefix = input[0] & 0xFF;
        for (int i = 1; i < input.length; i++) {
            int key = prefix << Byte.SIZE | input[i] & 0xFF;
            int slot = key * 0x9E37_79B1 >>> Integer.SIZE - HASH_BITS;
            while (table[slot] != 0 && table[slot] >>> MAX_BITS != key) {
                slot = slot + 1 & table.length - 1;
            }
            if (table[slot] != 0) {
                prefix = table[slot] & TABLE_SIZE - 1;
                continue;
            }
            writer.write(prefix, next);
            table[slot] = key << MAX_BITS | next++;
            prefix = input[i] & 0xFF;
            if (next == TABLE_SIZE - 2) {
                writer.write(CLEAR, next);
                Arrays.fill(table, 0);
                next = FIRST_FREE;
            }
        }
        writer.write(prefix, next);
        writer.write(END, next + 1);
        return writer.finish();
    }

    private static final class CodeWriter
    {
        private final byte[] output;
        private int size;
        private int buffer;
        private int buffered;

        CodeWriter(int inputLength)
        {
            // At worst a code of 12 bits for each byte, and the codes that clear and end
            output = new byte[inputLength + inputLength / 2 + inputLength / 1024 + 8];
        }

        void write(int code, int nextFree)
        {
            int bits = Integer.SIZE - Integer.numberOfLeadingZeros(nextFree);
            buffer = buffer << bits | code;
            buffered += bits;
            while (buffered >= Byte.SIZE) {
                buffered -= Byte.SIZE;
                output[size++] = (byte) (buffer >>> buffered);
            }
        }

        byte[] finish()
        {
            if (buffered > 0) {
                output[size++] = (byte) (buffer << Byte.SIZE - buffered);
            }
            return Arrays.copyOf(output, size);
        }
    }
}
