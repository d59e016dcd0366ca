package io.trinoraster.testing.tables;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.Resources;
import io.trino.jdbc.Row;
import io.trinoraster.local.client.Sql;
import io.trinoraster.prerequisites.Prerequisites;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Hands the rows that a plain Iceberg catalog sees to python/trino_raster.py.
 */
final class PythonReader
{
    private PythonReader() {}

    static void writeFiles(Path folder)
            throws IOException
    {
        run("write", folder);
    }

    /**
     * Runs one of the script's checks on a query's rows of name and raster, and returns what it printed.
     */
    static List<String> check(String check, Sql plain, String query, Path folder)
            throws IOException, SQLException
    {
        Prerequisites.requireZstandard();
        Map<String, Object> rows = new HashMap<>();
        try (Statement statement = plain.connection().createStatement(); ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                rows.put(result.getString(1), toJson(result.getObject(2)));
            }
        }
        Path file = folder.resolve("rows.json");
        new ObjectMapper().writeValue(file.toFile(), rows);
        return run(check, file, Prerequisites.projectRoot().resolve("python")).lines().toList();
    }

    private static Object toJson(Object value)
    {
        return switch (value) {
            case Row row -> {
                Map<String, Object> fields = new HashMap<>();
                row.getFields().forEach(field -> fields.put(field.getName().orElseThrow(), toJson(field.getValue())));
                yield fields;
            }
            case List<?> elements -> elements.stream().map(PythonReader::toJson).toList();
            case byte[] bytes -> Map.of("bytes", bytes);
            case Double number -> Map.of("double", number.toString());
            case null, default -> value;
        };
    }

    private static String run(Object... arguments)
            throws IOException
    {
        return Prerequisites.runGdal(Resources.toString(Resources.getResource("python/stored_rows.py"), UTF_8), arguments);
    }
}
