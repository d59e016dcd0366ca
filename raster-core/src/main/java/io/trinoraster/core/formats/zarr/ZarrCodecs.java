package io.trinoraster.core.formats.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.trinoraster.core.cubes.codecs.Checksum;
import io.trinoraster.core.cubes.codecs.Codec;
import io.trinoraster.core.cubes.codecs.Compression;
import io.trinoraster.core.cubes.codecs.Pipeline;
import io.trinoraster.core.cubes.codecs.Shuffle;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

/**
 * What a list of codecs does to a chunk, in the terms of either format.
 *
 * @param order the dimensions, from the one that varies slowest
 * @param sharding the configuration of shards, whose inner chunks have codecs of their own
 */
record ZarrCodecs(int[] order, ByteOrder byteOrder, Pipeline pipeline, Optional<JsonNode> sharding)
{
    static ZarrCodecs ofVersion2(String file, JsonNode metadata, int rank)
    {
        boolean fortran = metadata.path("order").asText().equals("F");
        List<Codec> codecs = Stream.concat(Streams.stream(metadata.path("filters")), Stream.of(metadata.path("compressor")).filter(JsonNode::isObject))
                .flatMap(codec -> codec(file, codec.path("id").asText(), codec).stream())
                .toList();
        ByteOrder byteOrder = metadata.path("dtype").asText().startsWith(">") ? BIG_ENDIAN : LITTLE_ENDIAN;
        return new ZarrCodecs(IntStream.range(0, rank).map(i -> fortran ? rank - 1 - i : i).toArray(), byteOrder, new Pipeline(codecs), Optional.empty());
    }

    /**
     * @param given the order of the dimensions before these codecs
     */
    static ZarrCodecs ofVersion3(String file, JsonNode list, int[] given)
    {
        int[] order = given;
        ByteOrder byteOrder = LITTLE_ENDIAN;
        List<Codec> codecs = new ArrayList<>();
        Optional<JsonNode> sharding = Optional.empty();
        for (JsonNode codec : list) {
            String name = codec.isTextual() ? codec.asText() : codec.path("name").asText();
            JsonNode configuration = codec.path("configuration");
            switch (name) {
                case "transpose" -> order = transposed(order, ZarrArray.lengths(configuration.path("order")));
                case "bytes", "endian" -> byteOrder = configuration.path("endian").asText().equals("big") ? BIG_ENDIAN : LITTLE_ENDIAN;
                case "sharding_indexed" -> sharding = Optional.of(configuration);
                default -> codec(file, name.replaceFirst("^numcodecs\\.", ""), configuration).ifPresent(codecs::add);
            }
        }
        checkArgument(sharding.isEmpty() || codecs.isEmpty(), "its shards are compressed whole, so that no part of one can be read");
        return new ZarrCodecs(order, byteOrder, new Pipeline(codecs), sharding);
    }

    private static int[] transposed(int[] order, int[] permutation)
    {
        checkArgument(Arrays.equals(Arrays.stream(permutation).sorted().toArray(), IntStream.range(0, order.length).toArray()), "%s is no order of its dimensions", Arrays.toString(permutation));
        return Arrays.stream(permutation).map(i -> order[i]).toArray();
    }

    /**
     * Empty for one that only rounds, which leaves nothing to undo.
     */
    private static Optional<Codec> codec(String file, String name, JsonNode configuration)
    {
        if (name.equals("bitround") || (name.equals("quantize") && configuration.path("astype").equals(configuration.path("dtype")))) {
            return Optional.empty();
        }
        checkArgument(!configuration.path("location").asText().equals("start"), "its checksums come before their chunks");
        return Optional.of(switch (name) {
            case "blosc" -> Compression.BLOSC;
            case "gzip" -> Compression.GZIP;
            case "lz4" -> Compression.LZ4;
            case "zlib" -> Compression.ZLIB;
            case "zstd" -> Compression.ZSTANDARD;
            case "shuffle" -> new Shuffle(configuration.path("elementsize").asInt(Integer.BYTES));
            case "fletcher32" -> Checksum.FLETCHER32;
            case "crc32c" -> Checksum.CASTAGNOLI;
            default -> throw refusal(file, "its codec '%s' is not supported. Write it with blosc, zstd, gzip or zlib", name);
        });
    }
}
