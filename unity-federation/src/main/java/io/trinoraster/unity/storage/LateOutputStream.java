package io.trinoraster.unity.storage;

import io.trino.filesystem.Location;

import java.io.IOException;
import java.io.OutputStream;

import static java.util.Objects.requireNonNull;

/**
 * Starts the upload with the first byte. A Parquet writer gathers rows for long before it emits any, and would otherwise hold stale credentials.
 */
public final class LateOutputStream
        extends OutputStream
{
    private final TableStorage storage;
    private final Location location;

    private OutputStream upload;

    public LateOutputStream(TableStorage storage, Location location)
    {
        this.storage = requireNonNull(storage, "storage is null");
        this.location = requireNonNull(location, "location is null");
    }

    @Override
    public void write(int value)
            throws IOException
    {
        upload().write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length)
            throws IOException
    {
        upload().write(bytes, offset, length);
    }

    public boolean started()
    {
        return upload != null;
    }

    @Override
    public void close()
            throws IOException
    {
        if (started()) {
            upload.close();
        }
    }

    private OutputStream upload()
            throws IOException
    {
        if (!started()) {
            upload = storage.fileSystem().newOutputFile(location).create();
        }
        return upload;
    }
}
