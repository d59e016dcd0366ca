package io.trinoraster.unity.storage;

import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.filesystem.TrinoInputStream;

import java.io.IOException;
import java.time.Instant;

/**
 * Opens the file anew for each range, since a split that waits on a slow consumer can outlive the credentials it started with.
 */
record RenewingInputFile(TableStorage storage, Location location, long length)
        implements TrinoInputFile
{
    @Override
    public TrinoInput newInput()
    {
        return new TrinoInput()
        {
            @Override
            public void readFully(long position, byte[] buffer, int offset, int size)
                    throws IOException
            {
                try (TrinoInput input = current().newInput()) {
                    input.readFully(position, buffer, offset, size);
                }
            }

            @Override
            public int readTail(byte[] buffer, int offset, int size)
                    throws IOException
            {
                try (TrinoInput input = current().newInput()) {
                    return input.readTail(buffer, offset, size);
                }
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public TrinoInputStream newStream()
            throws IOException
    {
        return current().newStream();
    }

    @Override
    public Instant lastModified()
            throws IOException
    {
        return current().lastModified();
    }

    @Override
    public boolean exists()
            throws IOException
    {
        return current().exists();
    }

    private TrinoInputFile current()
    {
        return storage.fileSystem().newInputFile(location, length);
    }
}
