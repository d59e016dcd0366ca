package io.trinoraster.connector.outside;

import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.filesystem.local.LocalFileSystem;
import io.trinoraster.core.model.RasterException;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.UUID.randomUUID;

/**
 * The node's own disks and mounts. Links are followed only as far as they stay in the allowed locations.
 */
final class LocalStorage
        implements Storage
{
    // The inode and its change time tell of a replacement that kept the size and the modification time
    private static final String IDENTITY = "unix:isRegularFile,size,lastModifiedTime,ctime,ino,dev";

    private final TrinoFileSystem fileSystem = new LocalFileSystem(Path.of("/"));
    private final AllowList readable;
    private final AllowList writable;

    LocalStorage(AllowList readable, AllowList writable)
    {
        this.readable = requireNonNull(readable, "readable is null");
        this.writable = requireNonNull(writable, "writable is null");
    }

    @Override
    public Optional<StoredFile> find(FileLocation location)
            throws IOException
    {
        Path path = readable.resolve(location);
        Map<String, Object> identity;
        try {
            identity = identity(path);
        }
        catch (NoSuchFileException _) {
            return Optional.empty();
        }
        if (!(boolean) identity.get("isRegularFile")) {
            return Optional.empty();
        }
        return Optional.of(new StoredFile((long) identity.get("size"), ((FileTime) identity.get("lastModifiedTime")).toInstant(), identity.toString(), (position, target, offset, length) -> {
            try (TrinoInput input = inputFile(path).newInput()) {
                input.readFully(position, target, offset, length);
            }
            if (!identity(path).equals(identity)) {
                throw Storage.changed();
            }
        }));
    }

    private static Map<String, Object> identity(Path path)
            throws IOException
    {
        return Files.readAttributes(path, IDENTITY, NOFOLLOW_LINKS);
    }

    private TrinoInputFile inputFile(Path path)
    {
        return fileSystem.newInputFile(Location.of("local://" + path));
    }

    @Override
    public byte[] readWhole(FileLocation location, int length)
            throws IOException
    {
        try (InputStream stream = inputFile(readable.resolve(location)).newStream()) {
            byte[] content = new byte[length];
            if (stream.readNBytes(content, 0, length) != length || stream.read() != -1) {
                throw Storage.changed();
            }
            return content;
        }
    }

    @Override
    public Optional<Iterator<ListedFile>> list(FileLocation folder, FileSelection selection)
    {
        if (!Files.isDirectory(readable.resolve(folder))) {
            return Optional.empty();
        }
        return Optional.of(new LocalListing(folder, selection, readable));
    }

    @Override
    public void write(FileLocation folder, String name, byte[] content, WriteMode mode)
            throws IOException
    {
        Path path = writable.resolve(folder.child(name));
        if (!path.startsWith(writable.resolve(folder))) {
            throw new RasterException(DENIED, "The name '%s' leads out of %s through a link".formatted(name, folder));
        }
        try {
            Files.createDirectories(path.getParent());
        }
        catch (FileAlreadyExistsException e) {
            // Overwriting would not help
            throw new IOException(e.getFile() + " is not a folder", e);
        }
        switch (mode) {
            case CREATE -> create(path, content);
            case OVERWRITE -> {
                // Readers see the old file or the new one, and a failure leaves the old
                Path temporary = path.resolveSibling("." + randomUUID() + ".tmp");
                create(temporary, content);
                try {
                    Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
                }
                finally {
                    Files.deleteIfExists(temporary);
                }
            }
        }
    }

    private static void create(Path path, byte[] content)
            throws IOException
    {
        OutputStream stream = Files.newOutputStream(path, StandardOpenOption.CREATE_NEW);
        try (stream) {
            stream.write(content);
        }
        catch (IOException e) {
            Files.deleteIfExists(path);
            throw e;
        }
    }
}
