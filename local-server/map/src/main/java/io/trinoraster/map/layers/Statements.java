package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Column;
import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Rows;
import io.trinoraster.map.trino.SideJob;
import io.trinoraster.map.trino.Trino;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Runs what the user typed. Only a query becomes a layer, since a layer's SQL runs again for each tile. All else runs once.
 */
public final class Statements
{
    private static final int SHOWN_ROWS = 200;
    private static final String COMMENTS = "(?:\\s++|--[^\\n]*+|/\\*.*?\\*/)*+";
    private static final Pattern FINAL_SEMICOLON = Pattern.compile(";\\s*+(?:--[^\\n']*+\\s*+)?$");
    private static final Pattern CHANGES_SESSION = Pattern.compile("(?is)" + COMMENTS + "(?:USE|SET|RESET|START|PREPARE)\\b");
    private static final Pattern ORDERS = Pattern.compile("(?i)\\bORDER\\s+BY\\b");

    private final Trino trino;

    public Statements(Trino trino)
    {
        this.trino = trino;
    }

    public Outcome run(Job job, String text)
            throws SQLException
    {
        String sql = FINAL_SEMICOLON.matcher(text).replaceFirst("");
        if (sql.isBlank()) {
            throw new IllegalArgumentException("Type a query, or pick a table");
        }
        if (CHANGES_SESSION.matcher(sql).lookingAt()) {
            throw new IllegalArgumentException("All layers share one session, so it cannot be changed here. Give the catalog, the schema and sessionProperties in --url");
        }
        Optional<Source> query = asQuery(job, sql);
        if (query.isEmpty()) {
            Rows rows = trino.runToEnd(job, sql, SHOWN_ROWS);
            return new Outcome(TextTable.of(rows), rows.updateCount(), List.of());
        }
        Source source = query.get();
        List<Integer> places = source.positionsOf(Column::holdsPlaces);
        if (places.isEmpty()) {
            return new Outcome(firstRows(job, sql), -1, List.of());
        }
        // Nested, a query loses its order. As it is, it reads every pixel of the rows that it returns
        try (SideJob<TextTable> table = SideJob.start(side -> ORDERS.matcher(sql).find() ? firstRows(side, sql) : source.attributes(trino, side, "true", SHOWN_ROWS))) {
            List<Layer> layers = new ArrayList<>();
            for (int column : places) {
                layers.add(source.columns().get(column).holdsRasters() ? RasterLayer.survey(trino, job, source, column) : GeometryLayer.survey(trino, job, source, column));
            }
            return new Outcome(table.await(job), -1, layers);
        }
    }

    private TextTable firstRows(Job job, String sql)
            throws SQLException
    {
        return TextTable.of(trino.firstRows(job, sql, SHOWN_ROWS)).withoutPlaces();
    }

    /**
     * Trino's grammar decides: nothing but a query can be nested. Its plan tells whether it writes all the same.
     */
    private Optional<Source> asQuery(Job job, String sql)
    {
        try {
            Plan plan = Plan.of(trino, job, "SELECT * FROM " + Source.nest(sql));
            return plan.writes() ? Optional.empty() : Optional.of(new Source(sql, plan.columns(), plan.expectedRows()));
        }
        catch (SQLException _) {
            // If it is a faulty query, running it as it is gives the error with the user's own line numbers
            return Optional.empty();
        }
    }

    public record Outcome(TextTable table, long updateCount, List<Layer> layers) {}
}
