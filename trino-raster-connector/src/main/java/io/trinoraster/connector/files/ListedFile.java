package io.trinoraster.connector.files;

import static java.util.Objects.requireNonNull;

public record ListedFile(String uri, long length, long modificationMillis)
{
    public ListedFile
    {
        requireNonNull(uri, "uri is null");
    }
}
