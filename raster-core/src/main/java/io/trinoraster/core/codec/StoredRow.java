package io.trinoraster.core.codec;

/**
 * The encoded bands of a row that a scan has passed without reading them. Bands count from 1. Thread-safe.
 */
public interface StoredRow
{
    /**
     * Fetches the band unless that was done before. The row keeps the bytes from then on.
     */
    byte[] band(int number);

    long expectedBytes(int number);

    Group group();

    /**
     * Rows that are stored and fetched together.
     */
    interface Group
    {
        /**
         * The most that its rows hold between them.
         */
        long pixelBytes();
    }
}
