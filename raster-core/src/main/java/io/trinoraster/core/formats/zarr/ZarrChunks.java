package io.trinoraster.core.formats.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.cubes.arrays.Chunks;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.io.OutsideFile;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.cubes.arrays.Refusals.guard;
import static java.util.stream.Collectors.joining;

/**
 * The values of a Zarr array. Where it has shards, the chunks are the ones inside them.
 */
final class ZarrChunks
        implements Chunks
{
    private final ZarrStore store;
    private final NumberType type;
    private final String prefix;
    private final String separator;
    private final boolean marksKeys;
    private final ZarrCodecs codecs;
    private final Optional<Shards> shards;
    private final int[] shape;
    private final int chunkBytes;
    private final Chunk unwritten;

    ZarrChunks(ZarrArray array, NumberType type, int rank)
    {
        JsonNode metadata = array.metadata();
        this.store = array.store();
        this.type = type;
        this.prefix = array.prefix();
        int[] fileShape;
        ZarrCodecs outer;
        if (array.version3()) {
            JsonNode grid = metadata.path("chunk_grid");
            JsonNode keys = metadata.path("chunk_key_encoding");
            String encoding = keys.isTextual() ? keys.asText() : keys.path("name").asText("default");
            checkArgument(grid.path("name").asText().equals("regular"), "its chunk grid is '%s'", grid.path("name").asText());
            checkArgument(encoding.equals("default") || encoding.equals("v2"), "its chunk key encoding is '%s'", encoding);
            checkArgument(metadata.path("storage_transformers").isEmpty(), "it has the storage transformers %s", metadata.path("storage_transformers"));
            marksKeys = encoding.equals("default");
            separator = keys.path("configuration").path("separator").asText(marksKeys ? "/" : ".");
            fileShape = ZarrArray.lengths(grid.path("configuration").path("chunk_shape"));
            outer = ZarrCodecs.ofVersion3(store.uri(), metadata.required("codecs"), IntStream.range(0, rank).toArray());
        }
        else {
            marksKeys = false;
            separator = metadata.path("dimension_separator").asText(".");
            fileShape = ZarrArray.lengths(metadata.path("chunks"));
            outer = ZarrCodecs.ofVersion2(store.uri(), metadata, rank);
        }
        checkArgument(separator.equals(".") || separator.equals("/"), "its keys are separated by '%s'", separator);
        checkArgument(fileShape.length == rank, "its chunks do not fit their array");
        shards = outer.sharding().map(configuration -> new Shards(store, configuration, fileShape, outer.order()));
        codecs = outer.sharding().map(configuration -> ZarrCodecs.ofVersion3(store.uri(), configuration.required("codecs"), outer.order())).orElse(outer);
        checkArgument(codecs.sharding().isEmpty(), "it has shards inside shards");
        shape = shards.map(Shards::chunkShape).orElse(fileShape);
        chunkBytes = Chunks.checkedBytes(store.uri(), shape, type);
        unwritten = Chunk.filled(type.write(ByteBuffer.allocate(type.bytes()), array.fill(type)), rank);
    }

    @Override
    public int[] shape()
    {
        return shape.clone();
    }

    @Override
    public Chunk read(int[] position)
    {
        return store.chunk(key(shards.map(present -> present.shardOf(position)).orElse(position)))
                .flatMap(file -> guard(file.name(), () -> decode(file, position)))
                .map(bytes -> Chunk.of(ByteBuffer.wrap(bytes).order(codecs.byteOrder()), shape, codecs.order(), type))
                .orElse(unwritten);
    }

    private Optional<byte[]> decode(OutsideFile file, int[] position)
    {
        if (shards.isEmpty()) {
            return Optional.of(codecs.pipeline().read(file, 0, file.length(), chunkBytes, 0));
        }
        return shards.get().find(file, position).map(range -> codecs.pipeline().read(file, range.offset(), range.length(), chunkBytes, 0));
    }

    private String key(int[] position)
    {
        Stream<String> numbers = Arrays.stream(position).mapToObj(Integer::toString);
        if (marksKeys) {
            return prefix + Stream.concat(Stream.of("c"), numbers).collect(joining(separator));
        }
        return prefix + (position.length == 0 ? "0" : numbers.collect(joining(separator)));
    }
}
