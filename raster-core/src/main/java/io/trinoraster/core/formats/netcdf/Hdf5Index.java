package io.trinoraster.core.formats.netcdf;

import java.util.Optional;

/**
 * Where the chunks of a dataset lie in its file.
 */
interface Hdf5Index
{
    record StoredChunk(long address, long length, int skippedFilters) {}

    /**
     * Empty for a chunk that was never written.
     */
    Optional<StoredChunk> find(int[] position);
}
