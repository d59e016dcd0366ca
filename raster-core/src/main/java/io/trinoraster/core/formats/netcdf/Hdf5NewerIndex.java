package io.trinoraster.core.formats.netcdf;

import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.DataSpace;

import java.util.Optional;
import java.util.stream.IntStream;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static io.trinoraster.core.formats.netcdf.Hdf5Format.UNLIMITED;
import static java.lang.Math.addExact;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.multiplyExact;

/**
 * The five indexes of HDF5 1.10. The library reads them whole, and misplaces chunks once one is missing.
 *
 * @param plainEdges whether chunks that reach beyond the dataset skip all filters
 */
record Hdf5NewerIndex(Hdf5Blocks blocks, ChunkedDataLayoutMessageV4 layout, DataSpace space, int[] chunkShape, boolean plainEdges)
        implements Hdf5Index
{
    private static final int SINGLE_CHUNK = 1;
    private static final int IMPLICIT = 2;
    private static final int FIXED_ARRAY = 3;
    private static final int EXTENSIBLE_ARRAY = 4;
    private static final int TREE = 5;
    private static final int ALL_FILTERS = -1;

    @Override
    public Optional<StoredChunk> find(int[] position)
    {
        int[] lengths = space.getDimensions();
        long address = layout.getAddress();
        // A variable is as long as the longest that shares its unlimited dimension
        if (address == UNDEFINED_ADDRESS || IntStream.range(0, lengths.length).anyMatch(i -> (long) position[i] * chunkShape[i] >= lengths[i])) {
            return Optional.empty();
        }
        Optional<StoredChunk> found = switch (layout.getIndexingType()) {
            case SINGLE_CHUNK -> Optional.of(single());
            case IMPLICIT -> Optional.of(new StoredChunk(addExact(address, multiplyExact(number(position), blocks.chunkBytes())), blocks.chunkBytes(), 0));
            case FIXED_ARRAY -> new Hdf5Arrays(blocks, address).findInFixed(number(position));
            case EXTENSIBLE_ARRAY -> new Hdf5Arrays(blocks, address).findInExtensible(number(position));
            case TREE -> new Hdf5NewerTree(blocks, address).find(position);
            default -> throw new IllegalArgumentException("index %s is unknown".formatted(layout.getIndexingType()));
        };
        if (plainEdges && IntStream.range(0, lengths.length).anyMatch(i -> (position[i] + 1L) * chunkShape[i] > lengths[i])) {
            return found.map(chunk -> new StoredChunk(chunk.address(), chunk.length(), ALL_FILTERS));
        }
        return found;
    }

    private StoredChunk single()
    {
        if (!layout.isFilteredSingleChunk()) {
            return new StoredChunk(layout.getAddress(), blocks.chunkBytes(), 0);
        }
        return new StoredChunk(layout.getAddress(), layout.getSizeOfFilteredSingleChunk(), layout.getFilterMaskFilteredSingleChunk().stream().map(bit -> 1 << bit).sum());
    }

    /**
     * Counts row by row through the largest shape that the dataset may grow to, where an unlimited dimension varies slowest.
     */
    private long number(int[] position)
    {
        long[] limits = space.getMaxSizes();
        long number = IntStream.range(0, limits.length).filter(i -> limits[i] == UNLIMITED).map(i -> position[i]).findFirst().orElse(0);
        for (int i = 0; i < limits.length; i++) {
            if (limits[i] != UNLIMITED) {
                number = addExact(multiplyExact(number, ceilDiv(limits[i], chunkShape[i])), position[i]);
            }
        }
        return number;
    }
}
