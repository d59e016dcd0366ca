package io.trinoraster.core.formats.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.io.OutsideFile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * Files that each hold a box of chunks, with an index of where they lie.
 */
final class Shards
{
    private static final int MAX_CHUNKS = 1 << 20;
    private static final long NEVER_WRITTEN = -1;

    private final ZarrStore store;
    private final int[] order;
    private final int[] chunkShape;
    private final int[] counts;
    private final ZarrCodecs indexCodecs;
    private final boolean indexFirst;

    record ByteRange(long offset, long length) {}

    private record Index(ByteBuffer entries) {}

    /**
     * @param order the array's dimensions in the order in which the configuration and the index have them
     */
    Shards(ZarrStore store, JsonNode configuration, int[] shardShape, int[] order)
    {
        this.store = store;
        this.order = order;
        int[] stated = ZarrArray.lengths(configuration.path("chunk_shape"));
        checkArgument(stated.length == order.length, "its chunks do not fit their shards");
        chunkShape = new int[order.length];
        for (int i = 0; i < order.length; i++) {
            checkArgument(stated[i] > 0 && shardShape[order[i]] > 0 && shardShape[order[i]] % stated[i] == 0, "its chunks do not fit their shards");
            chunkShape[order[i]] = stated[i];
        }
        counts = Positions.pieces(shardShape, chunkShape);
        checkArgument(Positions.count(counts) <= MAX_CHUNKS, "a shard has more than %s chunks", MAX_CHUNKS);
        int[] plain = IntStream.rangeClosed(0, order.length).toArray();
        indexCodecs = ZarrCodecs.ofVersion3(store.uri(), configuration.required("index_codecs"), plain);
        checkArgument(Arrays.equals(indexCodecs.order(), plain), "the index of its shards is transposed");
        indexFirst = configuration.path("index_location").asText().equals("start");
    }

    int[] chunkShape()
    {
        return chunkShape;
    }

    int[] shardOf(int[] position)
    {
        return IntStream.range(0, position.length).map(i -> position[i] / counts[i]).toArray();
    }

    /**
     * Empty for a chunk that was never written.
     */
    Optional<ByteRange> find(OutsideFile shard, int[] position)
    {
        int number = 0;
        for (int dimension : order) {
            number = number * counts[dimension] + position[dimension] % counts[dimension];
        }
        ByteBuffer entries = store.access().block(shard, Index.class, Index.class, () -> readIndex(shard), index -> index.entries().capacity()).entries();
        ByteRange range = new ByteRange(entries.getLong(2 * number * Long.BYTES), entries.getLong((2 * number + 1) * Long.BYTES));
        return Optional.of(range).filter(_ -> range.offset() != NEVER_WRITTEN || range.length() != NEVER_WRITTEN);
    }

    private Index readIndex(OutsideFile shard)
    {
        int bytes = (int) Positions.count(counts) * 2 * Long.BYTES;
        int stored = indexCodecs.pipeline().encodedBytes(bytes);
        return new Index(ByteBuffer.wrap(indexCodecs.pipeline().read(shard, indexFirst ? 0 : shard.length() - stored, stored, bytes, 0)).order(indexCodecs.byteOrder()));
    }
}
