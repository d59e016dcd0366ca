package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * One kind of place that holds files. Locations arrive checked; a storage checks again where one leads elsewhere.
 */
interface Storage
{
    /**
     * The regular file at a location as it is now, or empty.
     */
    Optional<StoredFile> find(FileLocation location)
            throws IOException;

    /**
     * As {@link #find}, but empty too where the storage refuses to tell.
     */
    default Optional<StoredFile> findSidecar(FileLocation location)
            throws IOException
    {
        return find(location);
    }

    /**
     * The selected files of a folder, found as the iterator advances, or empty if there is no such folder. Failures are unchecked.
     */
    Optional<Iterator<ListedFile>> list(FileLocation folder, FileSelection selection)
            throws IOException;

    /**
     * The names of the folders directly inside one. The web has none.
     */
    default List<String> folders(FileLocation folder)
            throws IOException
    {
        return ImmutableList.of();
    }

    /**
     * Reads a whole file in one go, and fails if it has another length.
     */
    byte[] readWhole(FileLocation location, int length)
            throws IOException;

    /**
     * Reads a file of unknown length in one request.
     */
    Document fetch(DocumentRequest request)
            throws IOException;

    /**
     * The file appears whole or not at all. Throws {@link java.nio.file.FileAlreadyExistsException} rather than replace one, unless the mode allows that.
     */
    default void write(FileLocation folder, String name, byte[] content, WriteMode mode)
            throws IOException
    {
        Path draft = createDraft(folder, name);
        try {
            Files.write(draft, content);
            publish(draft, folder, name, mode);
        }
        finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * An empty local file that no listing shows, from which {@link #publish} can make the named one.
     */
    default Path createDraft(FileLocation folder, String name)
            throws IOException
    {
        throw new IOException("the location is read-only");
    }

    /**
     * As {@link #write}, with the content of a draft, which the caller then deletes if it is still there.
     */
    default void publish(Path draft, FileLocation folder, String name, WriteMode mode)
            throws IOException
    {
        throw new IOException("the location is read-only");
    }

    static IOException changed()
    {
        return new IOException("the file changed while the query was reading it");
    }
}
