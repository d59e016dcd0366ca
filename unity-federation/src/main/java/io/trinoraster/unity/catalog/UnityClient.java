package io.trinoraster.unity.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trino.filesystem.Location;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.SchemaTableName;
import io.trinoraster.unity.catalog.Renewing.Lease;

import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.TABLE_ALREADY_EXISTS;
import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
import static io.trinoraster.unity.catalog.ServerType.API;
import static io.trinoraster.unity.catalog.UnityErrorCode.UNITY_CATALOG_ERROR;
import static io.trinoraster.unity.catalog.UnityErrorCode.UNITY_SIGN_IN_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

/**
 * The REST calls on one catalog.
 */
public final class UnityClient
        implements AutoCloseable
{
    public static final String USER_AGENT = "trino-raster";

    private final UnityConfig config;
    private final Grants grants;
    private final RetryingHttp http;
    private final SignIn signIn;

    public UnityClient(UnityConfig config)
    {
        this.config = requireNonNull(config, "config is null");
        grants = new Grants(config);
        http = new RetryingHttp(config);
        signIn = new SignIn(config, http);
    }

    public List<String> listSchemas()
    {
        return list("schemas", "", grants.useCatalog())
                .orElseThrow(() -> new TrinoException(UNITY_CATALOG_ERROR, "Unity Catalog at %s has no catalog %s".formatted(config.getUri(), config.getCatalog())))
                .stream()
                .map(schema -> schema.path("name").asText())
                // Trino has its own
                .filter(name -> !name.equalsIgnoreCase("information_schema"))
                .collect(toImmutableList());
    }

    /**
     * The schema's name in the letter case that the server keeps.
     */
    public Optional<String> findSchema(String name)
    {
        return listSchemas().stream().filter(name::equalsIgnoreCase).max(Comparator.naturalOrder());
    }

    public List<UnityTable> listTables(String storedSchema)
    {
        return list("tables", "&schema_name=" + encode(storedSchema), grants.useSchema(storedSchema)).orElse(ImmutableList.of()).stream()
                .map(UnityTable::fromJson)
                .collect(toImmutableList());
    }

    public Optional<UnityTable> findTable(SchemaTableName name)
    {
        // A dot would move the borders between the parts of the full name
        if (CharMatcher.anyOf("./ ").matchesAnyOf(name.getSchemaName() + name.getTableName())) {
            return Optional.empty();
        }
        Optional<UnityTable> table = find(tablePath(name.getSchemaName(), name.getTableName()), grants.select(name)).map(UnityTable::fromJson);
        if (table.isPresent() || !config.getServerType().keepsLetterCase()) {
            return table;
        }
        return findSchema(name.getSchemaName()).flatMap(schema -> listTables(schema).stream().filter(candidate -> candidate.name().equals(name)).findFirst());
    }

    public CatalogCommits commits(UnityTable table)
    {
        JsonNode state = checked(send("GET", deltaPath(table), Optional.empty()), grants.select(table.name()));
        if (!state.at("/metadata/table-uuid").asText().equals(table.id())) {
            throw new TrinoException(TRANSACTION_CONFLICT, "Table %s was replaced while the query started".formatted(table.name()));
        }
        return CatalogCommits.fromJson(state);
    }

    public Lease<Map<String, String>> credentials(StorageScope scope)
    {
        CatalogResponse answer = askCredentials(scope);
        String needed = grants.createExternalTable(scope.table().getSchemaName(), scope.location());
        if (scope.tableId().isPresent()) {
            needed = switch (scope.access()) {
                case READ -> grants.select(scope.table());
                case READ_WRITE -> grants.modify(scope.table());
            };
        }
        return VendedCredentials.fromJson(checked(answer, needed), Location.of(scope.location()));
    }

    /**
     * For a managed table that has an id, and no name until it is committed.
     */
    public Lease<Map<String, String>> stagedCredentials(String tableId, Location location)
    {
        CatalogResponse answer = askTableCredentials(tableId, StorageScope.Access.READ_WRITE);
        return VendedCredentials.fromJson(checked(answer, "ownership of the new table at " + location), location);
    }

    /**
     * Without the grant, the Iceberg endpoint vends read-only credentials, and the write would fail in the object store with no hint.
     */
    public void checkCanModify(UnityTable table)
    {
        CatalogResponse answer = askCredentials(StorageScope.writing(table));
        if (answer.status() == 403) {
            throw Grants.denied(grants.modify(table.name()), answer.reason(signIn.token()));
        }
    }

    public void createExternalDeltaTable(String storedSchema, SchemaTableName name, String location, ArrayNode columns, Optional<String> comment)
    {
        ObjectNode table = object()
                .put("catalog_name", config.getCatalog())
                .put("schema_name", storedSchema)
                .put("name", name.getTableName())
                .put("table_type", "EXTERNAL")
                .put("data_source_format", "DELTA")
                .put("storage_location", location)
                .set("columns", columns);
        comment.ifPresent(text -> table.put("comment", text));
        CatalogResponse answer = send("POST", API + "/tables", Optional.of(table));
        if (answer.errorCode().endsWith("ALREADY_EXISTS")) {
            throw new TrinoException(TABLE_ALREADY_EXISTS, "Table %s already exists".formatted(name));
        }
        checked(answer, grants.createExternalTable(storedSchema, location));
    }

    /**
     * Asks the endpoint of {@link #updateDeltaTable} for the table, since Databricks serves it only to the clients that it knows.
     */
    public void checkCanUpdateDeltaTable(UnityTable table)
    {
        CatalogResponse answer = send("GET", deltaPath(table), Optional.empty());
        if (ImmutableSet.of(400, 403, 404, 405, 501).contains(answer.status())) {
            throw new TrinoException(NOT_SUPPORTED, ("Unity Catalog does not let this client change the columns, partitioning or comment of %s (%s). Keep them as they are, "
                    + "or DROP TABLE, which loses its grants, and then CREATE OR REPLACE TABLE WITH (type = 'DELTA', location = '%s')").formatted(table.name(), answer.reason(signIn.token()), table.location()));
        }
        checked(answer, grants.modify(table.name()));
    }

    /**
     * Restates the columns of a Delta table in place, which keeps its grants.
     */
    public void updateDeltaTable(UnityTable table, String schemaJson, List<String> partitionColumns, Optional<String> comment)
    {
        ObjectNode request = object();
        request.putArray("requirements").addObject().put("type", "assert-table-uuid").put("uuid", table.id());
        ArrayNode updates = request.putArray("updates");
        updates.addObject().put("action", "set-columns").putRawValue("columns", new RawValue(schemaJson));
        partitionColumns.forEach(updates.addObject().put("action", "set-partition-columns").putArray("partition-columns")::add);
        updates.addObject().put("action", "set-table-comment").put("comment", comment.orElse(""));
        checked(send("POST", deltaPath(table), Optional.of(request)), grants.modify(table.name()));
    }

    public void dropTable(String storedSchema, String storedName)
    {
        checked(send("DELETE", tablePath(storedSchema, storedName), Optional.empty()), grants.manage(new SchemaTableName(storedSchema, storedName)));
    }

    private CatalogResponse askCredentials(StorageScope scope)
    {
        if (scope.tableId().isEmpty()) {
            String path = config.getServerType().credentialsPath() + "/temporary-path-credentials";
            return send("POST", path, Optional.of(object().put("url", scope.location()).put("operation", "PATH_CREATE_TABLE")));
        }
        return askTableCredentials(scope.tableId().orElseThrow(), scope.access());
    }

    private CatalogResponse askTableCredentials(String tableId, StorageScope.Access access)
    {
        String path = config.getServerType().credentialsPath() + "/temporary-table-credentials";
        return send("POST", path, Optional.of(object().put("table_id", tableId).put("operation", access.name())));
    }

    private Optional<List<JsonNode>> list(String kind, String filter, String needed)
    {
        String path = "%s/%s?catalog_name=%s%s&max_results=0".formatted(API, kind, encode(config.getCatalog()), filter);
        ImmutableList.Builder<JsonNode> items = ImmutableList.builder();
        Set<String> seen = new HashSet<>();
        String token = "";
        // A page may be empty and still have a successor
        do {
            if (!seen.add(token)) {
                throw new TrinoException(UNITY_CATALOG_ERROR, "Unity Catalog gave the same page of %s twice".formatted(kind));
            }
            Optional<JsonNode> page = find(token.isEmpty() ? path : path + "&page_token=" + encode(token), needed);
            if (page.isEmpty()) {
                return Optional.empty();
            }
            items.addAll(page.orElseThrow().path(kind));
            token = page.orElseThrow().path("next_page_token").asText("");
        }
        while (!token.isEmpty());
        return Optional.of(items.build());
    }

    private Optional<JsonNode> find(String path, String needed)
    {
        CatalogResponse answer = send("GET", path, Optional.empty());
        // A 404 without an error code comes from something else than the catalog
        if (answer.status() == 404 && !answer.errorCode().isEmpty()) {
            return Optional.empty();
        }
        JsonNode body = checked(answer, needed);
        if (!body.isObject()) {
            throw new TrinoException(UNITY_CATALOG_ERROR, "The answer of %s is not JSON; check unity.uri".formatted(config.endpoint(path)));
        }
        return Optional.of(body);
    }

    private JsonNode checked(CatalogResponse answer, String needed)
    {
        if (answer.succeeded()) {
            return answer.body();
        }
        String reason = answer.reason(signIn.token());
        throw switch (answer.status()) {
            case 401 -> new TrinoException(UNITY_SIGN_IN_FAILED, "Unity Catalog at %s refused the sign-in (%s)".formatted(config.getUri(), reason));
            case 403 -> Grants.denied(needed, reason);
            default -> new TrinoException(UNITY_CATALOG_ERROR, "Unity Catalog at %s answered %s".formatted(config.getUri(), reason));
        };
    }

    private CatalogResponse send(String method, String path, Optional<JsonNode> body)
    {
        Supplier<CatalogResponse> call = () -> {
            HttpRequest.Builder request = HttpRequest.newBuilder(config.endpoint(path))
                    .method(method, body.map(json -> BodyPublishers.ofString(json.toString())).orElseGet(BodyPublishers::noBody));
            body.ifPresent(_ -> request.header("Content-Type", "application/json"));
            signIn.token().ifPresent(token -> request.header("Authorization", "Bearer " + token));
            return http.send(request);
        };
        CatalogResponse answer = call.get();
        if (answer.status() != 401 || config.getClientId().isEmpty()) {
            return answer;
        }
        signIn.expire();
        return call.get();
    }

    private String tablePath(String schema, String table)
    {
        return "%s/tables/%s.%s.%s".formatted(API, encode(config.getCatalog()), encode(schema), encode(table));
    }

    private String deltaPath(UnityTable table)
    {
        return "%s/delta/v1/catalogs/%s/schemas/%s/tables/%s".formatted(API, encode(config.getCatalog()), encode(table.storedSchema()), encode(table.storedName()));
    }

    static String encode(String text)
    {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private static ObjectNode object()
    {
        return JsonNodeFactory.instance.objectNode();
    }

    @Override
    public void close()
    {
        http.close();
    }
}
