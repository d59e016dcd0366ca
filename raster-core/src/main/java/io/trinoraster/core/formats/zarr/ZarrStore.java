package io.trinoraster.core.formats.zarr;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.memory.MemoryBudget;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;

/**
 * The files under a store's folder, by their keys.
 */
record ZarrStore(FileAccess access, String uri, CubeCache cache)
{
    static final String NODE = "zarr.json";
    static final String CONSOLIDATED = ".zmetadata";
    static final String GROUP = ".zgroup";
    static final String ARRAY = ".zarray";
    static final String ATTRIBUTES = ".zattrs";
    static final int MEMORY_PER_BYTE = 12;

    private static final int MAX_DOCUMENT_BYTES = 16 << 20;
    private static final int LONGEST_KEY = 1024;
    // Python writes NaN and Infinity bare
    private static final ObjectMapper JSON = JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();
    private static final CharMatcher UNSAFE = CharMatcher.anyOf("%\\?#!;").or(CharMatcher.javaIsoControl());
    private static final Set<String> STEPS = ImmutableSet.of("", ".", "..");

    private record Document(JsonNode root, long bytes) {}

    /**
     * Whether a path from the store's metadata stays inside it, however a storage reads it.
     */
    static boolean isInside(String path)
    {
        return path.length() <= LONGEST_KEY && UNSAFE.matchesNoneOf(path) && Splitter.on('/').splitToStream(path).noneMatch(STEPS::contains);
    }

    /**
     * A refusal is an error here: taken for a missing chunk, it would turn data into fill values.
     */
    Optional<OutsideFile> chunk(String key)
    {
        return access.store().find(locate(key));
    }

    /**
     * A missing node if there is no such file.
     */
    JsonNode document(String key)
    {
        return cache.get(key, Document.class, () -> access.store().findSidecar(locate(key))
                .map(file -> new Document(parse(file), file.length() * MEMORY_PER_BYTE))
                .orElseGet(() -> new Document(MissingNode.getInstance(), 0)), Document::bytes).root();
    }

    List<String> folders(String path)
    {
        return access.store().folders(path.isEmpty() ? uri : locate(path));
    }

    private String locate(String key)
    {
        checkArgument(isInside(key), "the path '%s' leads out of the store", key);
        return uri + "/" + key;
    }

    static JsonNode parse(OutsideFile file)
    {
        if (file.length() > MAX_DOCUMENT_BYTES) {
            throw refusal(file.name(), "it has %s bytes, and a Zarr store's metadata may have %s", file.length(), MAX_DOCUMENT_BYTES);
        }
        MemoryBudget.reserve(file.length() * MEMORY_PER_BYTE);
        try {
            JsonNode root = JSON.readTree(file.read(0, (int) file.length()));
            if (!root.isObject()) {
                throw refusal(file.name(), "it is no JSON object");
            }
            return root;
        }
        catch (IOException e) {
            throw refusal(file.name(), "it is not JSON (%s)", e.getMessage());
        }
    }
}
