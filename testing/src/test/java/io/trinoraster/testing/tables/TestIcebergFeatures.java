package io.trinoraster.testing.tables;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.IntStream;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.tables.Chips.sum;
import static io.trinoraster.testing.tables.Chips.sumOf;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * What Trino's Iceberg connector does, on tables with rasters. Materialized views need another catalog: see {@link TestBesideTrinoIceberg}.
 */
final class TestIcebergFeatures
{
    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testPartitioning()
    {
        sql.execute("CREATE TABLE parted WITH (partitioning = ARRAY['name', 'bucket(id, 2)'], sorted_by = ARRAY['id']) AS " + Chips.select(1, 4));
        assertThat(sql.value("SELECT count(*) FROM \"parted$partitions\"")).isEqualTo(4L);
        assertThat(sql.value("SELECT %s FROM parted WHERE name = 'chip 3'".formatted(sumOf("rast", 2)))).isEqualTo(sum(3, 2));
        assertThat(sql.update("DELETE FROM parted WHERE name = 'chip 3'")).isEqualTo(1);
        assertThat(sql.column("SELECT DISTINCT content FROM \"parted$files\"")).as("a whole partition goes without a delete file").containsExactly(0);
        assertThat(sql.update("DELETE FROM parted WHERE name = 'chip 2' AND RS_Intersects(rast, %s)".formatted(Chips.centre(1)))).isZero();
        assertThat(sql.column("SELECT id FROM parted ORDER BY id")).containsExactly(1L, 2L, 4L);
    }

    @Test
    void testSchemaChanges()
    {
        sql.execute("CREATE TABLE changed AS " + Chips.select(1, 1));
        sql.execute("ALTER TABLE changed RENAME COLUMN rast TO image");
        sql.execute("ALTER TABLE changed ADD COLUMN second raster FIRST");
        sql.execute("COMMENT ON COLUMN changed.second IS 'another'");
        sql.execute("ALTER TABLE changed SET PROPERTIES max_commit_retry = 9");
        sql.execute("INSERT INTO changed (id, second) SELECT id, rast FROM (%s)".formatted(Chips.select(2, 2)));
        assertThat(sql.rows("SELECT %s, %s FROM changed ORDER BY id".formatted(sumOf("image", 1), sumOf("second", 1)))).containsExactly(row(sum(1, 1), null), row(null, sum(2, 1)));
        assertThat(sql.column("SELECT id FROM changed WHERE RS_Intersects(second, %s)".formatted(Chips.centre(2)))).containsExactly(2L);
        assertThat(sql.rows("SELECT key, value FROM \"changed$properties\" WHERE key LIKE '%.min_lon' OR key LIKE '%.pixels_1' ORDER BY key")).containsExactly(
                row("write.metadata.metrics.column.image.min_lon", "full"),
                row("write.metadata.metrics.column.image.pixels_1", "none"),
                row("write.metadata.metrics.column.second.min_lon", "full"),
                row("write.metadata.metrics.column.second.pixels_1", "none"));

        sql.execute("ALTER TABLE changed DROP COLUMN image");
        sql.execute("ALTER TABLE changed RENAME TO renamed");
        sql.execute("ALTER TABLE renamed SET PROPERTIES max_commit_retry = 10");
        assertThat(sql.value("SELECT max(%s) FROM renamed".formatted(sumOf("second", 4)))).isEqualTo(sum(2, 4));
    }

    @Test
    void testTimeTravelChangesAndExpiry()
    {
        sql.execute("CREATE TABLE history AS " + Chips.select(1, 1));
        Object first = latestSnapshot("history");
        sql.execute("INSERT INTO history " + Chips.select(2, 2));
        Object second = latestSnapshot("history");

        assertThat(sql.column("SELECT %s FROM history FOR VERSION AS OF %s WHERE id < 9".formatted(sumOf("rast", 1), first))).containsExactly(sum(1, 1));
        assertThat(sql.onlyRow("SELECT _change_type, %s FROM TABLE(system.table_changes(current_schema, 'history', %s, %s))".formatted(sumOf("rast", 5), first, second)))
                .containsExactly("insert", sum(2, 5));

        sql.execute("SET SESSION raster.expire_snapshots_min_retention = '0s'");
        sql.execute("ALTER TABLE history EXECUTE expire_snapshots(retention_threshold => '0s')");
        assertThat(sql.column("SELECT snapshot_id FROM \"history$snapshots\"")).containsExactly(second);
        assertThat(sql.value("SELECT sum(%s) FROM history".formatted(sumOf("rast", 1)))).isEqualTo(sum(1, 1) + sum(2, 1));
    }

    @Test
    void testMetadataTables()
    {
        sql.execute("CREATE TABLE described AS " + Chips.select(2, 3));
        for (String table : List.of("files", "entries", "all_entries", "manifests", "all_manifests", "partitions", "history", "snapshots", "refs", "metadata_log_entries")) {
            assertThat(sql.rows("SELECT * FROM \"described$%s\"".formatted(table))).as(table).isNotEmpty();
        }
        String metrics = "SELECT json_extract_scalar(readable_metrics, '$[\"rast.%s\"].%s') FROM \"described$files\"";
        assertThat(Double.parseDouble((String) sql.value(metrics.formatted("min_lon", "lower_bound")))).isBetween(0.99, 1.0);
        assertThat(Double.parseDouble((String) sql.value(metrics.formatted("max_lon", "upper_bound")))).isBetween(2.0, 2.01);
        assertThat(sql.value(metrics.formatted("pixels_1", "lower_bound"))).isNull();
    }

