package io.trinoraster.connector.outside;

import io.trinoraster.core.model.RasterException;

import static java.util.Objects.requireNonNull;

public record ListedFile(String uri, long length, long modificationMillis)
{
    public ListedFile
    {
        requireNonNull(uri, "uri is null");
    }

    /**
     * The error for a file that is no longer as it was listed.
     */
    public RasterException changed()
    {
        return StorageFailures.readFailed(FileLocation.parse(uri), Storage.changed());
    }
}
