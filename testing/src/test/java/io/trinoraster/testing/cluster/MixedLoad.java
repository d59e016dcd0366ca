package io.trinoraster.testing.cluster;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.trinoraster.local.client.QueryFailure;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.files.PatternTiff;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static io.trinoraster.testing.files.PatternTiff.Encoding.RAW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Sixteen clients at once on large rasters that hardly compress, some of them asking for too much.
 */
final class MixedLoad
{
    private static final int CLIENTS = 16;
    private static final int RASTERS = 4;
    private static final int MOST_QUERIES_OF_A_CLIENT = 1000;
    private static final String NOISE = "out = (x() * x() * 7919 + y() * y() * 104729 + x() * y() * %s) %% 65521;";
    private static final String SUM = "sum(RS_SummaryStats(%s, 'sum'))";

    private final S3Cluster cluster;
    private final String schema;
    private final int side;
    private final double noiseSum;
    private final double fileSum;
    private final String folder;
    private final AtomicInteger names = new AtomicInteger();

    private record Query(String name, Consumer<Sql> check) {}

    MixedLoad(S3Cluster cluster, int side)
    {
        this.cluster = cluster;
        this.side = side;
        try (Sql sql = cluster.server().newSchema()) {
            schema = sql.schema();
            folder = "s3://images/" + schema;
            sql.execute("CREATE TABLE large (id bigint, rast raster)");
            PatternTiff tiff = PatternTiff.tiled(side, 512, RAW);
            for (int id = 0; id < RASTERS; id++) {
                cluster.upload(tiff, "%s/%s.tif".formatted(schema, id));
                sql.execute("INSERT INTO large SELECT id, %s FROM UNNEST(sequence(%s, %2$s)) ids(id)".formatted(noise(side), id));
            }
            fileSum = RASTERS * tiff.sum();
            noiseSum = LongStream.range(0, RASTERS).mapToDouble(id -> noiseSum(side, id)).sum();
        }
    }

    /**
     * A raster of uint16 that depends on the column {@code id}.
     */
    static String noise(int side)
    {
        return "RS_MapAlgebra(RS_MakeEmptyRaster(1, 'US', %1$s, %1$s, 0, %1$s, 1), NULL, format(%2$s, id))".formatted(side, Sql.literal(NOISE));
    }

    static double noiseSum(long side, long id)
    {
        long sum = 0;
        for (long y = 0; y < side; y++) {
            for (long x = 0; x < side; x++) {
                sum += (x * x * 7919 + y * y * 104729 + x * y * id) % 65521;
            }
        }
        return sum;
    }

    /**
     * Each client runs at least one query. In the crowd a query may be refused for lack of memory, and then it must succeed alone.
     *
     * @return the share of the crowd's queries that were not refused
     */
    @CanIgnoreReturnValue
    double run(Duration duration)
    {
        List<Query> queries = queries();
        Multiset<String> passed = ConcurrentHashMultiset.create();
        Multiset<String> refused = ConcurrentHashMultiset.create();
        Instant end = Instant.now().plus(duration);
        try (ExecutorService clients = Executors.newFixedThreadPool(CLIENTS)) {
            CompletableFuture.allOf(IntStream.range(0, CLIENTS)
                    .mapToObj(client -> CompletableFuture.runAsync(() -> runClient(queries, client, end, passed, refused), clients))
                    .toArray(CompletableFuture<?>[]::new)).join();
        }
        finally {
            System.out.printf("Mixed load: %s passed %s, %s refused %s%n", passed.size(), passed, refused.size(), refused);
            cluster.checkAlive();
        }
        try (Sql sql = connect()) {
            queries.stream().filter(query -> !passed.contains(query.name())).forEach(query -> {
                cluster.awaitIdle();
                query.check().accept(sql);
            });
        }
        return (double) passed.size() / (passed.size() + refused.size());
    }

    private void runClient(List<Query> queries, int client, Instant end, Multiset<String> passed, Multiset<String> refused)
    {
        try (Sql sql = connect()) {
            for (int turn = 0; turn < MOST_QUERIES_OF_A_CLIENT && (turn == 0 || Instant.now().isBefore(end)); turn++) {
                Query query = queries.get((client + turn) % queries.size());
                try {
                    query.check().accept(sql);
                    passed.add(query.name());
                }
                catch (QueryFailure failure) {
                    if (!failure.errorType().equals("INSUFFICIENT_RESOURCES")) {
                        throw failure;
                    }
                    refused.add(query.name() + ": " + failure.errorName());
                }
            }
        }
    }

