package io.trinoraster.core.geotiff.compression.webp;

import io.trinoraster.core.io.BlockShape;
import io.trinoraster.core.model.Cancellation;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.BY_SUBBLOCK;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.HORIZONTAL;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.HORIZONTAL_DOWN;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.HORIZONTAL_UP;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.LEFT_DOWN;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.MEAN;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.RIGHT_DOWN;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.TRUE_MOTION;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.VERTICAL;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.VERTICAL_LEFT;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Plane.VERTICAL_RIGHT;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Residues.BLOCK;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Residues.CHROMA_BLOCKS;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Residues.LUMA_BLOCKS;
import static io.trinoraster.core.geotiff.compression.webp.Vp8Tables.SUBBLOCK_MODE_PROBABILITIES;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;

/**
 * Decodes lossy WebP, a VP8 key frame (RFC 6386), to the very samples that libwebp gives.
 * TwelveMonkeys' decoder does not: it predicts from blocks that it has already smoothed, so its errors add up.
 */
final class Vp8Frame
{
    private static final int HEADER_BYTES = 10;
    private static final int START_CODE = 0x2A_019D;
    private static final int SIZE_MASK = 0x3FFF;
    private static final int[] LUMA_TREE = {-BY_SUBBLOCK, 2, 4, 6, -MEAN, -VERTICAL, -HORIZONTAL, -TRUE_MOTION};
    private static final byte[] LUMA_PROBABILITIES = {(byte) 145, (byte) 156, (byte) 163, (byte) 128};
    private static final int[] CHROMA_TREE = {-MEAN, 2, -VERTICAL, 4, -HORIZONTAL, -TRUE_MOTION};
    private static final byte[] CHROMA_PROBABILITIES = {(byte) 142, (byte) 114, (byte) 183};
    private static final int[] SUBBLOCK_TREE = {
            -MEAN, 2, -TRUE_MOTION, 4, -VERTICAL, 6, 8, 12, -HORIZONTAL, 10, -RIGHT_DOWN, -VERTICAL_RIGHT, -LEFT_DOWN, 14, -VERTICAL_LEFT, 16, -HORIZONTAL_DOWN, -HORIZONTAL_UP,
    };

    private final int width;
    private final int height;
    private final int columns;
    private final int rows;
    private final Vp8Plane luma;
    private final Vp8Plane blue;
    private final Vp8Plane red;
    private final int[][] modesAbove;
    private final int[] modesLeft = new int[4];
    private final int[] subblockModes = new int[LUMA_BLOCKS];

    /**
     * The buffer is little-endian.
     */
    Vp8Frame(ByteBuffer input, BlockShape shape)
            throws IOException
    {
        if ((input.get(0) & 1) != 0 || threeBytes(input, 3) != START_CODE) {
            throw new IOException("it is no VP8 key frame");
        }
        width = input.getShort(6) & SIZE_MASK;
        height = input.getShort(8) & SIZE_MASK;
        shape.check(width, height);
        columns = ceilDiv(width, 16);
        rows = ceilDiv(height, 16);
        luma = new Vp8Plane(16, columns, rows);
        blue = new Vp8Plane(8, columns, rows);
        red = new Vp8Plane(8, columns, rows);
        modesAbove = new int[columns][4];

        int modesLength = threeBytes(input, 0) >> 5;
        BoolDecoder modes = new BoolDecoder(input.slice(HEADER_BYTES, modesLength));
        Vp8Header header = new Vp8Header(modes);
        BoolDecoder[] partitions = new BoolDecoder[header.partitions()];
        int sizes = HEADER_BYTES + modesLength;
        int position = sizes + 3 * (partitions.length - 1);
        for (int i = 0; i < partitions.length; i++) {
            int length = i < partitions.length - 1 ? threeBytes(input, sizes + 3 * i) : input.limit() - position;
            partitions[i] = new BoolDecoder(input.slice(position, length));
            position += length;
        }
        decode(header, modes, partitions);
    }

    private static int threeBytes(ByteBuffer input, int index)
    {
        return input.getChar(index) | Byte.toUnsignedInt(input.get(index + 2)) << Short.SIZE;
    }

