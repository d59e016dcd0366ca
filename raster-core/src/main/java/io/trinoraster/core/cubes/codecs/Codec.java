package io.trinoraster.core.cubes.codecs;

/**
 * Undoes one step of what a writer did to the bytes of a chunk. Damage gives unchecked exceptions.
 */
public interface Codec
{
    /**
     * @param capacity the most bytes that the result can rightly have
     */
    byte[] decode(byte[] input, int capacity);

    /**
     * The most bytes that the writer's step makes of so many.
     */
    default int encodedBytes(int bytes)
    {
        return bytes + bytes / 4 + 1024;
    }
}
