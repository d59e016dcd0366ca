package io.trinoraster.connector.outside;

import io.trinoraster.core.model.RasterException;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;

final class LocalPaths
{
    private LocalPaths() {}

    static Path of(FileLocation location)
    {
        try {
            return Path.of("/", location.path());
        }
        catch (InvalidPathException e) {
            throw new RasterException(READ_FAILED, "The server's locale cannot spell the name %s. Start it with LC_ALL=C.UTF-8".formatted(location), e);
        }
    }

    /**
     * The path with every link followed, as far as it exists: a denial must not tell whether a file is there.
     */
    static Path real(FileLocation location)
    {
        Path path = of(location);
        for (Path existing = path; existing != null; existing = existing.getParent()) {
            try {
                return existing.toRealPath().resolve(existing.relativize(path));
            }
            catch (IOException _) {
                // Absent or closed to the server, so its parent decides
            }
        }
        return path;
    }
}