    private void decode(Vp8Header header, BoolDecoder modes, BoolDecoder[] partitions)
    {
        Vp8Residues residues = new Vp8Residues(header, columns);
        List<Vp8Filter> filters = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            Cancellation.poll();
            residues.startRow();
            Arrays.fill(modesLeft, MEAN);
            for (int column = 0; column < columns; column++) {
                int segment = header.readSegment(modes);
                boolean skipped = header.readSkip(modes);
                int lumaMode = readLumaModes(modes, modesAbove[column]);
                int chromaMode = modes.readTree(CHROMA_TREE, CHROMA_PROBABILITIES, 0);
                if (skipped) {
                    residues.skip(column, lumaMode);
                }
                boolean hasResidue = !skipped && residues.read(partitions[row % partitions.length], column, lumaMode, header.steps(segment));
                if (lumaMode == BY_SUBBLOCK) {
                    luma.buildSubblocks(column, row, subblockModes, residues.coefficients());
                }
                else {
                    luma.buildMacroblock(column, row, lumaMode, residues.coefficients(), 0);
                }
                blue.buildMacroblock(column, row, chromaMode, residues.coefficients(), LUMA_BLOCKS * BLOCK);
                red.buildMacroblock(column, row, chromaMode, residues.coefficients(), (LUMA_BLOCKS + CHROMA_BLOCKS) * BLOCK);
                int level = header.filterLevel(segment, lumaMode);
                if (level > 0) {
                    filters.add(new Vp8Filter(column, row, header.hasSimpleFilter(), hasResidue || lumaMode == BY_SUBBLOCK, level, header.sharpness()));
                }
            }
        }
        for (Vp8Filter filter : filters) {
            filter.apply(luma);
            if (!filter.simple()) {
                filter.apply(blue);
                filter.apply(red);
            }
        }
    }

    private int readLumaModes(BoolDecoder input, int[] above)
    {
        int lumaMode = input.readTree(LUMA_TREE, LUMA_PROBABILITIES, 0);
        for (int block = 0; block < LUMA_BLOCKS; block++) {
            int mode = lumaMode;
            if (lumaMode == BY_SUBBLOCK) {
                mode = input.readTree(SUBBLOCK_TREE, SUBBLOCK_MODE_PROBABILITIES, (above[block % 4] * 10 + modesLeft[block / 4]) * 9);
            }
            subblockModes[block] = mode;
            above[block % 4] = mode;
            modesLeft[block / 4] = mode;
        }
        return lumaMode;
    }

    /**
     * Four bytes a pixel, all opaque. The conversion is that of BT.601, with 6 bits after the point and libwebp's rounding.
     */
    byte[] toRgba()
    {
        byte[] rgba = new byte[4 * width * height];
        int position = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int brightness = luma.get(luma.index(x, y)) * 19_077 >> 8;
                int u = chroma(blue, x, y);
                int v = chroma(red, x, y);
                rgba[position++] = channel(brightness + (v * 26_149 >> 8) - 14_234);
                rgba[position++] = channel(brightness - (u * 6_419 >> 8) - (v * 13_320 >> 8) + 8_708);
                rgba[position++] = channel(brightness + (u * 33_050 >> 8) - 17_685);
                rgba[position++] = -1;
            }
        }
        return rgba;
    }

    // The four nearest samples, weighted 9, 3, 3 and 1
    private int chroma(Vp8Plane plane, int x, int y)
    {
        int otherX = clamp(x / 2 + x % 2 * 2 - 1, 0, (width - 1) / 2);
        int otherY = clamp(y / 2 + y % 2 * 2 - 1, 0, (height - 1) / 2);
        int beside = plane.get(plane.index(otherX, y / 2)) + plane.get(plane.index(x / 2, otherY));
        return 9 * plane.get(plane.index(x / 2, y / 2)) + 3 * beside + plane.get(plane.index(otherX, otherY)) + 8 >> 4;
    }

    private static byte channel(int value)
    {
        return (byte) clamp(value >> 6, 0, 255);
    }
}
