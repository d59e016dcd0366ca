package io.trinoraster.connector.outside;

import java.io.IOException;
import java.util.Iterator;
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
     * The selected files of a folder, found as the iterator advances, or empty if there is no such folder. Failures are unchecked.
     */
    Optional<Iterator<ListedFile>> list(FileLocation folder, FileSelection selection)
            throws IOException;

    /**
     * Reads a whole file in one go, and fails if it has another length.
     */
    byte[] readWhole(FileLocation location, int length)
            throws IOException;

    /**
     * Throws {@link java.nio.file.FileAlreadyExistsException} rather than replace a file, unless the mode allows that.
     */
    void write(FileLocation folder, String name, byte[] content, WriteMode mode)
            throws IOException;

    static IOException changed()
    {
        return new IOException("the file changed while the query was reading it");
    }
}
