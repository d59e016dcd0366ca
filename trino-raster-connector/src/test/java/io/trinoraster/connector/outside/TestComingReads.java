package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.connector.outside.LoopbackServer.Request;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.GeoTiffWriter;
import io.trinoraster.core.geotiff.Pyramid;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.outdb.ComingReads;
import io.trinoraster.core.outdb.FileReference;
import io.trinoraster.core.outdb.OutDbPixels;
import io.trinoraster.core.outdb.OutDbReader;
import io.trinoraster.core.warp.Resampling;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;

import static io.trinoraster.connector.outside.LoopbackServer.send;
import static io.trinoraster.connector.outside.LoopbackServer.sendRange;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

@Timeout(60)
final class TestComingReads
{
    private static final int SIDE = 1024;
    private static final int BLOCK = 128;
    private static final int BLOCK_BYTES = BLOCK * BLOCK * Integer.BYTES;
    private static final int MAX_REQUESTS = 8;
    private static final Grid GRID = new Grid(SIDE, SIDE, 500_000, 5_000_000, 10, -10, 0, 0);
    private static final Crs CRS = Crs.ofSrid(32633);
    // Each pixel holds its own number
    private static final byte[] FILE = GeoTiffWriter.writeCloudOptimized(
            new Raster(GRID, CRS, PixelType.INT32, ImmutableList.of(Band.of(Pixels.wrap(PixelType.INT32, SIDE, SIDE, IntStream.range(0, SIDE * SIDE).toArray(), null))), ImmutableMap.of()),
            Encoding.NONE,
            new Pyramid(BLOCK, Resampling.NEAREST, 0));

    private final LoopbackServer server = new LoopbackServer();
    private final OutDbReader before = OutDbReader.current();
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger peak = new AtomicInteger();
    // These requests get no answer until so many of them are open at once
    private volatile Predicate<Request> held = _ -> false;
    private volatile CountDownLatch together = new CountDownLatch(MAX_REQUESTS);
    private volatile String version = "1";

    @BeforeEach
    void serve()
    {
        server.on("/", (request, exchange) -> {
            peak.accumulateAndGet(open.incrementAndGet(), Math::max);
            if (held.test(request)) {
                together.countDown();
                together.await();
            }
            open.decrementAndGet();
            exchange.getResponseHeaders().set("ETag", version);
            if (request.target().endsWith(".tif")) {
                sendRange(exchange, FILE);
            }
            else {
                send(exchange, 404, "");
            }
        });
        useCache(1L << 40);
    }

    private void useCache(long bytes)
    {
        RasterNodeConfig config = new RasterNodeConfig().setExternalLocations(ImmutableList.of(server.root() + "/allowed")).setBackgroundRequests(MAX_REQUESTS);
        OutDbReader.install(new OutDbReader(new OutsideFiles(config, ImmutableMap.of(), ImmutableSet.of()), new FileCache(bytes), 4096));
    }

    @AfterEach
    void stop()
    {
        OutDbReader.install(before);
        server.close();
    }

    @Test
    void testScatteredBlocksComeManyAtOnceAndEachOnce()
    {
        held = TestComingReads::isForBlocks;
        // Every second block, twice
        readAll(IntStream.range(0, 64).mapToObj(index -> pixel("a.tif", index % 4 * 2 * BLOCK + index, index % 32 / 4 * BLOCK)).toList());
        assertThat(blockRequestBytes()).hasSize(32).containsOnly(BLOCK_BYTES);
        // The reader itself may make one more
        assertThat(peak.get()).isBetween(MAX_REQUESTS, MAX_REQUESTS + 1);
    }

    @Test
    void testNeighboursOfDifferentItemsShareARequest()
    {
        readAll(IntStream.of(3, 1, 2, 6).mapToObj(column -> pixel("a.tif", column * BLOCK, 500)).toList());
        assertThat(blockRequestBytes()).extracting(bytes -> bytes / BLOCK_BYTES).containsExactlyInAnyOrder(3, 1);
    }

    @Test
    void testRowsOfOneWindowComeAtOnce()
    {
        held = TestComingReads::isForBlocks;
        assertThat(pixel("a.tif", 300, 0).read(new Window(0, 0, 1, SIDE)).value(SIDE - 1)).isEqualTo((SIDE - 1) * SIDE + 300);
        assertThat(blockRequestBytes()).hasSize(SIDE / BLOCK);
    }

    @Test
    void testFilesAreOpenedAtOnce()
    {
        held = request -> !isForBlocks(request);
        readAll(IntStream.range(0, 20).mapToObj(file -> pixel(file + ".tif", 500, 500)).toList());
        assertThat(blockRequestBytes()).hasSize(20);
        assertThat(peak.get()).isBetween(MAX_REQUESTS, MAX_REQUESTS + 1);
    }

    @Test
    void testSidecarsAreSoughtWithTheFile()
            throws InterruptedException
    {
        held = _ -> true;
        together = new CountDownLatch(3);
        Thread.ofVirtual().name("20260101_000000_00001_abcde").start(() -> OutDbReader.current().open(server.root() + "/allowed/a.tif")).join();
        assertThat(server.requests()).extracting(Request::target).containsExactlyInAnyOrder("/allowed/a.tif", "/allowed/a.tif.aux.xml", "/allowed/a.tif.msk");
    }

