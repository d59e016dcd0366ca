package io.trinoraster.core.io;

import java.util.Optional;

/**
 * A file format. It keeps no state: what it parses and decodes goes into the node's cache, through {@link FileAccess}.
 * A file is opened anew for each read of a reference, so opening must be cheap once the header is cached.
 */
public interface RasterFormat
{
    /**
     * Whether the file is of this format: by its first bytes, or by its name and sidecars where the format has no signature.
     */
    boolean recognizes(SourceFile file);

    RasterFile open(SourceFile file);

    /**
     * The file as references without sidecars mean it, which is how format version 1 of the tables read it.
     */
    default RasterFile openAlone(SourceFile file)
    {
        return open(file);
    }

    /**
     * One step of a cube's variable as a file of one band, or empty if the location holds no cube of this format.
     * The location may be a folder.
     */
    default Optional<RasterFile> openStep(FileAccess access, String uri, String variable, long step)
    {
        return Optional.empty();
    }
}
