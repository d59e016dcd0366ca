package io.trinoraster.connector.readers;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorSplit;
import io.trinoraster.connector.outside.ListedFile;

import java.util.List;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;

/**
 * Some whole files, or one of the equal parts into which the tiles of a single large file are divided.
 */
public record FileSplit(List<ListedFile> files, int part, int parts)
        implements ConnectorSplit
{
    private static final int INSTANCE_SIZE = instanceSize(FileSplit.class);
    private static final int FILE_SIZE = instanceSize(ListedFile.class);

    public FileSplit
    {
        files = ImmutableList.copyOf(files);
    }

    public long largestFile()
    {
        return files.stream().mapToLong(ListedFile::length).max().orElse(0);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + estimatedSizeOf(files, file -> FILE_SIZE + estimatedSizeOf(file.uri()));
    }

    @Override
    public String toString()
    {
        return "%s file(s) from %s, part %s of %s".formatted(files.size(), files.getFirst().uri(), part + 1, parts);
    }
}
