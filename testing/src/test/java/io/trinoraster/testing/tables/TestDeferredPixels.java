package io.trinoraster.testing.tables;

import com.google.common.primitives.Bytes;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * Rasters leave a scan without their pixels. Whatever the engine then does with them, each must find its own.
 */
@TestInstance(PER_CLASS)
final class TestDeferredPixels
{
    private static final int CHIPS = 120;
    private static final Pattern FETCH_COUNTER = Pattern.compile("^\\w+_NAME_raster_\\w+_BytesFetched (.+)$", Pattern.MULTILINE);

    private final Sql sql = TestServer.shared().newSchema();

    @BeforeAll
    void createTables()
    {
        sql.execute("SET SESSION raster.parquet_writer_batch_size = 1");
        sql.execute("SET SESSION raster.parquet_small_file_threshold = '0B'");
        sql.execute("CREATE TABLE chips WITH (parquet_writer_row_group_size = '300kB') AS " + Chips.select(1, CHIPS));
        sql.execute("CREATE TABLE fields AS SELECT id field, ST_Buffer(ST_Point(id / 2e0 + 0.25, 10.25), 0.1) geom FROM UNNEST(ARRAY[50, 51]) t(id)");
    }

    @Test
    void testThroughOperators()
    {
        for (String rows : List.of(
                "SELECT id, rast FROM (SELECT * FROM chips ORDER BY id * 37 % 101 LIMIT 1000)",
                "SELECT id, max_by(rast, name) FROM chips GROUP BY id",
                "SELECT id, arbitrary(rast) FROM chips GROUP BY id",
                "SELECT u.* FROM (SELECT array_agg(id ORDER BY id) ids, array_agg(rast ORDER BY id) rasters FROM chips GROUP BY id % 3), UNNEST(ids, rasters) u",
                "SELECT u.* FROM (SELECT array_agg(ROW(id, rast)) pairs FROM chips GROUP BY id % 3), UNNEST(pairs) u",
                "SELECT u.* FROM (SELECT map_agg(id, rast) pairs FROM chips), UNNEST(pairs) u",
                "SELECT id, element FROM chips, UNNEST(ARRAY[NULL, rast], ARRAY[1, 2, 3]) u(element, n) WHERE element IS NOT NULL",
                "SELECT id, reverse(ARRAY[rast, NULL] || rast)[1] FROM chips",
                "SELECT id, MAP(ARRAY[id], ARRAY[rast])[id] FROM chips",
                "SELECT id % 120 + 1, coalesce(lead(rast) OVER (ORDER BY id), first_value(rast) OVER (ORDER BY id)) FROM chips",
                "SELECT id, coalesce(a.rast, b.rast) FROM (SELECT * FROM chips WHERE id < 70) a FULL JOIN (SELECT * FROM chips WHERE id > 50) b USING (id)",
                "SELECT id, rast FROM chips WHERE id % 2 = 0 UNION ALL SELECT id, RS_SetSRID(rast, 4269) FROM chips WHERE id % 2 = 1")) {
            assertChips(rows, _ -> true);
        }
    }

    @Test
    void testRowChangesAndTimeTravel()
    {
        sql.execute("CREATE TABLE changed WITH (parquet_writer_row_group_size = '300kB') AS SELECT * FROM chips");
        Object before = sql.value("SELECT snapshot_id FROM \"changed$snapshots\" ORDER BY committed_at DESC LIMIT 1");
        sql.execute("DELETE FROM changed WHERE id % 3 = 0");
        sql.execute("UPDATE changed SET name = 'new' WHERE id % 5 = 0");
        sql.execute("ALTER TABLE changed RENAME COLUMN rast TO tile");
        assertChips("SELECT id, tile FROM changed", id -> id % 3 != 0);
        assertChips("SELECT id, rast FROM changed FOR VERSION AS OF " + before, _ -> true);
    }

    @Test
    void testNullsRowsAndManyBands()
    {
        sql.execute(
                """
                CREATE TABLE nested WITH (parquet_writer_row_group_size = '300kB', compression_codec = 'ZSTD') AS
                SELECT id, IF(id % 7 > 0, CAST(ROW(name, IF(id % 4 > 0, RS_Union(rast, rast, rast))) AS row(name varchar, rast raster))) scene FROM chips WHERE id <= 40
                """);
        assertChips("SELECT id, scene.rast FROM nested WHERE scene.rast IS NOT NULL", id -> id <= 40 && id % 7 > 0 && id % 4 > 0);
        assertThat(sql.onlyRow("SELECT %s, %s FROM nested WHERE id = 38".formatted(sumOf("scene.rast", 17), sumOf("scene.rast", 24)))).containsExactly(sum(38, 1), sum(38, 8));
    }

    @Test
    void testRowsThatShareTheirPixels()
    {
        sql.execute("CREATE TABLE repeated AS SELECT id, rast FROM chips, UNNEST(sequence(1, 20)) WHERE id <= 3");
        assertThat(sql.rows("SELECT DISTINCT id, %s FROM repeated ORDER BY id".formatted(sumOf("rast", 2)))).containsExactly(row(1L, sum(1, 2)), row(2L, sum(2, 2)), row(3L, sum(3, 2)));
    }