    @Test
    void testAnalyze()
    {
        sql.execute("CREATE TABLE analyzed AS " + Chips.select(1, 3));
        sql.execute("ALTER TABLE analyzed EXECUTE drop_extended_stats");
        assertThat(distinctIds()).isNull();
        sql.execute("ANALYZE analyzed");
        assertThat(distinctIds()).isEqualTo(3.0);
        sql.execute("INSERT INTO analyzed " + Chips.select(4, 4));
        assertThat(distinctIds()).isEqualTo(4.0);
    }

    @Test
    void testUpgradeAndVersionThreeTypes()
    {
        sql.execute("CREATE TABLE upgraded WITH (format_version = 2) AS " + Chips.select(1, 2));
        sql.execute("DELETE FROM upgraded WHERE id = 2");
        sql.execute("ALTER TABLE upgraded SET PROPERTIES format_version = 3");
        sql.execute("ALTER TABLE upgraded ADD COLUMN grade integer DEFAULT 7");
        sql.execute("ALTER TABLE upgraded ADD COLUMN notes variant");
        sql.execute("ALTER TABLE upgraded ADD COLUMN seen timestamp(9)");
        sql.execute("INSERT INTO upgraded (id, rast, notes, seen) SELECT id, rast, CAST(JSON '{\"a\":1}' AS variant), TIMESTAMP '2024-01-02 03:04:05.123456789' FROM (%s)".formatted(Chips.select(3, 3)));

        assertThat(sql.rows("SELECT id, grade, json_format(CAST(notes AS json)), CAST(seen AS varchar), %s FROM upgraded WHERE id < 9 ORDER BY id".formatted(sumOf("rast", 1)))).containsExactly(
                row(1L, 7, null, null, sum(1, 1)),
                row(3L, 7, "{\"a\":1}", "2024-01-02 03:04:05.123456789", sum(3, 1)));
    }

    @Test
    void testMaxSplitSize()
    {
        sql.execute("CREATE TABLE sliced WITH (parquet_writer_row_group_size = '64kB') AS " + Chips.select(1, 40));
        String query = "SELECT sum(%s) FROM sliced".formatted(sumOf("rast", 1));
        sql.execute("SET SESSION raster.max_split_size = '1GB'");
        Sql.Result few = sql.execute(query);
        sql.execute("SET SESSION raster.max_split_size = '64kB'");
        Sql.Result many = sql.execute(query);
        assertThat(many.rows()).isEqualTo(few.rows());
        assertThat(splits(many)).isGreaterThan(splits(few) + 3);
    }

    @Test
    void testRowGroupsAreMergedIntoSplits()
    {
        int chips = 100 * Runtime.getRuntime().availableProcessors();
        sql.execute("CREATE TABLE merged WITH (parquet_writer_row_group_size = '16kB') AS " + Chips.select(1, chips));
        sql.execute("DELETE FROM merged WHERE id % 3 = 0");
        sql.execute("RESET SESSION raster.max_split_size");
        Sql.Result result = sql.execute("SELECT sum(%s) FROM merged".formatted(sumOf("rast", 1)));
        assertThat(result.rows()).containsExactly(row(IntStream.rangeClosed(1, chips).filter(id -> id % 3 != 0).mapToDouble(id -> sum(id, 1)).sum()));
        assertThat(splits(result)).isLessThan((int) sql.number("SELECT sum(cardinality(split_offsets)) FROM \"merged$files\" WHERE content = 0"));
    }

    private int splits(Sql.Result result)
    {
        return sql.finalInfo(result).at("/queryStats/totalDrivers").asInt();
    }

    @Test
    void testUpdateAndMerge()
    {
        sql.execute("CREATE TABLE edited AS " + Chips.select(1, 3));
        assertThat(sql.update("UPDATE edited SET name = 'found' WHERE RS_Intersects(rast, %s)".formatted(Chips.centre(2)))).isEqualTo(1);
        sql.execute(
                """
                MERGE INTO edited USING (%s) source ON edited.id = source.id - 2
                WHEN MATCHED THEN UPDATE SET rast = source.rast
                WHEN NOT MATCHED THEN INSERT VALUES (source.id, source.name, source.rast)
                """.formatted(Chips.select(5, 6)));
        assertThat(sql.rows("SELECT id, name, %s FROM edited ORDER BY id".formatted(sumOf("rast", 8))))
                .containsExactly(row(1L, "chip 1", sum(1, 8)), row(2L, "found", sum(2, 8)), row(3L, "chip 3", sum(5, 8)), row(6L, "chip 6", sum(6, 8)));
    }

    private Object latestSnapshot(String table)
    {
        return sql.value("SELECT snapshot_id FROM \"%s$refs\"".formatted(table));
    }

    private Object distinctIds()
    {
        return sql.rows("SHOW STATS FOR analyzed").getFirst().get(2);
    }
}
