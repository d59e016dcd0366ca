package io.trinoraster.testing.files;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.ceilDiv;

/**
 * Writes a uint16 BigTIFF whose pixels follow from arithmetic, without the product's writer.
 * Few of its blocks differ, so that a huge file is made in a moment.
 *
 * @param blockWidth the image's width for a file in strips
 * @param base added to every pixel
 */
public record PatternTiff(int width, int height, int blockWidth, int blockHeight, int base, double originX, Encoding encoding)
{
    public enum Encoding
    {
        RAW, DEFLATE
    }

    private static final int VARIANTS = 16;
    private static final int ENTRIES = 14;
    private static final int SHORT = 3;
    private static final int LONG = 4;
    private static final int DOUBLE = 12;
    private static final int LONG8 = 16;

    /**
     * Pixels of one unit, with the upper left corner at (0, height) and no CRS.
     */
    public static PatternTiff tiled(int side, int blockSide, Encoding encoding)
    {
        return new PatternTiff(side, side, blockSide, blockSide, 0, 0, encoding);
    }

    public PatternTiff withBase(int newBase)
    {
        return new PatternTiff(width, height, blockWidth, blockHeight, newBase, originX, encoding);
    }

    PatternTiff withOriginX(double newOriginX)
    {
        return new PatternTiff(width, height, blockWidth, blockHeight, base, newOriginX, encoding);
    }

    /**
     * Columns and rows count from 0.
     */
    public double value(int x, int y)
    {
        return sample(x % blockWidth, y % blockHeight, (x / blockWidth + 3 * (y / blockHeight)) % VARIANTS);
    }

    private int sample(int x, int y, int variant)
    {
        return base + x % 256 + 3 * (y % 256) + 1024 * variant;
    }

    public double sum()
    {
        long sum = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                sum += (long) value(x, y);
            }
        }
        return sum;
    }

    public Path write(Path file)
    {
        return write(file, 0);
    }

    /**
     * Leaves a hole of the given size between the header and the blocks.
     */
    Path write(Path file, long holeBytes)
    {
        int across = ceilDiv(width, blockWidth);
        int count = across * ceilDiv(height, blockHeight);
        checkArgument(count > 1, "the offsets of a single block would lie in their entry");
        int values = 16 + 8 + ENTRIES * 20 + 8;
        int offsets = values + 9 * Double.BYTES;
        int lengths = offsets + count * Long.BYTES;
        ByteBuffer header = ByteBuffer.allocate(lengths + count * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        header.put(new byte[] {'I', 'I', 43, 0, 8, 0, 0, 0}).putLong(16).putLong(ENTRIES);
        long[][] entries = {
                {256, LONG, 1, width}, {257, LONG, 1, height}, {258, SHORT, 1, 16}, {259, SHORT, 1, encoding == Encoding.RAW ? 1 : 8},
                {262, SHORT, 1, 1}, {277, SHORT, 1, 1}, {284, SHORT, 1, 1}, {339, SHORT, 1, 1}, {33550, DOUBLE, 3, values}, {33922, DOUBLE, 6, values + 3 * Double.BYTES},
        };
        long[][] layout = across == 1
                ? new long[][] {{273, LONG8, count, offsets}, {274, SHORT, 1, 1}, {278, LONG, 1, blockHeight}, {279, LONG8, count, lengths}}
                : new long[][] {{322, LONG, 1, blockWidth}, {323, LONG, 1, blockHeight}, {324, LONG8, count, offsets}, {325, LONG8, count, lengths}};
        Stream.concat(Stream.of(entries), Stream.of(layout))
                .sorted(Comparator.comparingLong(entry -> entry[0]))
                .forEach(entry -> header.putShort((short) entry[0]).putShort((short) entry[1]).putLong(entry[2]).putLong(entry[3]));
        header.putLong(0).asDoubleBuffer().put(new double[] {1, 1, 0, 0, 0, 0, originX, height, 0});

        try {
            Files.createDirectories(file.getParent());
            try (RandomAccessFile output = new RandomAccessFile(file.toFile(), "rw")) {
                output.setLength(0);
                output.seek(header.capacity() + holeBytes);
                byte[][] variants = new byte[VARIANTS][];
                for (int block = 0; block < count; block++) {
                    int variant = (block % across + 3 * (block / across)) % VARIANTS;
                    if (variants[variant] == null) {
                        variants[variant] = encode(variant);
                    }
                    header.putLong(offsets + block * Long.BYTES, output.getFilePointer()).putLong(lengths + block * Long.BYTES, variants[variant].length);
                    output.write(variants[variant]);
                }
                output.seek(0);
                output.write(header.array());
            }
            return file;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] encode(int variant)
            throws IOException
    {
        ByteBuffer samples = ByteBuffer.allocate(blockWidth * blockHeight * Short.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int index = 0; index < blockWidth * blockHeight; index++) {
            samples.putShort((short) sample(index % blockWidth, index / blockWidth, variant));
        }
        if (encoding == Encoding.RAW) {
            return samples.array();
        }
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream stream = new DeflaterOutputStream(compressed)) {
            stream.write(samples.array());
        }
        return compressed.toByteArray();
    }
}