    @Test
    void testOtherFileFormats()
    {
        for (String format : List.of("ORC", "AVRO")) {
            sql.execute("CREATE TABLE in_%1$s WITH (format = '%1$s') AS SELECT * FROM chips WHERE id <= 5".formatted(format));
            assertChips("SELECT id, rast FROM in_" + format, id -> id <= 5);
        }
    }

    @Test
    void testJoinFetchesOnlyWhatItsMatchesRead()
            throws IOException
    {
        double table = sql.number("SELECT sum(file_size_in_bytes) FROM \"chips$files\"");
        for (String tables : List.of("chips JOIN fields", "fields JOIN chips")) {
            assertThat(bytesFetched("SELECT count(*) FROM %s ON RS_Intersects(rast, geom)".formatted(tables))).isZero();
            assertThat(bytesFetched("SELECT sum(RS_ZonalStats(rast, geom, 8, 'sum')) FROM %s ON RS_Intersects(rast, geom)".formatted(tables))).as(tables).isBetween(1.0, table / 20);
        }
        assertThat(bytesFetched("SELECT sum(%s) FROM chips".formatted(sumOf("RS_SetBandNoDataValue(rast, 8, 0)", 8)))).isBetween(table / 12, table / Chips.BANDS);
    }

    @Test
    void testLocalFileGivesAFewRowsAtATime()
            throws IOException
    {
        createNoise("noise");
        assertThat(sql.rows("SELECT id, RS_Value(rast, 1, 1, 1) FROM noise ORDER BY id"))
                .isEqualTo(LongStream.rangeClosed(1, 130).mapToObj(id -> row(id, id % 7 > 0 ? (Double) (double) id : null)).toList());
        double table = sql.number("SELECT sum(file_size_in_bytes) FROM \"noise$files\"");
        assertThat(table).isGreaterThan(3e6);
        assertThat(bytesFetched("SELECT RS_Value(rast, 1, 1, 1) FROM noise WHERE RS_Width(rast) = 100")).isBetween(1.0, table / 10);
    }

    @Test
    void testDamagedPagesNameTheirFile()
            throws IOException
    {
        createNoise("damaged");
        Path file = Path.of(URI.create((String) sql.value("SELECT file_path FROM \"damaged$files\"")));
        byte[] bytes = Files.readAllBytes(file);
        // Wherever pages start, this takes in the header of one
        byte[] blanked = bytes.clone();
        Arrays.fill(blanked, 1_000_000, 2_500_000, (byte) 0);
        // Blocks of 128 lengths in 4 parts become blocks of two billion
        int sizes = 1_000_000 + Bytes.indexOf(Arrays.copyOfRange(bytes, 1_000_000, bytes.length), HexFormat.of().parseHex("800104"));
        System.arraycopy(HexFormat.of().parseHex("808080f80704"), 0, bytes, sizes, 6);
        for (byte[] damaged : List.of(blanked, bytes)) {
            Files.write(file, damaged);
            assertThatThrownBy(() -> sql.execute("SELECT sum(RS_Value(rast, 1, 1, 1)) FROM damaged")).hasMessageContaining(file.getFileName().toString());
        }
    }

    /**
     * One row group of several pages, in which some rows have no pixels.
     */
    private void createNoise(String table)
    {
        sql.execute(
                """
                CREATE TABLE %s AS
                SELECT id, IF(id %% 7 > 0, RS_MapAlgebra(RS_MakeEmptyRaster(1, 'B', 20 + id, 64, 0, 0, 1), 'D', format('out = con(x() + y() == 0, %%s, sin(x() * %%1$s + y() / 7.1));', id))) rast
                FROM UNNEST(sequence(1, 130)) t(id)
                """.formatted(table));
    }

    @Test
    void testClientGetsDescription()
    {
        assertThat(new String((byte[]) sql.value("SELECT rast FROM chips WHERE id = 2"), UTF_8)).startsWith("32 x 32, 8 uint16 bands, EPSG:4326, origin (1.0, 10.5)");
    }

    private double bytesFetched(String query)
            throws IOException
    {
        double before = fetchCounter();
        sql.execute(query);
        return fetchCounter() - before;
    }

    private static double fetchCounter()
            throws IOException
    {
        URLConnection request = TestServer.shared().cluster().uri().resolve("/metrics").toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestProperty("X-Trino-User", "test");
        try (InputStream body = request.getInputStream()) {
            return Double.parseDouble(FETCH_COUNTER.matcher(new String(body.readAllBytes(), UTF_8)).results().findFirst().orElseThrow().group(1));
        }
    }

    private void assertChips(String rows, LongPredicate expected)
    {
        assertThat(sql.rows("SELECT id, %s, %s FROM (%s) t(id, rast) ORDER BY id".formatted(sumOf("rast", 1), sumOf("rast", 6), rows)))
                .as(rows)
                .isEqualTo(LongStream.rangeClosed(1, CHIPS).filter(expected).mapToObj(id -> row(id, sum(id, 1), sum(id, 6))).toList());
    }
}
