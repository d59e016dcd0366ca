package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.io.ByteSource;

import java.util.function.Supplier;

/**
 * The bytes of a NetCDF file, for any thread.
 *
 * @param exact fetches no more than it is asked for
 * @param readingAhead gives a reader for one thread, whose short reads fetch what follows too
 */
record NetCdfFile(ByteSource exact, Supplier<ByteSource> readingAhead, CubeCache cache)
{
    static final int MAX_HEADER_BYTES = 16 << 20;

    String name()
    {
        return exact.name();
    }

    long length()
    {
        return exact.length();
    }

    /**
     * Small chunks of data have neighbours that will be wanted too. Those of an axis may lie a whole step of data apart.
     */
    ByteSource valuesOf(int[] chunkShape)
    {
        return chunkShape.length > 1 ? readingAhead.get() : exact;
    }
}
