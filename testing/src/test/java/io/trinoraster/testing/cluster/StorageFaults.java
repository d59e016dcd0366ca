package io.trinoraster.testing.cluster;

import io.trinoraster.local.client.QueryFailure;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.RecordingProxy.Request;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Spoils S3's answers while a table is written and read, and while its references are followed.
 */
final class StorageFaults
{
    private static final List<List<Object>> ALL_TILES = Tiles.expected(LongStream.range(0, Tiles.COUNT));

    private final S3Cluster cluster;

    StorageFaults(S3Cluster cluster)
    {
        this.cluster = cluster;
    }

    /**
     * Spoils the first try of requests. Retries must hide that.
     */
    void checkPassing(Fault fault)
    {
        try (Sql sql = cluster.server().newSchema()) {
            Tiles tiles = new Tiles(cluster, sql.schema());
            Set<Request> spoiled = ConcurrentHashMap.newKeySet();
            cluster.proxy().injectFaults(request -> isChosen(request, fault) && spoiled.add(request) ? fault : Fault.NONE);

            sql.execute("CREATE TABLE tiles AS SELECT * FROM (%s) WHERE id %% 2 = 0".formatted(tiles.select()));
            sql.execute("INSERT INTO tiles SELECT * FROM (%s) WHERE id %% 2 = 1".formatted(tiles.selectReferences()));
            assertThat(Tiles.contents(sql, "tiles")).isEqualTo(ALL_TILES);
            assertThat(spoiled).anyMatch(StorageFaults::isImageRead).anyMatch(request -> request.target().startsWith("/warehouse/"));
        }
        finally {
            cluster.proxy().reset();
        }
    }

    /**
     * Spoils every try. The statement must fail and say on what, change nothing, and leave nothing bad in a cache.
     */
    void checkLasting(Fault fault)
    {
        try (Sql sql = cluster.server().newSchema()) {
            Tiles tiles = new Tiles(cluster, sql.schema());
            sql.execute("CREATE TABLE tiles AS " + tiles.selectReferences());
            // Newer, so that the files' blocks are not in the cache
            new Tiles(cluster, sql.schema());
            String read = "SELECT sum(try(RS_Count(rast))) FROM tiles";

            assertFailsClearly(sql, read, fault, StorageFaults::isImageRead, "s3://images/");
            assertFailsClearly(sql, read, fault, request -> request.method().equals("GET") && request.target().contains(".parquet"), "s3://warehouse/");
            assertFailsClearly(sql, tiles.select(), fault, StorageFaults::isListing, "s3://images/");
            // A write's answer has no body to cut
            if (fault != Fault.CUT_SHORT) {
                assertFailsClearly(sql, "INSERT INTO tiles " + tiles.select(), fault, request -> request.method().equals("PUT") && request.target().contains(".parquet"), "Parquet");
            }
            assertThat(Tiles.contents(sql, "tiles")).isEqualTo(ALL_TILES);
        }
    }

    private void assertFailsClearly(Sql sql, String statement, Fault fault, Predicate<Request> chosen, String subject)
    {
        cluster.proxy().injectFaults(request -> chosen.test(request) ? fault : Fault.NONE);
        try {
            assertThatThrownBy(() -> sql.execute(statement)).isInstanceOfSatisfying(QueryFailure.class, failure -> {
                assertThat(failure.errorType()).as("%s", failure).isEqualTo("EXTERNAL");
                assertThat(failure.serverMessage()).contains(subject);
            });
            cluster.awaitIdle();
        }
        finally {
            cluster.proxy().reset();
        }
    }

    private static boolean isChosen(Request request, Fault fault)
    {
        return switch (fault) {
            // The S3 client takes a listing that is cut short for an error
            case CUT_SHORT -> !isListing(request);
            // Each costs a time-out
            case STALL -> request.target().contains(".parquet") || request.target().endsWith("/0.tif");
            default -> true;
        };
    }

    private static boolean isListing(Request request)
    {
        return request.target().contains("list-type=");
    }

    private static boolean isImageRead(Request request)
    {
        return request.method().equals("GET") && request.target().startsWith("/images/") && request.target().contains(".tif");
    }
}
