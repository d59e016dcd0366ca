package io.trinoraster.core.io;

/**
 * One version of a file outside any table. A read fails rather than give bytes of another version.
 */
public interface OutsideFile
        extends ByteSource
{
    /**
     * Equal for two files of one name only if their bytes are the same.
     */
    String version();
}
