package io.trinoraster.sedona;

import org.apache.sedona.spark.SedonaContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The benchmark's Sedona: answers a query with its one row, and {@code SAVE name query} with the number of rows stored in Parquet.
 * It knows the tables of earlier processes when it says that it is ready, as it would from a catalog.
 */
public final class SedonaPeer
{
    private static final String SCHEMA = ".schema.json";

    private SedonaPeer() {}

    public static void main(String[] arguments)
            throws IOException
    {
        SparkSession spark = SedonaContext.create(SedonaContext.builder()
                .config("spark.sql.shuffle.partitions", "2")
                // Spark's default batch of 4,096 rasters does not fit the heap
                .config("spark.sql.parquet.columnarReaderBatchSize", "64")
                .config("spark.sql.sources.parallelPartitionDiscovery.threshold", Integer.MAX_VALUE)
                .config("spark.sql.files.openCostInBytes", "65536")
                .getOrCreate());
        spark.sparkContext().setLogLevel("ERROR");
        try (DirectoryStream<Path> schemas = Files.newDirectoryStream(Path.of("."), "*" + SCHEMA)) {
            for (Path schema : schemas) {
                open(spark, schema.getFileName().toString().replace(SCHEMA, ""));
            }
        }
        try (ServerSocket listener = new ServerSocket(Integer.parseInt(arguments[0]), 1, InetAddress.getLoopbackAddress())) {
            System.out.println("ready for work");
            try (Socket socket = listener.accept()) {
                BufferedReader requests = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                    socket.getOutputStream().write((answer(spark, line) + "\n").getBytes(UTF_8));
                }
            }
        }
    }

    private static String answer(SparkSession spark, String request)
            throws IOException
    {
        if (!request.startsWith("SAVE ")) {
            return spark.sql(request).collectAsList().get(0).mkString(" ");
        }
        String[] words = request.split(" ", 3);
        Path schemaFile = Path.of(words[1] + SCHEMA);
        Files.deleteIfExists(schemaFile);
        Dataset<Row> rows = spark.sql(words[2]);
        // Parquet keeps the schema as JSON, from which Spark cannot make the singletons of Sedona's types again
        String schema = rows.schema().json().replace("UDT$", "UDT");
        spark.internalCreateDataFrame(rows.queryExecution().toRdd(), (StructType) DataType.fromJson(schema), false).write().mode("overwrite").parquet(folder(words[1]));
        Files.writeString(schemaFile, schema);
        return String.valueOf(open(spark, words[1]).count());
    }

    private static Dataset<Row> open(SparkSession spark, String table)
            throws IOException
    {
        Dataset<Row> stored = spark.read().schema((StructType) DataType.fromJson(Files.readString(Path.of(table + SCHEMA)))).parquet(folder(table));
        stored.createOrReplaceTempView(table);
        return stored;
    }

    private static String folder(String table)
    {
        return Path.of(table).toAbsolutePath().toString();
    }
}
