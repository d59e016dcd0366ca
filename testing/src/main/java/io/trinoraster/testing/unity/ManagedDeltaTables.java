package io.trinoraster.testing.unity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static com.google.common.io.MoreFiles.createParentDirectories;
import static io.trinoraster.testing.unity.UnityServer.CATALOG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.UUID.randomUUID;
import static java.util.stream.Collectors.joining;

/**
 * Makes a catalog-managed Delta table, which the connector itself does not write, by replaying the log of a plain one.
 * Only the first commit enters the new log. The later ones stay staged, and only the catalog knows of them.
 */
public final class ManagedDeltaTables
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final List<String> READER_FEATURES = ImmutableList.of("catalogManaged", "deletionVectors", "v2Checkpoint", "vacuumProtocolCheck");
    private static final Map<String, Object> PROTOCOL = ImmutableMap.of(
            "min-reader-version", 3,
            "min-writer-version", 7,
            "reader-features", READER_FEATURES,
            "writer-features", ImmutableList.builder().addAll(READER_FEATURES).add("inCommitTimestamp").build());

    private ManagedDeltaTables() {}

    public static void copy(UnityServer unity, Path source, String schema, String name)
            throws IOException
    {
        String schemaPath = "delta/v1/catalogs/%s/schemas/%s/".formatted(CATALOG, schema);
        JsonNode staging = unity.call("POST", schemaPath + "staging-tables", Map.of("name", name));
        String id = staging.path("table-id").asText();
        Path target = unity.folder(staging.path("location").asText());
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(path -> Files.isRegularFile(path) && !path.startsWith(source.resolve("_delta_log"))).toList()) {
                write(target.resolve(source.relativize(file)), Files.readAllBytes(file));
            }
        }

        List<ObjectNode> first = actions(source, 0);
        ObjectNode metadata = (ObjectNode) action(first, "metaData");
        metadata.set("configuration", staging.path("required-properties"));
        ((ObjectNode) action(first, "protocol")).removeAll().put("minReaderVersion", 3).put("minWriterVersion", 7)
                .putPOJO("readerFeatures", PROTOCOL.get("reader-features"))
                .putPOJO("writerFeatures", PROTOCOL.get("writer-features"));
        write(target.resolve("_delta_log/%020d.json".formatted(0)), lines(first));
        unity.call("POST", schemaPath + "tables", Map.of(
                "name", name,
                "location", staging.path("location"),
                "table-type", "MANAGED",
                "columns", JSON.readTree(metadata.path("schemaString").asText()),
                "partition-columns", metadata.path("partitionColumns"),
                "protocol", PROTOCOL,
                "properties", metadata.path("configuration"),
                "last-commit-timestamp-ms", timestamp(0)));

        for (int version = 1; Files.exists(commit(source, version)); version++) {
            String file = "%020d.%s.json".formatted(version, randomUUID());
            byte[] content = lines(actions(source, version));
            write(target.resolve("_delta_log/_staged_commits").resolve(file), content);
            unity.call("POST", schemaPath + "tables/" + name, Map.of(
                    "requirements", List.of(Map.of("type", "assert-table-uuid", "uuid", id)),
                    "updates", List.of(Map.of("action", "add-commit", "commit", Map.of(
                            "version", version,
                            "timestamp", timestamp(version),
                            "file-name", file,
                            "file-size", content.length,
                            "file-modification-timestamp", timestamp(version))))));
        }
    }

    private static List<ObjectNode> actions(Path table, int version)
            throws IOException
    {
        List<ObjectNode> actions = JSON.readerFor(ObjectNode.class).<ObjectNode>readValues(Files.readString(commit(table, version))).readAll();
        ((ObjectNode) action(actions, "commitInfo")).put("inCommitTimestamp", timestamp(version));
        return actions;
    }

    private static JsonNode action(List<ObjectNode> actions, String kind)
    {
        return actions.stream().filter(action -> action.has(kind)).findFirst().orElseThrow().get(kind);
    }

    private static long timestamp(int version)
    {
        return Instant.parse("2025-01-01T00:00:00Z").plusSeconds(version).toEpochMilli();
    }

    private static Path commit(Path table, int version)
    {
        return table.resolve("_delta_log/%020d.json".formatted(version));
    }

    private static byte[] lines(List<ObjectNode> actions)
    {
        return actions.stream().map(action -> action + "\n").collect(joining()).getBytes(UTF_8);
    }

    private static void write(Path file, byte[] content)
            throws IOException
    {
        createParentDirectories(file);
        Files.write(file, content);
    }
}