    private Sql connect()
    {
        return cluster.server().connect("test", "raster", schema);
    }

    private List<Query> queries()
    {
        double pixels = (double) RASTERS * side * side;
        String zone = "ST_GeomFromText('POLYGON ((0 0, %1$s 0, %1$s %1$s, 0 %1$s, 0 0))')".formatted(side);
        return ImmutableList.of(
                number("statistics", "SELECT %s FROM large".formatted(SUM.formatted("rast")), noiseSum),
                number("algebra", "SELECT %s FROM large".formatted(SUM.formatted("RS_MapAlgebra(rast, 'I', 'out = rast * 2;')")), 2 * noiseSum),
                number("explode", "SELECT %s FROM large, UNNEST(RS_TileExplode(rast, 256, 256)) tiles(x, y, tile)".formatted(SUM.formatted("tile")), noiseSum),
                number("join", "SELECT %s FROM large a JOIN large b USING (id)".formatted(SUM.formatted("RS_MapAlgebra(a.rast, b.rast, 'I', 'out = rast0 + rast1;', NULL)")), 2 * noiseSum),
                number("zone", "SELECT sum(RS_ZonalStats(rast, %s, 'sum')) FROM large".formatted(zone), noiseSum),
                number("resample", "SELECT sum(RS_Count(RS_Resample(rast, %1$s, %1$s, false, 'bilinear'))) FROM large".formatted(side / 2), pixels / 4),
                number("export", "SELECT %s FROM large".formatted(SUM.formatted("RS_FromGeoTiff(RS_AsGeoTiff(rast))")), noiseSum),
                number("files", "SELECT %s FROM TABLE(system.read_files('%s'))".formatted(SUM.formatted("RS_FromGeoTiff(content)"), folder), fileSum),
                number("references", "SELECT %s FROM TABLE(system.read_rasters(location => '%s', out_db => true))".formatted(SUM.formatted("rast"), folder), fileSum),
                number("mosaic", "SELECT %s FROM (SELECT RS_Mosaic_Aggr(rast) rast FROM TABLE(system.read_rasters(location => '%s', tile_size => 512)) GROUP BY path)".formatted(SUM.formatted("rast"), folder), fileSum),
                new Query("write", sql -> checkWrite(sql, "SELECT RS_MapAlgebra(rast, NULL, 'out = 65535 - rast;') rast FROM large", 65535 * pixels - noiseSum)),
                new Query("load", sql -> checkWrite(sql, "SELECT rast FROM TABLE(system.read_rasters('%s'))".formatted(folder), fileSum)),
                tooMuch("one huge value", "SELECT sum(RS_Count(RS_Resample(rast, 60000, 60000, false, 'bilinear'))) FROM large"),
                tooMuch("a huge state", "SELECT cardinality(array_agg(rast)) FROM large, UNNEST(sequence(1, 1000))"),
                tooMuch("large after small",
                        """
                        SELECT max(RS_Count(rast)) FROM (
                            SELECT max_by(rast, n) rast FROM (
                                SELECT n, RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', IF(n < 5000, 1, %1$s), IF(n < 5000, 1, %1$s), 0, 0, 1), NULL, 'out = 1;') rast
                                FROM UNNEST(sequence(1, 10000)) numbers(n))
                            GROUP BY n %% 1000)
                        """.formatted(side)));
    }

    private static Query number(String name, String query, double expected)
    {
        return new Query(name, sql -> assertThat(sql.number(query)).as(name).isEqualTo(expected));
    }

    private static Query tooMuch(String name, String query)
    {
        return new Query(name, sql -> assertThatThrownBy(() -> sql.execute(query), name).isInstanceOfSatisfying(
                QueryFailure.class,
                failure -> assertThat(failure.errorName()).as("%s", failure).isIn("RASTER_TOO_LARGE", "RASTER_MEMORY_EXCEEDED", "EXCEEDED_LOCAL_MEMORY_LIMIT", "CLUSTER_OUT_OF_MEMORY")));
    }

    private void checkWrite(Sql sql, String query, double expectedSum)
    {
        String table = "copy_" + names.incrementAndGet();
        sql.execute("CREATE TABLE %s AS %s".formatted(table, query));
        assertThat(sql.number("SELECT %s FROM %s".formatted(SUM.formatted("rast"), table))).isEqualTo(expectedSum);
        sql.execute("DROP TABLE " + table);
    }
}
