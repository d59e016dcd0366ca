package io.trinoraster.connector.outside;

import io.trinoraster.core.model.RasterException;

import java.util.List;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * @param sidecars the endings of its sidecars, if a {@link RasterListing} has shown them
 */
public record ListedFile(String uri, long length, long modificationMillis, Optional<List<String>> sidecars)
{
    public ListedFile
    {
        requireNonNull(uri, "uri is null");
        requireNonNull(sidecars, "sidecars is null");
    }

    public ListedFile(String uri, long length, long modificationMillis)
    {
        this(uri, length, modificationMillis, Optional.empty());
    }

    /**
     * The error for a file that is no longer as it was listed.
     */
    public RasterException changed()
    {
        return StorageFailures.readFailed(FileLocation.parse(uri), Storage.changed());
    }
}
