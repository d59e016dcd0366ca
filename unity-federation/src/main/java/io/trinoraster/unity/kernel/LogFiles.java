package io.trinoraster.unity.kernel;

import com.google.common.io.ByteStreams;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoInputFile;
import io.trino.filesystem.TrinoInputStream;
import io.trino.spi.TrinoException;
import io.trinoraster.unity.storage.TableStorage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.Arrays;
import java.util.Optional;

import static io.delta.kernel.internal.util.Utils.toCloseableIterator;
import static io.trinoraster.unity.catalog.UnityErrorCode.DELTA_WRITE_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/**
 * Kernel's view of a table's storage.
 */
final class LogFiles
        implements FileIO
{
    private final TableStorage storage;

    LogFiles(TableStorage storage)
    {
        this.storage = requireNonNull(storage, "storage is null");
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path)
            throws IOException
    {
        Location first = storage.locate(path);
        return toCloseableIterator(storage.list(first.parentDirectory(), first.fileName()).iterator())
                .map(file -> FileStatus.of(file.location().toString(), file.length(), file.lastModified().toEpochMilli()));
    }

    @Override
    public FileStatus getFileStatus(String path)
            throws IOException
    {
        TrinoInputFile file = storage.fileSystem().newInputFile(storage.locate(path));
        return FileStatus.of(path, file.length(), file.lastModified().toEpochMilli());
    }

    @Override
    public String resolvePath(String path)
    {
        return path;
    }

    // A file's folders come with it, and on Azure a vended signature may not allow more
    @Override
    public boolean mkdirs(String path)
    {
        return true;
    }

    // Kernel passes a made-up length for the files that it has not listed
    @Override
    public InputFile newInputFile(String path, long length)
    {
        return new Input(path, storage.fileSystem().newInputFile(storage.locate(path)));
    }

    @Override
    public OutputFile newOutputFile(String path)
    {
        return new Output(path, storage);
    }

    @Override
    public boolean delete(String path)
            throws IOException
    {
        storage.fileSystem().deleteFile(storage.locate(path));
        return true;
    }

    @Override
    public Optional<String> getConf(String key)
    {
        return Optional.empty();
    }

    @Override
    public void copyFileAtomically(String source, String target, boolean overwrite)
    {
        throw new UnsupportedOperationException("Only a writer of catalog-managed tables copies commits");
    }

    private record Input(String path, TrinoInputFile file)
            implements InputFile
    {
        @Override
        public long length()
                throws IOException
        {
            return file.length();
        }

        @Override
        public SeekableInputStream newStream()
                throws IOException
        {
            // The others hold deletion vectors
            return path.contains("/_delta_log/") ? new MendedLines(file.newStream()) : new Stream(file.newStream());
        }
    }

    private record Output(String path, TableStorage storage)
            implements OutputFile
    {
        @Override
        public PositionOutputStream create(boolean putIfAbsent)
        {
            throw new UnsupportedOperationException("Only Kernel's own Parquet writer streams to a file");
        }

        @Override
        public void writeAtomically(CloseableIterator<String> lines, boolean overwrite)
                throws IOException
        {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            try (lines) {
                lines.forEachRemaining(line -> content.writeBytes((line + "\n").getBytes(UTF_8)));
            }
            Location location = storage.locate(path);
            if (overwrite) {
                storage.fileSystem().newOutputFile(location).createOrOverwrite(content.toByteArray());
                return;
            }
            try {
                storage.fileSystem().newOutputFile(location).createExclusive(content.toByteArray());
            }
            catch (IOException e) {
                if (!holds(location, content.toByteArray(), e)) {
                    throw new FileAlreadyExistsException(path);
                }
            }
        }

        // A request whose answer was lost may have arrived. A commit holds a random id, so equal bytes are our own.
        private boolean holds(Location location, byte[] commit, IOException failure)
        {
            try (InputStream existing = storage.fileSystem().newInputFile(location).newStream()) {
                return Arrays.equals(existing.readNBytes(commit.length + 1), commit);
            }
            catch (IOException e) {
                failure.addSuppressed(e);
                // Kernel would take an IOException for a conflict, or repeat what the storage's client has repeated already
                throw new TrinoException(
                        DELTA_WRITE_ERROR,
                        "The commit %s was not confirmed, and the table is unchanged unless that file appears: %s".formatted(location, failure.getMessage()),
                        failure);
            }
        }
    }

    private static final class Stream
            extends SeekableInputStream
    {
        private final TrinoInputStream input;

        Stream(TrinoInputStream input)
        {
            this.input = requireNonNull(input, "input is null");
        }

        @Override
        public long getPos()
                throws IOException
        {
            return input.getPosition();
        }

        @Override
        public void seek(long position)
                throws IOException
        {
            input.seek(position);
        }

        @Override
        public void readFully(byte[] buffer, int offset, int length)
                throws IOException
        {
            ByteStreams.readFully(input, buffer, offset, length);
        }

        @Override
        public int read()
                throws IOException
        {
            return input.read();
        }

        @Override
        public int read(byte[] buffer, int offset, int length)
                throws IOException
        {
            return input.read(buffer, offset, length);
        }

        @Override
        public void close()
                throws IOException
        {
            input.close();
        }
    }
}
