package io.trinoraster.core.codec;

/**
 * A validity mask at one bit a pixel, lowest bit first, where 1 is valid.
 */
final class MaskBits
{
    private MaskBits() {}

    static int length(int pixels)
    {
        return Math.ceilDiv(pixels, Byte.SIZE);
    }

    static byte[] pack(boolean[] mask)
    {
        byte[] bits = new byte[length(mask.length)];
        for (int i = 0; i < mask.length; i++) {
            bits[i >>> 3] |= (byte) ((mask[i] ? 1 : 0) << (i & 7));
        }
        return bits;
    }

    static void unpack(byte[] bits, int bitsOffset, int firstPixel, boolean[] mask, int maskOffset, int count)
    {
        for (int i = 0; i < count; i++) {
            int pixel = firstPixel + i;
            mask[maskOffset + i] = (bits[bitsOffset + (pixel >>> 3)] >> (pixel & 7) & 1) != 0;
        }
    }
}
