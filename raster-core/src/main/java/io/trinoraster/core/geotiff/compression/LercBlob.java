package io.trinoraster.core.geotiff.compression;

import io.trinoraster.core.io.BlockShape;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

import static java.lang.Math.ceilDiv;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

/**
 * Decodes one blob of LERC 2.3 or 2.4, the version that TIFF uses, into some bands of a block. Pixels outside its mask become NaN, or 0 if they are integers.
 */
final class LercBlob
{
    static final int HEADER_BYTES = 62;

    private static final String SIGNATURE = "Lerc2 ";
    private static final int CHECKSUM_END = 14;
    private static final int MAX_TILE_SIZE = 32;
    private static final int HUFFMAN_OF_DIFFERENCES = 1;
    private static final int RAW_TILE = 0;
    private static final int PACKED_TILE = 1;
    private static final int ZERO_TILE = 2;

    private final ByteBuffer input;
    private final ByteBuffer output;
    private final int bands;
    private final int firstBand;
    private final int version;
    private final int height;
    private final int width;
    private final int depth;
    private final int validCount;
    private final int tileSize;
    private final LercType type;
    private final double maximumError;
    private final double[] minimums;
    private final double[] maximums;
    private byte[] mask;

    /**
     * Reads the header, and moves the buffer past the blob.
     */
    LercBlob(ByteBuffer blobs, BlockShape shape, ByteBuffer output, int firstBand)
            throws IOException
    {
        this.input = blobs.slice().order(LITTLE_ENDIAN);
        this.output = output;
        this.bands = shape.bands();
        this.firstBand = firstBand;
        byte[] signature = new byte[SIGNATURE.length()];
        input.get(signature);
        if (!new String(signature, US_ASCII).equals(SIGNATURE)) {
            throw new IOException("it lacks the signature of LERC 2");
        }
        version = input.getInt();
        if (version != 3 && version != 4) {
            throw new UnsupportedOperationException("LERC version 2." + version);
        }
        int checksum = input.getInt();
        height = input.getInt();
        width = input.getInt();
        depth = version == 4 ? input.getInt() : 1;
        validCount = input.getInt();
        tileSize = input.getInt();
        input.limit(input.getInt());
        blobs.position(blobs.position() + input.limit());
        if (checksum != fletcher32()) {
            throw new IOException("its checksum is wrong");
        }
        type = LercType.of(input.getInt());
        shape.check(width, height);
        if (depth < 1 || depth > bands - firstBand || type.bytes() * Byte.SIZE != shape.bits() || tileSize < 1 || tileSize > MAX_TILE_SIZE) {
            throw new IOException("its header does not fit the image");
        }
        maximumError = input.getDouble();
        minimums = new double[depth];
        maximums = new double[depth];
        Arrays.fill(minimums, input.getDouble());
        Arrays.fill(maximums, input.getDouble());
    }

    private int fletcher32()
    {
        int low = 0xFFFF;
        int high = 0xFFFF;
        for (int i = CHECKSUM_END; i < input.limit(); i += 2) {
            low = fold(low + (Byte.toUnsignedInt(input.get(i)) << Byte.SIZE) + (i + 1 < input.limit() ? Byte.toUnsignedInt(input.get(i + 1)) : 0));
            high = fold(high + low);
        }
        return high << Short.SIZE | low;
    }

    private static int fold(int sum)
    {
        return (sum & 0xFFFF) + (sum >>> Short.SIZE);
    }

    int depth()
    {
        return depth;
    }

    int pixels()
    {
        return width * height;
    }

    byte[] mask()
    {
        return mask;
    }

    boolean isValid(int pixel)
    {
        return (mask[pixel >> 3] & 0x80 >> (pixel & 7)) != 0;
    }

