package io.trinoraster.core.geotiff;

import java.lang.invoke.VarHandle;

import static java.lang.invoke.MethodHandles.byteArrayViewVarHandle;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * Little-endian words in byte arrays.
 */
final class Words
{
    static final VarHandle SHORTS = byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);
    static final VarHandle INTS = byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
    static final VarHandle LONGS = byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

    private Words() {}

    static void swapByteOrder(byte[] bytes, int length, int wordBytes)
    {
        for (int part = 0; part < wordBytes / 2; part++) {
            int distance = wordBytes - 1 - 2 * part;
            for (int i = part; i < length; i += wordBytes) {
                byte first = bytes[i];
                bytes[i] = bytes[i + distance];
                bytes[i + distance] = first;
            }
        }
    }
}
