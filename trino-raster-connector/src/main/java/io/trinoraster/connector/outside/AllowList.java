package io.trinoraster.connector.outside;

import io.trinoraster.core.model.RasterException;

import java.nio.file.Path;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static java.util.Objects.requireNonNull;

/**
 * The prefixes of one setting. Local locations and prefixes are compared where their links lead.
 */
final class AllowList
{
    private final String setting;
    private final List<FileLocation> prefixes;

    AllowList(String setting, List<String> prefixes)
    {
        this.setting = requireNonNull(setting, "setting is null");
        this.prefixes = prefixes.stream().map(FileLocation::parse).collect(toImmutableList());
    }

    List<FileLocation> prefixes()
    {
        return prefixes;
    }

    boolean allows(FileLocation location)
    {
        if (location.isLocal()) {
            return allows(LocalPaths.real(location));
        }
        return prefixes.stream().anyMatch(prefix -> prefix.contains(location));
    }

    private boolean allows(Path realPath)
    {
        // Most prefixes hold no link, and then need no look at the disk
        return prefixes.stream().anyMatch(prefix -> prefix.isLocal() && realPath.startsWith(LocalPaths.of(prefix))) ||
                prefixes.stream().anyMatch(prefix -> prefix.isLocal() && realPath.startsWith(LocalPaths.real(prefix)));
    }

    void check(FileLocation location)
    {
        if (!allows(location)) {
            throw denied(location);
        }
    }

    /**
     * Checks a local location, and returns the path without links that was checked.
     */
    Path resolve(FileLocation location)
    {
        Path realPath = LocalPaths.real(location);
        if (!allows(realPath)) {
            throw denied(location);
        }
        return realPath;
    }

    private RasterException denied(FileLocation location)
    {
        return new RasterException(DENIED, "Location is not in %s, or is a link that leads out of them: %s".formatted(setting, location));
    }
}
