package io.trinoraster.local.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.airlift.units.DataSize;
import io.trino.jdbc.QueryStats;
import io.trino.jdbc.Row;
import io.trino.jdbc.RowField;
import io.trino.jdbc.TrinoStatement;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.base.Verify.verify;
import static com.google.common.collect.Iterables.getOnlyElement;

/**
 * One JDBC connection, whose session lasts from statement to statement.
 */
public final class Sql
        implements AutoCloseable
{
    private static final Pattern FAILED_QUERY = Pattern.compile("Query failed \\(#(\\w+)\\): (.*)", Pattern.DOTALL);
    private static final JsonMapper JSON = new JsonMapper();

    private final URI server;
    private final String user;
    private final String schema;
    private final Connection connection;

    public Sql(URI server, String user, String catalog, String schema)
    {
        this.server = server;
        this.user = user;
        this.schema = schema;
        try {
            connection = DriverManager.getConnection("jdbc:trino://%s/%s/%s".formatted(server.getAuthority(), catalog, schema), user, null);
        }
        catch (SQLException e) {
            throw new IllegalStateException("Cannot connect to " + server, e);
        }
    }

    public static String literal(String text)
    {
        return "'" + text.replace("'", "''") + "'";
    }

    /**
     * An expected row, which may hold nulls.
     */
    public static List<Object> row(Object... values)
    {
        return Arrays.stream(values).toList();
    }

    public String schema()
    {
        return schema;
    }

    public Connection connection()
    {
        return connection;
    }

    @CanIgnoreReturnValue
    public Result execute(String sql)
    {
        try (Statement statement = connection.createStatement()) {
            AtomicReference<QueryStats> statistics = new AtomicReference<>();
            statement.unwrap(TrinoStatement.class).setProgressMonitor(statistics::set);
            if (!statement.execute(sql)) {
                return new Result(ImmutableList.of(), ImmutableList.of(), statement.getLargeUpdateCount(), statistics.get());
            }
            try (ResultSet results = statement.getResultSet()) {
                List<String> columns = new ArrayList<>();
                for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                    columns.add(results.getMetaData().getColumnLabel(column));
                }
                List<List<Object>> rows = new ArrayList<>();
                while (results.next()) {
                    Object[] values = new Object[columns.size()];
                    for (int column = 0; column < values.length; column++) {
                        Object value = results.getObject(column + 1);
                        values[column] = value instanceof Array array ? row((Object[]) array.getArray()) : value;
                    }
                    rows.add(row(values));
                }
                return new Result(columns, rows, -1, statistics.get());
            }
        }
        catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    /**
     * Arrays and values of type {@code row} come as lists.
     */
    public List<List<Object>> rows(String sql)
    {
        return execute(sql).rows().stream().map(Sql::plainList).toList();
    }

    public List<Object> onlyRow(String sql)
    {
        return getOnlyElement(rows(sql));
    }

    public List<Object> column(String sql)
    {
        return rows(sql).stream().map(row -> getOnlyElement(row)).toList();
    }

    public Object value(String sql)
    {
        return getOnlyElement(onlyRow(sql));
    }

    public double number(String sql)
    {
        return ((Number) value(sql)).doubleValue();
    }

    @CanIgnoreReturnValue
    public long update(String sql)
    {
        return execute(sql).updateCount();
    }

    public long bytesRead(String sql)
    {
        return DataSize.valueOf(finalInfo(execute(sql)).at("/queryStats/physicalInputDataSize").asText()).toBytes();
    }

    /**
     * The {@link #queryInfo} of a statement that has succeeded. The statistics in its result may be from just before its last task ended.
     */
    public JsonNode finalInfo(Result result)
    {
        JsonNode info = queryInfo(result.statistics().getQueryId());
        verify(info.path("finalQueryInfo").asBoolean(), "The query has not ended");
        return info;
    }

    /**
     * Asserts that the statement fails with the error of this name, and a message that holds each of the texts.
     */
    @CanIgnoreReturnValue
    public QueryFailure assertFails(String sql, String errorName, String... messageParts)
    {
        try {
            execute(sql);
        }
        catch (QueryFailure failure) {
            if (!failure.errorName().equals(errorName)) {
                throw new AssertionError("Expected " + errorName, failure);
            }
            for (String part : messageParts) {
                if (!failure.serverMessage().contains(part)) {
                    throw new AssertionError("Expected '%s' in the error of %s".formatted(part, sql), failure);
                }
            }
            return failure;
        }
        throw new AssertionError("Expected %s, but this succeeded: %s".formatted(errorName, sql));
    }

    /**
     * All that the coordinator knows of a query: its stages, operators and metrics.
     */
    public JsonNode queryInfo(String queryId)
    {
        try {
            URLConnection request = server.resolve("/v1/query/" + queryId).toURL().openConnection(Proxy.NO_PROXY);
            request.setRequestProperty("X-Trino-User", user);
            request.setRequestProperty("Accept", "application/json");
            try (InputStream body = request.getInputStream()) {
                return JSON.readTree(body);
            }
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    // JDBC gives an error's number, but not its name
    private RuntimeException failure(String sql, SQLException cause)
    {
        Matcher failed = FAILED_QUERY.matcher(String.valueOf(cause.getMessage()));
        if (!failed.matches()) {
            return new IllegalStateException("No answer to: " + sql, cause);
        }
        JsonNode code = queryInfo(failed.group(1)).path("errorCode");
        return new QueryFailure(sql, code.path("name").asText(), code.path("type").asText(), failed.group(2), cause);
    }

    private static List<Object> plainList(List<?> values)
    {
        return values.stream().map(Sql::plain).toList();
    }

    private static Object plain(Object value)
    {
        return switch (value) {
            case Row row -> plainList(row.getFields().stream().map(RowField::getValue).toList());
            case List<?> list -> plainList(list);
            case null, default -> value;
        };
    }

    @Override
    public void close()
    {
        try {
            connection.close();
        }
        catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public record Result(List<String> columns, List<List<Object>> rows, long updateCount, QueryStats statistics) {}
}
