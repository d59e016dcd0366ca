package io.trinoraster.core.cubes.arrays;

import java.util.Arrays;
import java.util.stream.IntStream;

import static java.lang.Math.ceilDiv;

/**
 * Row-major numbering of the positions in a box of any rank.
 */
public final class Positions
{
    private Positions() {}

    public static long count(int[] shape)
    {
        return Arrays.stream(shape).asLongStream().reduce(1, Math::multiplyExact);
    }

    public static int[] of(long number, int[] shape)
    {
        int[] position = new int[shape.length];
        long rest = number;
        for (int i = shape.length - 1; i >= 0; i--) {
            position[i] = (int) (rest % shape[i]);
            rest /= shape[i];
        }
        return position;
    }

    public static long number(int[] position, int[] shape)
    {
        long number = 0;
        for (int i = 0; i < shape.length; i++) {
            number = number * shape[i] + position[i];
        }
        return number;
    }

    /**
     * How many pieces cover the box, along each dimension.
     */
    public static int[] pieces(int[] shape, int[] pieceShape)
    {
        return IntStream.range(0, shape.length).map(i -> ceilDiv(shape[i], pieceShape[i])).toArray();
    }
}
