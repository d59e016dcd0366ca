package io.trinoraster.testing.cluster;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.cluster.Kills.Change;
import io.trinoraster.testing.cluster.Kills.Kill;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

import static io.trinoraster.testing.Waiting.await;
import static io.trinoraster.testing.cluster.S3Cluster.DYNAMIC_CATALOGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * A short form of each check of a cluster, all on one cluster. {@link TestClusterAtLength} has the long forms.
 */
@TestInstance(PER_CLASS)
final class TestCluster
{
    private final S3Cluster cluster = new S3Cluster(DYNAMIC_CATALOGS);

    @BeforeEach
    void awaitIdle()
    {
        // Without workers a query would wait for minutes
        cluster.checkAlive();
        cluster.awaitIdle();
    }

    @AfterAll
    void stop()
    {
        cluster.close();
    }

    @Test
    void testConformance()
    {
        Conformance.check(cluster, "tables");
    }

    @Test
    void testCoordinatorDoesNoWork()
            throws SQLException
    {
        try (Sql sql = cluster.server().newSchema()) {
            RunningStatement statement = new RunningStatement(sql, "SELECT RS_SummaryStats_Aggr(rast) FROM (%s) GROUP BY id %% 2 LIMIT 1".formatted(new Tiles(cluster, "spread").select()));
            assertThat(statement.awaitEnd()).isEmpty();
            assertThat(statement.tasks()).extracting(task -> task.path("nodeId").asText()).containsOnly("worker-1", "worker-2");
        }
    }

    @Test
    void testCatalogComesAndGoes()
    {
        try (Sql sql = cluster.server().newSchema()) {
            String tiles = new Tiles(cluster, "catalogs").selectReferences();
            Path folder = cluster.server().newFolder();
            for (int round = 0; round < 2; round++) {
                sql.execute(
                        """
                        CREATE CATALOG passing USING raster WITH ("iceberg.catalog.type" = 'TESTING_FILE_METASTORE',
                            "hive.metastore.catalog.dir" = '%s', "fs.local.enabled" = 'true', "local.location" = '/', "iceberg.format-version" = '%s')
                        """.formatted(LocalServer.location(folder), 2 + round));
                sql.execute("CREATE SCHEMA IF NOT EXISTS passing.kept");
                sql.execute("CREATE TABLE IF NOT EXISTS passing.kept.tiles AS " + tiles);
                assertThat(Tiles.contents(sql, "passing.kept.tiles")).isEqualTo(Tiles.expected(LongStream.range(0, Tiles.COUNT)));
                sql.execute("DROP CATALOG passing");
            }
        }
    }

    @Test
    void testLargeResultsAfterSmallOnes()
    {
        String rows = " FROM (SELECT n, IF(n < 5000, 1, 1500) side FROM UNNEST(sequence(1, 10000)) numbers(n))";
        String raster = "RS_MakeEmptyRaster(1, 'D', side, side, 0, 0, 1)";
        try (Sql sql = cluster.server().newSchema()) {
            for (String result : List.of("RS_AsGeoTiff(%s)", "RS_BandAsArray(%s, 1)")) {
                sql.assertFails("SELECT checksum(%s)".formatted(result.formatted(raster)) + rows, "RASTER_MEMORY_EXCEEDED", "no room");
                cluster.awaitIdle();
            }
            String computed = "RS_MapAlgebra(%s, NULL, 'out = x();')".formatted(raster);
            sql.assertFails("SELECT RS_Width(arbitrary(%s))".formatted(computed) + rows, "RASTER_MEMORY_EXCEEDED", "no room");
            cluster.awaitIdle();
            // Maps, and each of them too small to wait for the budget
            String counts = "RS_ValueCount(RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', side, side, 0, 0, 1), 'F', 'out = x() + y() * 256;'))";
            sql.assertFails("SELECT count(*) FROM (SELECT %s counts %s) CROSS JOIN UNNEST(counts) t(v, n)".formatted(counts, rows.replace("1500", "256")), "RASTER_MEMORY_EXCEEDED", "no room");
            cluster.awaitIdle();
            // More than the heap passes through one batch, but none of it is kept
            assertThat(sql.value("SELECT sum(cardinality(RS_BandAsArray(%s, 1)))".formatted(raster) + rows + " WHERE n < 5150")).isEqualTo(4999 + 150 * 1500L * 1500);
        }
    }

    @Test
    void testKilledWorkerIsRetried()
            throws SQLException
    {
        new Kills(cluster).check(Change.COPY_ON_WRITE, Kill.WORKER_WITH_TASK_RETRIES);
    }

    @Test
    void testKilledCoordinatorChangesNothing()
            throws SQLException
    {
        new Kills(cluster).check(Change.INDEX, Kill.COORDINATOR_BEFORE_COMMIT);
    }

    @Test
    void testStorageFaults()
    {
        StorageFaults faults = new StorageFaults(cluster);
        faults.checkPassing(Fault.CUT_SHORT);
        faults.checkLasting(Fault.UNAVAILABLE);
    }

    @Test
    void testMixedLoad()
    {
        new MixedLoad(cluster, 2048).run(Duration.ZERO);
    }

    // Larger than the 64 MB that Trino sends between tasks by default
    @Test
    void testLargeRasterIsStored()
    {
        try (Sql sql = cluster.server().newSchema()) {
            sql.execute("CREATE TABLE scene AS SELECT %s rast FROM UNNEST(sequence(1, 1)) ids(id)".formatted(MixedLoad.noise(6000)));
            assertThat(sql.number("SELECT RS_SummaryStats(arbitrary(rast), 'sum') FROM scene")).isEqualTo(MixedLoad.noiseSum(6000, 1));
        }
    }

    @Test
    void testCancelStopsTheWork()
            throws SQLException
    {
        assertCancelStops("id", "FROM UNNEST(sequence(1, 2)) ids(id)");
    }

    // Trino computes this while it sets the task up, on a thread that it never interrupts
    @Test
    void testCancelStopsQueryWithoutFrom()
            throws SQLException
    {
        assertCancelStops("random()", "");
    }

    private void assertCancelStops(String corner, String from)
            throws SQLException
    {
        try (Sql sql = cluster.server().newSchema()) {
            List<Worker> nodes = ImmutableList.<Worker>builder().addAll(Worker.active(sql)).add(new Worker(0, cluster.server().cluster().uri())).build();
            // Days of work in one call
            RunningStatement statement = new RunningStatement(
                    sql,
                    "SELECT RS_Count(RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 4096, 4096, %s, 0, 1), NULL, 'n = 0; while (n < 900000) n++; out = n;')) %s".formatted(corner, from));
            await("a node computes", () -> nodes.stream().anyMatch(TestCluster::computes));
            statement.cancel();
            await("no node computes", () -> nodes.stream().noneMatch(TestCluster::computes));
            assertThat(statement.awaitEnd()).isPresent();
        }
    }

    private static boolean computes(Worker worker)
    {
        return worker.runs("io.trinoraster.core.algebra");
    }
}
