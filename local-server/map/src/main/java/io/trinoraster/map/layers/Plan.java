package io.trinoraster.map.layers;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.trinoraster.map.trino.Column;
import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;

import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

import static java.util.Locale.ROOT;

/**
 * What Trino's plan, in which views are spelled out, tells of a query without running it.
 *
 * @param expectedRows the planner's estimate, or NaN
 * @param writes whether it calls a table function or an aggregate that makes a write look like a query
 */
record Plan(List<Column> columns, double expectedRows, boolean writes)
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final Pattern WRITING_CALL = Pattern.compile("\\bwrite_\\w+\\(");

    static Plan of(Trino trino, Job job, String query)
            throws SQLException
    {
        String text = trino.query(job, "EXPLAIN (FORMAT JSON) " + query).first().text(0);
        JsonNode fragments = parse(text);
        JsonNode output = fragments.path("0");
        String list = output.path("descriptor").path("columnNames").asText();
        String[] names = list.substring(1, list.length() - 1).split(", ", -1);
        JsonNode types = output.path("outputs");
        // A comma in a name makes the list ambiguous
        List<Column> columns = names.length == types.size()
                ? IntStream.range(0, names.length).mapToObj(column -> new Column(names[column], types.get(column).path("type").asText().toLowerCase(ROOT))).toList()
                : trino.query(job, query + " LIMIT 0").columns();
        return new Plan(
                columns,
                output.path("estimates").path(0).path("outputRowCount").asDouble(Double.NaN),
                WRITING_CALL.matcher(text).find() || fragments.findValues("descriptor").stream().anyMatch(step -> step.path("name").asText().startsWith("write_")));
    }

    private static JsonNode parse(String text)
    {
        try {
            return JSON.readTree(text);
        }
        catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
