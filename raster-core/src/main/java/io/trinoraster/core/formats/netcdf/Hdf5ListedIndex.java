package io.trinoraster.core.formats.netcdf;

import com.google.common.primitives.Ints;
import io.jhdf.Superblock;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.BTreeIndex;
import io.jhdf.dataset.chunked.indexing.ChunkIndex;
import io.jhdf.dataset.chunked.indexing.ExtensibleArrayIndex;
import io.jhdf.dataset.chunked.indexing.FixedArrayIndex;
import io.jhdf.dataset.chunked.indexing.ImplicitChunkIndex;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.DataSpace;
import io.trinoraster.core.cubes.arrays.Positions;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static java.lang.Math.multiplyExact;

/**
 * The indexes of HDF5 1.10, which the library reads whole.
 */
record Hdf5ListedIndex(NetCdfFile file, Superblock superblock, ChunkedDataLayoutMessageV4 layout, DataSpace space, int[] chunkShape, int chunkBytes)
        implements Hdf5Index
{
    private static final int SINGLE_CHUNK = 1;
    private static final int IMPLICIT = 2;
    private static final int FIXED_ARRAY = 3;
    private static final int EXTENSIBLE_ARRAY = 4;
    private static final int TREE = 5;
    private static final int ENTRY_BYTES = 160;

    private record Listing(Map<List<Integer>, StoredChunk> byPosition) {}

    @Override
    public Optional<StoredChunk> find(int[] position)
    {
        if (layout.getAddress() == UNDEFINED_ADDRESS) {
            return Optional.empty();
        }
        Listing listing = file.cache().get(layout.getAddress(), Listing.class, this::list, listed -> (long) listed.byPosition().size() * ENTRY_BYTES);
        return Optional.ofNullable(listing.byPosition().get(Ints.asList(position)));
    }

    private Listing list()
    {
        Map<List<Integer>, StoredChunk> byPosition = new HashMap<>();
        for (Chunk chunk : chunks(new Hdf5Storage(file.readingAhead().get(), superblock))) {
            int[] corner = chunk.getChunkOffset();
            checkArgument(IntStream.range(0, chunkShape.length).allMatch(i -> corner[i] % chunkShape[i] == 0), "a chunk is out of place");
            if (chunk.getAddress() != UNDEFINED_ADDRESS) {
                int skipped = chunk.getFilterMask().stream().map(bit -> 1 << bit).sum();
                byPosition.put(Ints.asList(IntStream.range(0, chunkShape.length).map(i -> corner[i] / chunkShape[i]).toArray()), new StoredChunk(chunk.getAddress(), chunk.getSize(), skipped));
            }
        }
        return new Listing(byPosition);
    }

    private Collection<Chunk> chunks(Hdf5Storage storage)
    {
        int[] shape = space.getDimensions();
        DatasetInfo info = new DatasetInfo(chunkBytes, shape, chunkShape);
        if (layout.getIndexingType() == TREE) {
            return new BTreeIndex(storage, layout.getAddress(), info).getAllChunks();
        }
        // The library places these chunks by counting them, which is right only if none is missing and only the first dimension can grow
        checkArgument(IntStream.range(1, shape.length).allMatch(i -> space.getMaxSizes()[i] == shape[i]), "a variable can grow along a dimension other than its first");
        long count = Positions.count(Positions.pieces(shape, chunkShape));
        storage.chargeStructure(multiplyExact(count, shape.length));
        ChunkIndex index = switch (layout.getIndexingType()) {
            case SINGLE_CHUNK -> new SingleChunkIndex(layout, info);
            case IMPLICIT -> new ImplicitChunkIndex(layout.getAddress(), info);
            case FIXED_ARRAY -> new FixedArrayIndex(storage, layout.getAddress(), info);
            case EXTENSIBLE_ARRAY -> new ExtensibleArrayIndex(storage, layout.getAddress(), info);
            default -> throw new IllegalArgumentException("index %s is unknown".formatted(layout.getIndexingType()));
        };
        Collection<Chunk> chunks = index.getAllChunks();
        checkArgument(chunks.size() == count, "a variable is written only in part");
        return chunks;
    }
}
