package io.trinoraster.testing.tables;

import com.google.common.collect.Range;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.RecordingProxy.Request;
import io.trinoraster.testing.S3Server;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.LongStream;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static java.lang.Long.parseLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * What a scan asks of object storage, counted there. The table is one file that is small enough for the coordinator's metadata cache.
 */
@TestInstance(PER_CLASS)
final class TestTablesOnS3
{
    private static final int CHIPS = 400;
    // A row group has more of one band than this, and less of headers
    private static final long BAND_BYTES = 20_000;

    private final S3Server s3 = S3Server.start("warehouse");
    private final TestServer server = TestServer.start(setup -> setup.catalog("raster", s3.trinoProperties()));
    private final Sql sql = server.newSchema();
    private double tableBytes;

    @BeforeAll
    void createTables()
    {
        sql.execute("SET SESSION raster.parquet_writer_batch_size = 1");
        sql.execute("SET SESSION raster.max_split_size = '1GB'");
        sql.execute("CREATE TABLE chips WITH (location = 's3://warehouse/chips', parquet_writer_row_group_size = '300kB') AS " + Chips.select(1, CHIPS));
        sql.execute("CREATE TABLE fields AS SELECT %s geom".formatted(Chips.centre(200)));
        tableBytes = sql.number("SELECT file_size_in_bytes FROM \"chips$files\"");
        // The footer is read once
        sql.execute("SELECT max(RS_Width(rast)) FROM chips");
    }

    @AfterAll
    void stop()
    {
        try (S3Server _ = s3; TestServer _ = server) {
            sql.close();
        }
    }

    @BeforeEach
    void forgetRequests()
    {
        s3.proxy().reset();
    }

    @Test
    void testBandsAreFetchedOnce()
    {
        assertTwoBands();
        assertThat(pixelBytesAskedFor()).isBetween(tableBytes / 6, tableBytes * 2 / Chips.BANDS);
        assertThat(ranges()).doesNotHaveDuplicates();
    }

    @Test
    void testSparseQueriesReadNoPixelsAhead()
    {
        for (String rows : List.of("chips JOIN fields ON RS_Intersects(rast, geom)", "chips WHERE RS_Intersects(rast, %s)".formatted(Chips.centre(200)))) {
            s3.proxy().reset();
            assertThat(sql.value("SELECT %s FROM %s".formatted(sumOf("rast", 3), rows))).isEqualTo(sum(200, 3));
            assertThat(ranges()).filteredOn(TestTablesOnS3::isBand).hasSize(1);
        }
        assertThat(ranges()).hasSizeLessThan(5);
    }

    @Test
    void testHeadersAreReadAhead()
    {
        assertOverlap(range -> !isBand(range));
    }

    @Test
    void testBandsAreReadAhead()
    {
        assertOverlap(TestTablesOnS3::isBand);
    }

    @Test
    void testFailures()
    {
        Random random = new Random(1);
        s3.proxy().injectFaults(request -> isData(request) && random.nextInt(8) == 0 ? Fault.UNAVAILABLE : Fault.NONE);
        assertTwoBands();

        for (boolean bands : List.of(true, false)) {
            s3.proxy().injectFaults(request -> isData(request) && isBand(range(request)) == bands && range(request).lowerEndpoint() > tableBytes / 2 ? Fault.FORBIDDEN : Fault.NONE);
            sql.assertFails("SELECT sum(%s) FROM chips".formatted(sumOf("rast", 1)), "ICEBERG_CURSOR_ERROR", ".parquet");
        }
    }

    // Holds back the requests for the middle of the file until one comes for its end
    private void assertOverlap(Predicate<Range<Long>> kind)
    {
        CountDownLatch endAskedFor = new CountDownLatch(1);
        AtomicBoolean waitedInVain = new AtomicBoolean();
        s3.proxy().injectFaults(request -> {
            if (isData(request) && kind.test(range(request))) {
                double place = range(request).lowerEndpoint() / tableBytes;
                if (place > 0.8) {
                    endAskedFor.countDown();
                }
                else if (place > 0.6 && !waitedInVain.get() && !awaitUninterruptibly(endAskedFor, Duration.ofSeconds(30))) {
                    waitedInVain.set(true);
                }
            }
            return Fault.NONE;
        });
        assertTwoBands();
        assertThat(waitedInVain).isFalse();
    }

    private void assertTwoBands()
    {
        assertThat(sql.rows("SELECT id, %s, %s FROM chips ORDER BY id".formatted(sumOf("rast", 1), sumOf("rast", 6))))
                .isEqualTo(LongStream.rangeClosed(1, CHIPS).mapToObj(id -> row(id, sum(id, 1), sum(id, 6))).toList());
    }

    private double pixelBytesAskedFor()
    {
        return ranges().stream().filter(TestTablesOnS3::isBand).mapToLong(range -> range.upperEndpoint() - range.lowerEndpoint()).sum();
    }

    private List<Range<Long>> ranges()
    {
        return s3.proxy().requests().stream().filter(TestTablesOnS3::isData).map(TestTablesOnS3::range).toList();
    }

    private static boolean isData(Request request)
    {
        return request.target().endsWith(".parquet");
    }

    private static boolean isBand(Range<Long> range)
    {
        return range.upperEndpoint() - range.lowerEndpoint() > BAND_BYTES;
    }

    private static Range<Long> range(Request request)
    {
        String[] parts = request.range().orElseThrow().split("[=-]");
        return Range.closed(parseLong(parts[1]), parseLong(parts[2]));
    }
}
