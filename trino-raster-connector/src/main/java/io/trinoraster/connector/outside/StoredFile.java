package io.trinoraster.connector.outside;

import java.io.IOException;
import java.time.Instant;

import static java.util.UUID.randomUUID;

/**
 * One version of a file.
 *
 * @param version differs whenever the bytes do
 */
record StoredFile(long length, Instant modified, String version, RangeReader reader)
{
    // Remote times count in seconds, on another clock
    private static final int SETTLING_SECONDS = 5;

    /**
     * Reads bytes of this version, or fails.
     */
    interface RangeReader
    {
        void read(long position, byte[] target, int offset, int length)
                throws IOException;
    }

    /**
     * The version of a file known only by length and time. A very new one could still be replaced unnoticed, so it equals no other.
     */
    static String versionByTime(long length, Instant modified)
    {
        if (modified.isAfter(Instant.now().minusSeconds(SETTLING_SECONDS))) {
            return randomUUID().toString();
        }
        return length + " " + modified;
    }
}
