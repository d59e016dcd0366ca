package io.trinoraster.map.trino;

import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;

import static java.util.Locale.ROOT;

/**
 * Runs statements on one connection, from any number of threads.
 */
public final class Trino
{
    private static final int MOST_RUNNING = 12;

    private final Connection connection;
    private final Semaphore turns = new Semaphore(MOST_RUNNING, true);

    public Trino(Connection connection)
    {
        this.connection = connection;
    }

    public Rows query(Job job, String sql)
            throws SQLException
    {
        return runToEnd(job, sql, Integer.MAX_VALUE);
    }

    /**
     * Stops the query once it has given so many rows.
     */
    public Rows firstRows(Job job, String sql, int count)
            throws SQLException
    {
        return run(job, sql, count, count + 1L);
    }

    /**
     * Keeps only the first rows, but lets the statement finish, since it may be writing.
     */
    public Rows runToEnd(Job job, String sql, int keptRows)
            throws SQLException
    {
        return run(job, sql, keptRows, Long.MAX_VALUE);
    }

    private Rows run(Job job, String sql, int keptRows, long readRows)
            throws SQLException
    {
        turns.acquireUninterruptibly();
        try (Statement statement = connection.createStatement()) {
            job.watch(statement);
            job.checkNotCancelled();
            if (!statement.execute(sql)) {
                return new Rows(List.of(), List.of(), statement.getLargeUpdateCount(), false);
            }
            try (ResultSet results = statement.getResultSet()) {
                Rows rows = read(results, keptRows, readRows);
                // A cancelled result can look like a short one
                job.checkNotCancelled();
                return rows;
            }
        }
        catch (SQLException e) {
            job.checkNotCancelled();
            throw e;
        }
        finally {
            turns.release();
        }
    }

    private static Rows read(ResultSet results, int keptRows, long readRows)
            throws SQLException
    {
        ResultSetMetaData metadata = results.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            columns.add(new Column(metadata.getColumnLabel(column), metadata.getColumnTypeName(column).toLowerCase(ROOT)));
        }
        List<Rows.Row> rows = new ArrayList<>();
        long count = 0;
        while (count < readRows && results.next()) {
            if (++count <= keptRows) {
                List<Object> values = new ArrayList<>();
                for (int column = 0; column < columns.size(); column++) {
                    values.add(value(results, column + 1, columns.get(column)));
                }
                rows.add(new Rows.Row(values));
            }
        }
        return new Rows(columns, rows, -1, count > keptRows);
    }

    private static Object value(ResultSet results, int position, Column column)
            throws SQLException
    {
        // As objects, times would move to this machine's zone and calendar
        if (column.holdsTimes()) {
            return results.getString(position);
        }
        Object value = results.getObject(position);
        return value instanceof Array array ? Arrays.asList((Object[]) array.getArray()) : value;
    }
}
