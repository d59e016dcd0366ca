package io.trinoraster.core.geotiff.compression.webp;

import java.util.Arrays;

import static java.lang.Math.clamp;

/**
 * One channel of a frame, and the prediction of its blocks from those before them (sections 12 and 14 of RFC 6386).
 */
final class Vp8Plane
{
    // Subblocks have all ten modes, and macroblocks the first four or BY_SUBBLOCK
    static final int MEAN = 0;
    static final int TRUE_MOTION = 1;
    static final int VERTICAL = 2;
    static final int HORIZONTAL = 3;
    static final int LEFT_DOWN = 4;
    static final int RIGHT_DOWN = 5;
    static final int VERTICAL_RIGHT = 6;
    static final int VERTICAL_LEFT = 7;
    static final int HORIZONTAL_DOWN = 8;
    static final int HORIZONTAL_UP = 9;
    static final int BY_SUBBLOCK = 10;

    private static final int SIDE = 4;
    private static final int CORNER = 5;

    private final int blockSize;
    private final int width;
    // With a row above and a column to the left of the frame
    private final int stride;
    private final byte[] samples;
    // A subblock's neighbours from bottom left to top right, with both ends doubled
    private final int[] edge = new int[15];

    Vp8Plane(int blockSize, int columns, int rows)
    {
        this.blockSize = blockSize;
        width = columns * blockSize;
        stride = width + 1;
        samples = new byte[stride * (rows * blockSize + 1)];
        Arrays.fill(samples, (byte) 129);
        Arrays.fill(samples, 0, stride, (byte) 127);
    }

    int blockSize()
    {
        return blockSize;
    }

    int stride()
    {
        return stride;
    }

    int index(int x, int y)
    {
        return (y + 1) * stride + x + 1;
    }

    int get(int index)
    {
        return samples[index] & 0xFF;
    }

    void set(int index, int value)
    {
        samples[index] = (byte) clamp(value, 0, 255);
    }

    void buildMacroblock(int column, int row, int mode, int[] coefficients, int offset)
    {
        int start = index(column * blockSize, row * blockSize);
        int sum = 0;
        for (int i = 0; i < blockSize; i++) {
            sum += (row > 0 ? get(start - stride + i) : 0) + (column > 0 ? get(start + i * stride - 1) : 0);
        }
        int count = (Integer.signum(row) + Integer.signum(column)) * blockSize;
        int mean = count == 0 ? 128 : (sum + count / 2) / count;
        for (int y = 0; y < blockSize; y++) {
            int left = get(start + y * stride - 1);
            for (int x = 0; x < blockSize; x++) {
                int value = switch (mode) {
                    case MEAN -> mean;
                    case VERTICAL -> get(start - stride + x);
                    case HORIZONTAL -> left;
                    default -> left + get(start - stride + x) - get(start - stride - 1);
                };
                set(start + y * stride + x, value);
            }
        }
        int across = blockSize / SIDE;
        for (int block = 0; block < across * across; block++) {
            addResidue(start + (block / across * stride + block % across) * SIDE, coefficients, offset + block * Vp8Residues.BLOCK);
        }
    }

    void buildSubblocks(int column, int row, int[] modes, int[] coefficients)
    {
        for (int block = 0; block < modes.length; block++) {
            int left = column * blockSize + block % SIDE * SIDE;
            int top = row * blockSize + block / SIDE * SIDE;
            // What lies to the right of the macroblock is not decoded yet, so the row above the macroblock stands in
            int rightTop = block % SIDE == SIDE - 1 ? row * blockSize : top;
            for (int i = 0; i < SIDE; i++) {
                edge[CORNER - 1 - i] = get(index(left - 1, top + i));
                edge[CORNER + 1 + i] = get(index(left + i, top - 1));
                edge[CORNER + 1 + SIDE + i] = get(index(Math.min(left + SIDE + i, width - 1), rightTop - 1));
            }
            edge[CORNER] = get(index(left - 1, top - 1));
            edge[0] = edge[1];
            edge[edge.length - 1] = edge[edge.length - 2];
            for (int y = 0; y < SIDE; y++) {
                for (int x = 0; x < SIDE; x++) {
                    set(index(left + x, top + y), predict(modes[block], x, y));
                }
            }
            addResidue(index(left, top), coefficients, block * Vp8Residues.BLOCK);
        }
    }

    private int predict(int mode, int x, int y)
    {
        return switch (mode) {
            case MEAN -> edge[1] + edge[2] + edge[3] + edge[4] + edge[6] + edge[7] + edge[8] + edge[9] + 4 >> 3;
            case TRUE_MOTION -> edge[CORNER - 1 - y] + edge[CORNER + 1 + x] - edge[CORNER];
            case VERTICAL -> around(CORNER + 1 + x);
            case HORIZONTAL -> around(CORNER - 1 - y);
            case LEFT_DOWN -> around(CORNER + 2 + x + y);
            case RIGHT_DOWN -> around(CORNER + x - y);
            case VERTICAL_RIGHT -> 2 * x - y < -1 ? around(CORNER + 1 - y) : atHalfStep(2 * CORNER + 1 + 2 * x - y);
            case VERTICAL_LEFT -> x == 3 && y >= 2 ? around(CORNER + 4 + y) : atHalfStep(2 * CORNER + 3 + 2 * x + y);
            case HORIZONTAL_DOWN -> 2 * y - x < -1 ? around(CORNER - 1 + x) : atHalfStep(2 * CORNER - 1 + x - 2 * y);
            default -> x + 2 * y > 5 ? edge[0] : atHalfStep(2 * CORNER - 3 - x - 2 * y);
        };
    }

    private int around(int index)
    {
        return edge[index - 1] + 2 * edge[index] + edge[index + 1] + 2 >> 2;
    }

    private int atHalfStep(int halves)
    {
        return halves % 2 == 0 ? around(halves / 2) : edge[halves / 2] + edge[halves / 2 + 1] + 1 >> 1;
    }

    private void addResidue(int start, int[] coefficients, int offset)
    {
        for (int i = 0; i < SIDE; i++) {
            inverseCosine(coefficients, offset + i, SIDE);
        }
        for (int y = 0; y < SIDE; y++) {
            inverseCosine(coefficients, offset + y * SIDE, 1);
            for (int x = 0; x < SIDE; x++) {
                set(start + y * stride + x, get(start + y * stride + x) + (coefficients[offset + y * SIDE + x] + 4 >> 3));
            }
        }
    }

    // The factors are the square root of 2 times the cosine (less 1) and the sine of an eighth of pi, with 16 bits after the point
    private static void inverseCosine(int[] values, int start, int step)
    {
        int sum = values[start] + values[start + 2 * step];
        int difference = values[start] - values[start + 2 * step];
        int second = values[start + step];
        int fourth = values[start + 3 * step];
        int inner = (second * 35_468 >> 16) - fourth - (fourth * 20_091 >> 16);
        int outer = second + (second * 20_091 >> 16) + (fourth * 35_468 >> 16);
        values[start] = sum + outer;
        values[start + step] = difference + inner;
        values[start + 2 * step] = difference - inner;
        values[start + 3 * step] = sum - outer;
    }
}
