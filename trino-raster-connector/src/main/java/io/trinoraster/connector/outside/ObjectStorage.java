package io.trinoraster.connector.outside;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import io.trino.filesystem.FileEntry;
import io.trino.filesystem.FileIterator;
import io.trino.filesystem.FileMayHaveAlreadyExistedException;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.spi.security.ConnectorIdentity;
import io.trinoraster.connector.outside.S3Answers.Version;
import io.trinoraster.core.model.Cancellation;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * S3, GCS or Azure, through Trino's file system with the node's own credentials. Its client does the retrying.
 */
final class ObjectStorage
        implements Storage
{
    private static final int PART_BYTES = 8 << 20;
    // As the clients of S3, Azure and GCS word it
    private static final Pattern FORBIDDEN = Pattern.compile("(?i)status code:? 403\\b|^403 ");

    private final TrinoFileSystem fileSystem;

    ObjectStorage(TrinoFileSystemFactory factory)
    {
        fileSystem = factory.create(ConnectorIdentity.ofUser("raster"));
    }

    private static Location toLocation(FileLocation location)
    {
        return Location.of(location.toString());
    }

    @Override
    public Optional<StoredFile> find(FileLocation location)
            throws IOException
    {
        if (location.path().isEmpty()) {
            return Optional.empty();
        }
        TrinoInputFile file = fileSystem.newInputFile(toLocation(location));
        long fileLength;
        try {
            fileLength = file.length();
        }
        catch (FileNotFoundException _) {
            return Optional.empty();
        }
        Instant modified = file.lastModified();
        return Optional.of(new StoredFile(fileLength, modified, StoredFile.versionByTime(fileLength, modified), (position, target, offset, length) -> {
            Optional<Version> answered = S3Answers.versionOf(() -> {
                try (TrinoInput input = file.newInput()) {
                    input.readFully(position, target, offset, length);
                }
            });
            // Trino's file systems have no conditional read, so in other stores only asking again shows whose bytes these are
            Version read = answered.isPresent() ? answered.get() : currentVersion(file.location());
            if (!read.equals(new Version(fileLength, modified))) {
                throw Storage.changed();
            }
        }));
    }

    private Version currentVersion(Location location)
            throws IOException
    {
        TrinoInputFile file = fileSystem.newInputFile(location);
        return new Version(file.length(), file.lastModified());
    }

    @Override
    public Optional<StoredFile> findSidecar(FileLocation location)
            throws IOException
    {
        try {
            return find(location);
        }
        catch (IOException e) {
            // What a missing object gets from a bucket that may be read but not listed
            if (Throwables.getCausalChain(e).stream().skip(1).anyMatch(cause -> FORBIDDEN.matcher(String.valueOf(cause.getMessage())).find())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public List<String> folders(FileLocation folder)
            throws IOException
    {
        int prefixLength = folder.child("").path().length();
        return fileSystem.listDirectories(toLocation(folder)).stream()
                .map(inner -> CharMatcher.is('/').trimFrom(inner.path().substring(prefixLength)))
                .filter(name -> !name.isEmpty())
                .sorted()
                .collect(toImmutableList());
    }

    @Override
    public byte[] readWhole(FileLocation location, int length)
            throws IOException
    {
        // One byte more than is expected shows a file that has grown, and unlike a stream a tail read starts again after a fault
        byte[] content = new byte[length + 1];
        try (TrinoInput input = fileSystem.newInputFile(toLocation(location)).newInput()) {
            if (length > 0 && input.readTail(content, 0, content.length) != length) {
                throw new IOException("the file changed while the query was reading it, or the response was cut short");
            }
        }
        return Arrays.copyOf(content, length);
    }

    @Override
    public Document fetch(DocumentRequest request)
            throws IOException
    {
        return Document.read(request.address(), fileSystem.newInputFile(toLocation(request.address().location())).newStream());
    }

    @Override
    public Optional<Iterator<ListedFile>> list(FileLocation folder, FileSelection selection)
            throws IOException
    {
        FileIterator entries = fileSystem.listFiles(toLocation(folder));
        if (!entries.hasNext()) {
            return Optional.empty();
        }
        int prefixLength = folder.child("").path().length();
        return Optional.of(new AbstractIterator<>()
        {
            @Override
            protected ListedFile computeNext()
            {
                try {
                    while (entries.hasNext()) {
                        Cancellation.poll();
                        FileEntry entry = entries.next();
                        String name = entry.location().path().substring(prefixLength);
                        // Consoles mark a folder with an empty object whose key ends in a slash
                        if (!name.isEmpty() && !name.endsWith("/") && selection.selects(name)) {
                            return new ListedFile(folder.child(name).toString(), entry.length(), entry.lastModified().toEpochMilli());
                        }
                    }
                    return endOfData();
                }
                catch (IOException e) {
                    throw StorageFailures.readFailed(folder, e);
                }
            }
        });
    }

    @Override
    public void write(FileLocation folder, String name, byte[] content, WriteMode mode)
            throws IOException
    {
        Location location = toLocation(folder.child(name));
        switch (mode) {
            case CREATE -> create(location, content);
            case OVERWRITE -> fileSystem.newOutputFile(location).createOrOverwrite(content);
        }
    }

    @Override
    public Path createDraft(FileLocation folder, String name)
            throws IOException
    {
        return Files.createTempFile("trino-raster-", ".tmp");
    }

    @Override
    public void publish(Path draft, FileLocation folder, String name, WriteMode mode)
            throws IOException
    {
        if (Files.size(draft) <= PART_BYTES) {
            write(folder, name, Files.readAllBytes(draft), mode);
            return;
        }
        try (InputStream content = Files.newInputStream(draft)) {
            // Closing is what makes the object, so an upload that fails must be left open
            OutputStream upload = startUpload(toLocation(folder.child(name)), mode);
            byte[] part = new byte[PART_BYTES];
            for (int length = content.read(part); length >= 0; length = content.read(part)) {
                Cancellation.poll();
                upload.write(part, 0, length);
            }
            upload.close();
        }
    }

    private OutputStream startUpload(Location location, WriteMode mode)
            throws IOException
    {
        if (mode == WriteMode.CREATE) {
            checkAbsent(location);
        }
        else if (!location.scheme().orElseThrow().equals("s3") && fileSystem.newInputFile(location).exists()) {
            // Trino's streams replace an object only in S3
            fileSystem.deleteFile(location);
        }
        return fileSystem.newOutputFile(location).create();
    }

    private void checkAbsent(Location location)
            throws IOException
    {
        if (fileSystem.newInputFile(location).exists()) {
            throw new FileAlreadyExistsException(location.toString());
        }
    }

    private void create(Location location, byte[] content)
            throws IOException
    {
        // Some S3 servers ignore the condition of an exclusive write
        checkAbsent(location);
        try {
            fileSystem.newOutputFile(location).createExclusive(content);
        }
        catch (FileMayHaveAlreadyExistedException _) {
            // A request that was repeated after a lost answer meets its own file
            try (InputStream existing = fileSystem.newInputFile(location).newStream()) {
                if (!Arrays.equals(existing.readNBytes(content.length + 1), content)) {
                    throw new FileAlreadyExistsException(location.toString());
                }
            }
        }
    }
}