    void decode(byte[] previousMask)
            throws IOException
    {
        readMask(previousMask);
        for (int pixel = 0; pixel < pixels() && validCount < pixels(); pixel++) {
            for (int band = 0; band < depth; band++) {
                write(pixel, band, Double.NaN);
            }
        }
        if (validCount == 0) {
            return;
        }
        if (version == 4 && minimums[0] != maximums[0]) {
            Arrays.setAll(minimums, _ -> type.read(input));
            Arrays.setAll(maximums, _ -> type.read(input));
        }
        if (Arrays.equals(minimums, maximums) || (depth == 1 && minimums[0] == maximums[0])) {
            readInOrder(band -> minimums[band]);
            return;
        }
        if (input.get() != 0) {
            readInOrder(_ -> type.read(input));
            return;
        }
        int huffmanMode = type.bytes() == 1 && maximumError == 0.5 ? input.get() : 0;
        if (huffmanMode == 0) {
            readTiles();
            return;
        }
        LercHuffman huffman = new LercHuffman(input);
        int bias = type == LercType.INT8 ? 128 : 0;
        if (huffmanMode == HUFFMAN_OF_DIFFERENCES) {
            readDifferences(huffman, bias);
        }
        else {
            readInOrder(_ -> huffman.readSymbol() - bias);
        }
    }

    private void readMask(byte[] previousMask)
    {
        int storedLength = input.getInt();
        int length = ceilDiv(pixels(), Byte.SIZE);
        if (validCount == 0 || validCount == pixels()) {
            mask = new byte[length];
            Arrays.fill(mask, (byte) (validCount == 0 ? 0 : -1));
        }
        else if (storedLength == 0) {
            mask = previousMask;
        }
        else {
            mask = LercBits.readRuns(input.slice().order(LITTLE_ENDIAN), length);
        }
        input.position(input.position() + storedLength);
    }

    private void readInOrder(Samples samples)
            throws IOException
    {
        for (int pixel = 0; pixel < pixels(); pixel++) {
            for (int band = 0; band < depth && isValid(pixel); band++) {
                write(pixel, band, samples.next(band));
            }
        }
    }

    private void readDifferences(LercHuffman huffman, int bias)
            throws IOException
    {
        for (int band = 0; band < depth; band++) {
            byte previous = 0;
            for (int pixel = 0; pixel < pixels(); pixel++) {
                if (!isValid(pixel)) {
                    continue;
                }
                boolean hasLeft = pixel % width > 0 && isValid(pixel - 1);
                if (!hasLeft && pixel >= width && isValid(pixel - width)) {
                    previous = output.get(sample(pixel - width, band));
                }
                previous = (byte) (previous + huffman.readSymbol() - bias);
                output.put(sample(pixel, band), previous);
            }
        }
    }

    private void readTiles()
            throws IOException
    {
        int[] validPixels = new int[tileSize * tileSize];
        int[] steps = new int[tileSize * tileSize];
        for (int top = 0; top < height; top += tileSize) {
            for (int left = 0; left < width; left += tileSize) {
                int count = 0;
                for (int y = top; y < min(top + tileSize, height); y++) {
                    for (int x = left; x < min(left + tileSize, width); x++) {
                        if (isValid(y * width + x)) {
                            validPixels[count++] = y * width + x;
                        }
                    }
                }
                for (int band = 0; band < depth; band++) {
                    readTile(band, validPixels, count, steps);
                }
            }
        }
    }

    private void readTile(int band, int[] validPixels, int count, int[] steps)
            throws IOException
    {
        int header = Byte.toUnsignedInt(input.get());
        int mode = header & 3;
        if (mode == RAW_TILE) {
            for (int i = 0; i < count; i++) {
                write(validPixels[i], band, type.read(input));
            }
            return;
        }
        double offset = mode == ZERO_TILE ? 0 : type.reduce(header >> 6).read(input);
        if (mode == PACKED_TILE && LercBits.read(input, steps) != count) {
            throw new IOException("a tile does not fit the mask");
        }
        for (int i = 0; i < count; i++) {
            write(validPixels[i], band, mode == PACKED_TILE ? min(offset + steps[i] * (2 * maximumError), maximums[band]) : offset);
        }
    }

    private void write(int pixel, int band, double value)
    {
        type.write(output, sample(pixel, band), value);
    }

    private int sample(int pixel, int band)
    {
        return pixel * bands + firstBand + band;
    }

    private interface Samples
    {
        double next(int band)
                throws IOException;
    }
}
