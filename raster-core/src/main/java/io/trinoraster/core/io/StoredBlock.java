package io.trinoraster.core.io;

/**
 * A tile or strip of a file, with all that it takes to bring it into the cache.
 *
 * @param part its key in the cache
 */
public record StoredBlock(OutsideFile file, Object part, long offset, int length, long decodedBytes, Decoder decoder)
{
    public interface Decoder
    {
        void decodeIntoCache(byte[] bytes, int offset);
    }

    long end()
    {
        return offset + length;
    }

    FileCache.Key key()
    {
        return new FileCache.Key(file.name(), file.version(), part);
    }
}
