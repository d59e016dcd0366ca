package io.trinoraster.testing.changes;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.changes.Cells.deleteFiles;
import static io.trinoraster.testing.changes.Cells.property;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRowChanges
{
    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testModeProperty()
    {
        sql.execute("CREATE TABLE t (id bigint, rast raster) WITH (row_change_mode = 'COPY-ON-WRITE')");
        assertThat(modes()).containsExactly("copy-on-write", "copy-on-write", "copy-on-write");
        String definition = (String) sql.value("SHOW CREATE TABLE t");
        assertThat(definition).contains("row_change_mode = 'copy-on-write'").doesNotContain("_row_id");

        sql.execute("ALTER TABLE t SET PROPERTIES row_change_mode = 'merge-on-read', max_commit_retry = 9");
        assertThat(modes()).containsExactly("merge-on-read", "merge-on-read", "merge-on-read");
        assertThat(property(sql, "t", "commit.retry.num-retries")).isEqualTo("9");
        sql.execute("ALTER TABLE t SET PROPERTIES row_change_mode = DEFAULT");
        assertThat(modes()).isEmpty();

        sql.execute(definition.replace("CREATE", "CREATE OR REPLACE"));
        assertThat(modes()).containsExactly("copy-on-write", "copy-on-write", "copy-on-write");
        sql.execute("CREATE OR REPLACE TABLE t AS SELECT 1 id");
        assertThat(modes()).isEmpty();
        sql.assertFails("ALTER TABLE t SET PROPERTIES row_change_mode = 'cow'", "INVALID_TABLE_PROPERTY", "'merge-on-read' or 'copy-on-write', not 'cow'");
    }

    private List<Object> modes()
    {
        return sql.column("SELECT value FROM \"t$properties\" WHERE key IN ('write.delete.mode', 'write.update.mode', 'write.merge.mode')");
    }

    @Test
    void testLineageColumns()
    {
        sql.execute("CREATE TABLE t AS " + Cells.select(1, 10));
        assertThat(sql.execute("SELECT * FROM t").columns()).containsExactly("id", "part", "rast");
        String both = "SELECT count(DISTINCT _row_id), count_if(_row_id = \"$row_id\" AND _last_updated_sequence_number = \"$last_updated_sequence_number\") FROM t";
        assertThat(sql.onlyRow(both)).isEqualTo(row(10L, 10L));
        assertThat(sql.update("DELETE FROM t WHERE _row_id < 2")).isEqualTo(2);
        sql.execute(Cells.index("t"));
        assertThat(sql.onlyRow(both)).isEqualTo(row(8L, 8L));
        assertThat(sql.number("SELECT count(*) FROM t a JOIN t b ON a._row_id = b.\"$row_id\" WHERE a.\"$row_id\" > 4 AND b._row_id < 9")).isEqualTo(4);

        sql.execute("CREATE TABLE old WITH (format_version = 2) AS SELECT 1 id");
        sql.assertFails("SELECT _row_id FROM old", "COLUMN_NOT_FOUND");
    }

    @Test
    void testCopyOnWriteRewritesOnlyChangedFiles()
    {
        sql.execute("CREATE TABLE t WITH (row_change_mode = 'copy-on-write', parquet_writer_row_group_size = '1kB') AS " + Cells.select(1, 3000));
        sql.execute("INSERT INTO t " + Cells.select(3001, 3010));
        sql.execute("INSERT INTO t " + Cells.select(3011, 3012));
        List<Object> untouched = sql.column("SELECT DISTINCT \"$path\" FROM t WHERE id BETWEEN 3001 AND 3010");

        assertThat(sql.update("DELETE FROM t WHERE id IN (1, 1500, 3000, 3011, 3012)")).isEqualTo(5);
        assertThat(sql.update("DELETE FROM t WHERE id % 7000 = 0")).isEqualTo(0);
        assertThat(sql.column("SELECT DISTINCT \"$path\" FROM t WHERE id > 3000")).isEqualTo(untouched);
        assertThat(sql.onlyRow("SELECT count(*), count_if(id = %s) FROM t".formatted(Cells.VALUE))).isEqualTo(row(3007L, 3007L));
        assertThat(sql.column("SELECT operation FROM \"t$snapshots\" ORDER BY committed_at")).containsExactly("append", "append", "append", "overwrite");
        assertThat(deleteFiles(sql, "t")).isEmpty();
    }

    @Test
    void testCopyOnWriteAppliesEarlierDeletes()
    {
        for (String properties : ImmutableList.of("format_version = 2", "format_version = 3", "format = 'ORC'", "format = 'AVRO'")) {
            sql.execute("CREATE TABLE t WITH (%s) AS %s".formatted(properties, Cells.select(1, 10)));
            sql.execute("INSERT INTO t " + Cells.select(11, 20));
            sql.execute("DELETE FROM t WHERE id IN (2, 12)");
            sql.execute("ALTER TABLE t SET PROPERTIES row_change_mode = 'copy-on-write'");
            sql.execute(Cells.increment("t", "id = 3"));
            assertThat(deleteFiles(sql, "t")).as(properties).hasSize(1);
            sql.execute("DELETE FROM t WHERE id = 13");
            assertThat(deleteFiles(sql, "t")).as(properties).isEmpty();
            assertThat(sql.onlyRow("SELECT count(*), sum(%s) FROM t".formatted(Cells.VALUE))).as(properties).isEqualTo(row(17L, 210L - 2 - 12 - 13 + 1));
            sql.execute("DROP TABLE t");
        }
    }

    @Test
    void testCopyOnWriteAfterSchemaAndPartitionChanges()
    {
        sql.execute("CREATE TABLE t WITH (row_change_mode = 'copy-on-write', format_version = 2) AS " + Cells.select(1, 200));
        sql.execute("ALTER TABLE t SET PROPERTIES format_version = 3, partitioning = ARRAY['part']");
        sql.execute("DELETE FROM t WHERE id = 200");
        sql.execute("INSERT INTO t " + Cells.select(201, 210));
        sql.execute("ALTER TABLE t ADD COLUMN shape geometry(3857)");
        sql.execute("ALTER TABLE t RENAME COLUMN rast TO image");
        sql.execute("ALTER TABLE t SET PROPERTIES partitioning = ARRAY['bucket(id, 500)']");
        List<List<Object>> rowIds = sql.rows("SELECT id, _row_id FROM t ORDER BY id");

        assertThat(sql.update("UPDATE t SET part = 9, shape = ST_GeomFromText('POINT (1 2)', 3857) WHERE id IN (5, 205)")).isEqualTo(2);
        assertThat(sql.rows("SELECT id, _row_id FROM t ORDER BY id")).isEqualTo(rowIds);
        assertThat(sql.rows("SELECT id, ST_SRID(shape) FROM t WHERE part = 9 ORDER BY id")).containsExactly(row(5L, 3857), row(205L, 3857));
        assertThat(sql.number("SELECT count_if(part = id % 3 AND RS_Value(image, 1, 1, 1) = id) FROM t")).isEqualTo(207);
    }

    @Test
    void testMergeIntoEmptyTable()
    {
        sql.execute("CREATE TABLE t (id bigint, part bigint, rast raster) WITH (row_change_mode = 'copy-on-write')");
        assertThat(sql.update("MERGE INTO t USING (%s) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.part, s.rast)".formatted(Cells.select(1, 4)))).isEqualTo(4);
        assertThat(sql.number("SELECT sum(%s) FROM t".formatted(Cells.VALUE))).isEqualTo(10);
    }
}
