package io.trinoraster.unity.storage;

import io.trino.filesystem.FileEntry;
import io.trino.filesystem.FileIterator;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInputFile;
import io.trino.spi.TrinoException;
import io.trinoraster.unity.catalog.Renewing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/**
 * The files of one table. Callers ask for the file system at each use, so that they always hold live credentials.
 */
public final class TableStorage
{
    private final Location root;
    private final Renewing<TrinoFileSystem> fileSystem;

    TableStorage(Location root, Renewing<TrinoFileSystem> fileSystem)
    {
        this.root = requireNonNull(root, "root is null");
        this.fileSystem = requireNonNull(fileSystem, "fileSystem is null");
    }

    public Location root()
    {
        return root;
    }

    public TrinoFileSystem fileSystem()
    {
        return fileSystem.get();
    }

    /**
     * Takes a path from the table's log. Whoever can write the log must not get to read other places through it.
     */
    public Location locate(String path)
    {
        Location location = Location.of(path);
        boolean inside = location.scheme().equals(root.scheme())
                && location.userInfo().equals(root.userInfo())
                && location.host().equals(root.host())
                && location.port().equals(root.port())
                && (location.path() + "/").startsWith(root.path() + "/")
                && !("/" + location.path() + "/").contains("/../");
        if (!inside) {
            throw new TrinoException(NOT_SUPPORTED, "File %s lies outside its table's location %s, as in a shallow clone".formatted(path, root));
        }
        return location;
    }

    public TrinoInputFile inputFile(String path, long length)
    {
        return new RenewingInputFile(this, locate(path), length);
    }

    /**
     * The entries directly in a folder, by name, from a name on.
     */
    public List<FileEntry> list(Location folder, String firstName)
            throws IOException
    {
        List<FileEntry> entries = new ArrayList<>();
        FileIterator files = fileSystem().listFilesStartingFrom(folder, firstName);
        while (files.hasNext()) {
            FileEntry file = files.next();
            // The local file system answers with a scheme of its own
            if (file.location().parentDirectory().fileName().equals(folder.fileName())) {
                entries.add(new FileEntry(folder.appendPath(file.location().fileName()), file.length(), file.lastModified(), Optional.empty()));
            }
        }
        entries.sort(Comparator.comparing(entry -> entry.location().fileName()));
        return entries;
    }
}
