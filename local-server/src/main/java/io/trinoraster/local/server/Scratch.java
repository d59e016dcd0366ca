package io.trinoraster.local.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

import static com.google.common.io.MoreFiles.deleteRecursively;
import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;

/**
 * A temporary folder that goes when it is closed.
 */
public record Scratch(Path path)
        implements AutoCloseable
{
    public static Scratch create()
    {
        try {
            return new Scratch(Files.createTempDirectory("trino-raster-").toRealPath());
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path folder(String name)
    {
        try {
            return Files.createDirectories(path.resolve(name));
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close()
    {
        try {
            deleteRecursively(path, ALLOW_INSECURE);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
