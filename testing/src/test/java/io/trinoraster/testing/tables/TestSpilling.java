package io.trinoraster.testing.tables;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.util.List;
import java.util.stream.LongStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * Rasters go to spill files before their pixels were fetched, and each must come back with its own.
 */
@TestInstance(PER_CLASS)
final class TestSpilling
{
    private static final int CHIPS = 120;
    // The engine asks for a spill from another thread, which a short query can outrun
    private static final int MAX_RUNS = 30;

    private final TestServer server = TestServer.start(setup -> setup.config(ImmutableMap.of("memory-revoking-threshold", "0.0", "memory-revoking-target", "0.0")));
    private final Sql sql = server.newSchema();

    @BeforeAll
    void createTable()
    {
        sql.execute("SET SESSION raster.parquet_writer_batch_size = 1");
        sql.execute("SET SESSION raster.parquet_small_file_threshold = '0B'");
        sql.execute("CREATE TABLE chips WITH (parquet_writer_row_group_size = '300kB', partitioning = ARRAY['bucket(id, 2)']) AS " + Chips.select(1, CHIPS));
        // With buckets, no exchange fetches the pixels before a grouping or a window by id gets them. One always precedes a sort
        sql.execute("SET SESSION table_scan_node_partitioning_min_bucket_to_task_ratio = 0");
    }

    @AfterAll
    void stop()
    {
        sql.close();
        server.close();
    }

    @Test
    void testAggregation()
    {
        assertSpills("HashAggregationOperator", "SELECT id, max_by(rast, name) FROM chips GROUP BY id");
        assertSpills("HashAggregationOperator", "SELECT id, RS_Mosaic_Aggr(rast, 'median') FROM chips GROUP BY id");
    }

    @Test
    void testSort()
    {
        assertSpills("OrderByOperator", "SELECT id, rast FROM (SELECT * FROM chips UNION ALL SELECT 0, '', NULL) ORDER BY name OFFSET 1");
        assertSpills("WindowOperator", "SELECT id, first_value(rast) OVER (PARTITION BY id ORDER BY name) FROM chips");
    }

    private void assertSpills(String operator, String rows)
    {
        List<List<Object>> expected = LongStream.rangeClosed(1, CHIPS).mapToObj(id -> row(id, sum(id, 1), sum(id, 6))).toList();
        boolean spilled = false;
        for (int run = 0; run < MAX_RUNS && !spilled; run++) {
            Sql.Result result = sql.execute("SELECT id, %s, %s FROM (%s) t(id, rast)".formatted(sumOf("rast", 1), sumOf("rast", 6), rows));
            assertThat(result.rows()).as(rows).containsExactlyInAnyOrderElementsOf(expected);
            spilled = Streams.stream(sql.finalInfo(result).at("/queryStats/operatorSummaries"))
                    .anyMatch(summary -> summary.path("operatorType").asText().equals(operator) && !summary.required("spilledDataSize").asText().equals("0B"));
        }
        assertThat(spilled).as("%s spilled in %s", operator, rows).isTrue();
    }
}
