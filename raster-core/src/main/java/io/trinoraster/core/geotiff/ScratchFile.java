package io.trinoraster.core.geotiff;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

/**
 * Bytes that wait in the node's temporary folder. On Unix the file loses its name as it opens, so not even a killed node leaves it behind.
 * Failures are {@link UncheckedIOException}s.
 */
public final class ScratchFile
        implements Closeable
{
    private final FileChannel channel;
    private long size;

    public ScratchFile()
    {
        try {
            channel = FileChannel.open(Files.createTempFile("trino-raster-scratch-", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long size()
    {
        return size;
    }

    void append(ByteBuffer bytes)
    {
        size += writeFully(channel, bytes);
    }

    byte[] read(long position, int length)
    {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, position + bytes.position()) < 0) {
                    throw new EOFException("the scratch file was cut short");
                }
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.array();
    }

    static int writeFully(FileChannel channel, ByteBuffer bytes)
    {
        int length = bytes.remaining();
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return length;
    }

    @Override
    public void close()
    {
        try {
            channel.close();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