    @Test
    void testAnyOrderUnderAnyCacheSize()
    {
        Random random = new Random(1);
        for (long cacheBytes : List.of(0L, 200_000L, 2_000_000L, 20_000_000L)) {
            useCache(cacheBytes);
            readAll(IntStream.range(0, 30).mapToObj(_ -> pixel(random.nextInt(3) + ".tif", random.nextInt(SIDE), random.nextInt(SIDE))).toList());
            assertThat(OutDbReader.current().access().cache().bytes()).isLessThanOrEqualTo(cacheBytes);
        }
    }

    @Test
    void testSpentBudgetLeavesTheReadsToTheirItems()
    {
        MemoryBudget.setLimit(1);
        try {
            readAll(IntStream.range(0, 4).mapToObj(column -> pixel("a.tif", column * BLOCK, 500)).toList());
            assertThat(blockRequestBytes()).hasSize(4);
            assertThat(peak).hasValue(1);
        }
        finally {
            MemoryBudget.setLimit(MemoryBudget.DEFAULT_BYTES);
        }
    }

    @Test
    void testWorkAheadNeverWaitsForMemory()
    {
        long before = MemoryBudget.reservedBytes();
        assertThatThrownBy(() -> MemoryBudget.runIfSpare(1000, () -> MemoryBudget.reserveCopies(MemoryBudget.DEFAULT_BYTES))).hasMessageContaining("no memory to spare");
        assertThat(MemoryBudget.reservedBytes()).isLessThanOrEqualTo(before);
    }

    @Test
    void testClosingEndsStalledRequests()
    {
        held = request -> isForBlocks(request) && request.target().endsWith("/stalled.tif");
        together = new CountDownLatch(Integer.MAX_VALUE);
        List<OutDbPixels> stalled = IntStream.range(0, 32).mapToObj(index -> pixel("stalled.tif", index % 4 * 2 * BLOCK, index / 4 * BLOCK)).toList();
        try (ComingReads<OutDbPixels> coming = new ComingReads<>(stalled.iterator(), ImmutableList::<PixelSource>of)) {
            coming.next();
            // Others get by meanwhile
            readAll(ImmutableList.of(pixel("a.tif", 500, 500), pixel("b.tif", 500, 500)));
        }
        // It takes all of the node's requests to pass this
        held = request -> isForBlocks(request) && request.target().endsWith("/c.tif");
        together = new CountDownLatch(MAX_REQUESTS);
        readAll(IntStream.range(0, 32).mapToObj(index -> pixel("c.tif", index % 4 * 2 * BLOCK, index / 4 * BLOCK)).toList());
        assertThat(server.requests()).filteredOn(request -> isForBlocks(request) && request.target().endsWith("/stalled.tif")).hasSizeLessThan(stalled.size());
    }

    @Test
    void testFaultsAreMetByTheirOwnItems()
    {
        List<OutDbPixels> reads = ImmutableList.of(pixel("a.tif", 500, 500), pixel("../private/a.tif", 500, 500), pixel("gone.png", 500, 500));
        try (ComingReads<OutDbPixels> coming = new ComingReads<>(reads.iterator(), ImmutableList::<PixelSource>of)) {
            assertHoldsItsNumber(coming.next());
            assertThatThrownBy(() -> assertHoldsItsNumber(coming.next())).hasMessageContaining("raster.external-locations");
            assertThatThrownBy(() -> assertHoldsItsNumber(coming.next())).hasMessageContaining("does not exist");
        }
        assertThat(server.requests()).allMatch(request -> request.target().startsWith("/allowed/"));
    }

    @Test
    void testBlocksOfAReplacedFileAreRefused()
    {
        Raster raster = OutDbPixels.referTo(OutDbReader.current().open(server.root() + "/allowed/a.tif"), 0, Scaling.KEEP);
        held = request -> {
            version = isForBlocks(request) ? "2" : version;
            return false;
        };
        assertThatThrownBy(() -> raster.band(1).read(new Window(300, 300, 1, 500))).hasMessageContaining("the file changed");
    }

    private OutDbPixels pixel(String name, int x, int y)
    {
        FileReference whole = new FileReference(server.root() + "/allowed/" + name, 0, GRID.window(), 1, false, GRID, CRS, false, Optional.empty(), FileReference.CatalogValues.NONE);
        return new OutDbPixels(whole.crop(new Window(x, y, 1, 1)), PixelType.INT32);
    }

    private static void readAll(List<OutDbPixels> reads)
    {
        try (ComingReads<OutDbPixels> coming = new ComingReads<>(reads.iterator(), ImmutableList::<PixelSource>of)) {
            for (OutDbPixels read : reads) {
                assertThat(coming.next()).isSameAs(read);
                assertHoldsItsNumber(read);
            }
            assertThat(coming.hasNext()).isFalse();
        }
    }

    private static void assertHoldsItsNumber(OutDbPixels pixel)
    {
        Window place = pixel.reference().window();
        assertThat(pixel.read(new Window(0, 0, 1, 1)).value(0)).isEqualTo(place.y() * SIDE + place.x());
    }

    private static boolean isForBlocks(Request request)
    {
        return !request.headers().getFirst("Range").startsWith("bytes=0-");
    }

    private List<Integer> blockRequestBytes()
    {
        return server.requests().stream()
                .filter(TestComingReads::isForBlocks)
                .map(request -> request.headers().getFirst("Range").split("[=-]"))
                .map(range -> Integer.parseInt(range[2]) - Integer.parseInt(range[1]) + 1)
                .toList();
    }
}
