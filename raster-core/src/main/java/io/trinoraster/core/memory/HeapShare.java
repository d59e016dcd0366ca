package io.trinoraster.core.memory;

/**
 * How the heap is shared out by default, among all that Trino does not account.
 */
public enum HeapShare
{
    /**
     * A value is copied a few times on its way through the engine, by several threads at once.
     */
    ONE_VALUE(16),
    FUNCTION_CALLS(6),
    LARGE_SCANS(5),
    FILE_CACHE(10),
    WAITING_MOSAICS(16),
    TABLE_FOOTERS(128),
    ZONE_AREAS(64),
    PREPARED_GEOMETRIES(16),
    DECODED_GEOMETRIES(32);

    private final int divisor;

    HeapShare(int divisor)
    {
        this.divisor = divisor;
    }

    public long bytes()
    {
        return Runtime.getRuntime().maxMemory() / divisor;
    }
}
