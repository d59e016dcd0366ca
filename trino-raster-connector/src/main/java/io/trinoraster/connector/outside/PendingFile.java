package io.trinoraster.connector.outside;

import io.trino.spi.TrinoException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

import static java.util.Objects.requireNonNull;

/**
 * A file of any size that is being written. It appears under its name whole, at {@link #commit}, or not at all.
 */
public final class PendingFile
        implements AutoCloseable
{
    private final String uri;
    private final Path draft;
    private final Consumer<Path> publisher;

    PendingFile(String uri, Path draft, Consumer<Path> publisher)
    {
        this.uri = requireNonNull(uri, "uri is null");
        this.draft = requireNonNull(draft, "draft is null");
        this.publisher = requireNonNull(publisher, "publisher is null");
    }

    public String uri()
    {
        return uri;
    }

    /**
     * An empty file on this node, to be filled in any order and closed before the commit.
     */
    public Path draft()
    {
        return draft;
    }

    public void commit()
    {
        publisher.accept(draft);
    }

    /**
     * The error for a failure to fill the draft.
     */
    public TrinoException failed(Exception cause)
    {
        return StorageFailures.writeFailed(uri, cause);
    }

    @Override
    public void close()
    {
        try {
            Files.deleteIfExists(draft);
        }
        catch (IOException e) {
            throw failed(e);
        }
    }
}
