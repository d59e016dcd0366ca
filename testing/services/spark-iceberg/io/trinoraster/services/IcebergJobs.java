package io.trinoraster.services;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs each line of the file {@code statements} on the SQLite catalog that the argument names, with plain Iceberg,
 * and writes the rows of line n to the file {@code n.rows}.
 */
public final class IcebergJobs
{
    private IcebergJobs() {}

    public static void main(String[] arguments)
            throws IOException
    {
        try (SparkSession spark = SparkSession.builder()
                .config("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
                .config("spark.sql.catalog.raster", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.raster.type", "jdbc")
                .config("spark.sql.catalog.raster.uri", "jdbc:sqlite:" + arguments[0] + "?busy_timeout=60000")
                .config("spark.sql.catalog.raster.warehouse", Path.of("warehouse").toUri().toString())
                .config("spark.sql.shuffle.partitions", "1")
                .config("spark.log.level", "WARN")
                .getOrCreate()) {
            List<String> statements = Files.readAllLines(Path.of("statements"));
            for (int line = 0; line < statements.size(); line++) {
                System.out.println(statements.get(line));
                List<Row> rows = spark.sql(statements.get(line)).collectAsList();
                Files.write(Path.of(line + ".rows"), rows.stream().map(row -> row.mkString("[", ", ", "]")).toList());
            }
        }
    }
}
