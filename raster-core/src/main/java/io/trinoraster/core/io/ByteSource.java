package io.trinoraster.core.io;

/**
 * A file that can be read at any position.
 */
public interface ByteSource
{
    /**
     * What errors call the file.
     */
    String name();

    long length();

    /**
     * Reads all of a range that lies inside the file.
     */
    void read(long position, byte[] target, int offset, int length);

    default byte[] read(long position, int length)
    {
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }
}
