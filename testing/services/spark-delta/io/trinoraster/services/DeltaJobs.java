package io.trinoraster.services;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.unsafe.types.VariantVal;
import scala.jdk.javaapi.CollectionConverters;

import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/**
 * Runs each line of the file "statements" on Spark with Delta, and writes the rows of line N to the file "rows-N", counting from 0.
 * CanonicalText writes Trino's values in the same way.
 */
public final class DeltaJobs
{
    private static final JsonMapper JSON = new JsonMapper();

    private DeltaJobs() {}

    public static void main(String[] arguments)
            throws Exception
    {
        SparkSession spark = SparkSession.builder()
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.datetime.java8API.enabled", "true")
                .config("spark.sql.shuffle.partitions", "1")
                .config("spark.sql.codegen.wholeStage", "false")
                .config("spark.databricks.delta.snapshotPartitions", "1")
                .config("spark.hadoop.parquet.block.row.count.limit", "1000")
                .config("spark.log.level", "ERROR")
                .getOrCreate();
        List<String> statements = Files.readAllLines(Path.of("statements"));
        for (int index = 0; index < statements.size(); index++) {
            try {
                Files.write(Path.of("rows-" + index), spark.sql(statements.get(index)).collectAsList().stream().map(DeltaJobs::text).toList());
            }
            catch (Exception e) {
                // Spark's stack traces bury the message
                System.err.println(statements.get(index) + "\n" + e);
                System.exit(1);
            }
        }
        spark.stop();
    }

    private static String text(Object value)
    {
        if (value instanceof Row row) {
            return text(row.toSeq());
        }
        if (value instanceof scala.collection.Seq<?> values) {
            return text(CollectionConverters.asJava(values));
        }
        if (value instanceof scala.collection.Map<?, ?> map) {
            return text(CollectionConverters.asJava(map));
        }
        if (value instanceof List<?> values) {
            return join(values.stream().map(DeltaJobs::text));
        }
        if (value instanceof Map<?, ?> map) {
            return join(map.entrySet().stream().map(entry -> text(entry.getKey()) + "=" + text(entry.getValue())).sorted());
        }
        if (value instanceof VariantVal variant) {
            // Trino's driver gives a variant as maps and lists
            try {
                return text(JSON.readValue(variant.toString(), Object.class));
            }
            catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        if (value instanceof Float || value instanceof Double) {
            return Double.toHexString(((Number) value).doubleValue());
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
    }

    private static String join(Stream<String> values)
    {
        return values.collect(joining(", ", "[", "]"));
    }
}
