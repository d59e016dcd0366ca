package io.trinoraster.epsg;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Locale.ROOT;

/**
 * Copies GeoTools' EPSG database into a text file for each table, which {@code EpsgRow} reads. EPSG's terms ask for whole and
 * unchanged records, so nothing is left out. The arguments are a folder to unpack the database in, and the folder for the tables.
 */
public final class ExportTables
{
    private static final String ARCHIVE = "org/geotools/referencing/factory/epsg/hsql/EPSG.zip";
    // ASCII's separators, since remarks hold tabs and line breaks
    private static final String FIELD_SEPARATOR = "\037";
    private static final String ROW_SEPARATOR = "\036";

    private ExportTables() {}

    public static void main(String[] arguments)
            throws IOException, SQLException
    {
        Path database = Files.createDirectories(Path.of(arguments[0]));
        Path output = Files.createDirectories(Path.of(arguments[1]));
        try (ZipInputStream archive = new ZipInputStream(ClassLoader.getSystemResourceAsStream(ARCHIVE))) {
            for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                Files.copy(archive, database.resolve(entry.getName()), REPLACE_EXISTING);
            }
        }
        try (Connection connection = DriverManager.getConnection("jdbc:hsqldb:file:" + database.resolve("EPSG") + ";shutdown=true", "SA", "");
                Statement statement = connection.createStatement();
                ResultSet tables = connection.getMetaData().getTables(null, "PUBLIC", "EPSG%", null)) {
            while (tables.next()) {
                String table = tables.getString("TABLE_NAME").toLowerCase(ROOT);
                try (ResultSet rows = statement.executeQuery("SELECT * FROM " + table); Writer file = Files.newBufferedWriter(output.resolve(table + ".txt"))) {
                    copy(rows, file);
                }
            }
        }
    }

    /**
     * The first row names the columns. A null is an empty field.
     */
    private static void copy(ResultSet rows, Writer file)
            throws IOException, SQLException
    {
        List<String> columns = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            columns.add(rows.getMetaData().getColumnName(column).toLowerCase(ROOT));
        }
        write(columns, file);
        while (rows.next()) {
            List<String> fields = new ArrayList<>();
            for (int column = 1; column <= columns.size(); column++) {
                fields.add(Objects.toString(rows.getObject(column), ""));
            }
            write(fields, file);
        }
    }

    private static void write(List<String> fields, Writer file)
            throws IOException
    {
        if (fields.stream().anyMatch(field -> field.contains(FIELD_SEPARATOR) || field.contains(ROW_SEPARATOR))) {
            throw new IllegalArgumentException("A field holds a separator: " + fields);
        }
        file.write(String.join(FIELD_SEPARATOR, fields) + ROW_SEPARATOR);
    }
}
