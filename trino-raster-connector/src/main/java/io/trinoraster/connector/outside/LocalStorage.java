package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableList;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.filesystem.local.LocalFileSystem;
import io.trinoraster.core.model.RasterException;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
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
    public List<String> folders(FileLocation folder)
            throws IOException
    {
        Path path = readable.resolve(folder);
        if (!Files.isDirectory(path)) {
            return ImmutableList.of();
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.filter(Files::isDirectory).map(entry -> entry.getFileName().toString()).sorted().collect(toImmutableList());
        }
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
    public Document fetch(DocumentRequest request)
            throws IOException
    {
        Path path = readable.resolve(request.address().location());
        if (!Files.isRegularFile(path)) {
            throw new NoSuchFileException(path.toString());
        }
        return Document.read(request.address(), Files.newInputStream(path));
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
    public Path createDraft(FileLocation folder, String name)
            throws IOException
    {
        Path path = target(folder, name);
        try {
            Files.createDirectories(path.getParent());
        }
        catch (FileAlreadyExistsException e) {
            // Overwriting would not help
            throw new IOException(e.getFile() + " is not a folder", e);
        }
        return Files.createFile(path.resolveSibling("." + randomUUID() + ".tmp"));
    }

    @Override
    public void publish(Path draft, FileLocation folder, String name, WriteMode mode)
            throws IOException
    {
        // Or else the name could reach the disk before the bytes, and outlast them when the machine stops
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
        Path path = target(folder, name);
        switch (mode) {
            case CREATE -> nameExclusively(draft, path);
            case OVERWRITE -> Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    // Of two writers that rename at once both would succeed, but only one can link
    private static void nameExclusively(Path draft, Path path)
            throws IOException
    {
        try {
            Files.createLink(path, draft);
        }
        catch (FileAlreadyExistsException e) {
            throw e;
        }
        catch (FileSystemException _) {
            // Some mounts have no hard links
            Files.move(draft, path);
        }
    }

    private Path target(FileLocation folder, String name)
    {
        Path path = writable.resolve(folder.child(name));
        if (!path.startsWith(writable.resolve(folder))) {
            throw new RasterException(DENIED, "The name '%s' leads out of %s through a link".formatted(name, folder));
        }
        return path;
    }
}
