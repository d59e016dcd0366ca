package io.trinoraster.testing.unity;

import io.trinoraster.local.client.Sql;
import org.junit.jupiter.api.Test;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.unity.UnityFixture.delta;
import static org.assertj.core.api.Assertions.assertThat;

final class TestDatabricksRefusals
{
    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.strict(fixture.newSchema());

    @Test
    void testRestCatalogSaysWhy()
    {
        sql.assertFails("SHOW SCHEMAS FROM misnamed", "ICEBERG_CATALOG_ERROR", "Must provide a warehouse");
        sql.assertFails("SELECT * FROM misnamed.any.t", "ICEBERG_CATALOG_ERROR", "Must provide a warehouse");
    }

    @Test
    void testNothingReservedIsSentUnasked()
    {
        sql.execute("CREATE TABLE plain (n integer) WITH (partitioning = ARRAY['n'])");
        sql.execute("CREATE OR REPLACE TABLE t AS SELECT 1 n, RS_MakeEmptyRaster(1, 'B', 4, 4, 10, 50, 0.1, -0.1, 0, 0, 4326) rast");
        sql.execute("INSERT INTO t SELECT 2, rast FROM t");
        sql.execute("ALTER TABLE t EXECUTE create_spatial_index(column_name => 'rast')");
        assertThat(sql.rows("SELECT n, RS_Width(rast) FROM t ORDER BY n")).containsExactly(row(1, 4), row(2, 4));
        assertThat(sql.column("SELECT value FROM \"t$properties\" WHERE key = 'write.parquet.compression-codec'")).containsExactly("zstd");
    }

    @Test
    void testIcebergRefusalsArePassedOn()
    {
        sql.assertFails("CREATE TABLE t (d date) WITH (partitioning = ARRAY['month(d)'])", "ICEBERG_CATALOG_ERROR", "Partition transforms are not supported");
        sql.assertFails("CREATE TABLE t (d date) WITH (max_previous_versions = 3)", "ICEBERG_CATALOG_ERROR", "prohibited keys: write.metadata.previous-versions-max");
        sql.assertFails("CREATE TABLE t (d date) WITH (compression_codec = 'NONE')", "ICEBERG_CATALOG_ERROR", "prohibited keys: write.parquet.compression-codec");
    }

    @Test
    void testOtherColumnsAreRefusedBeforeRowsAreComputed()
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        sql.execute("CREATE OR REPLACE TABLE t WITH (type = 'DELTA') AS SELECT 2 n");
        sql.assertFails("CREATE OR REPLACE TABLE t WITH (type = 'DELTA') AS " + TestDeltaWrites.FAILING_ROWS, "NOT_SUPPORTED", "This client is not known", "DROP TABLE");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(2));

        sql.execute("DROP TABLE t");
        sql.execute("CREATE OR REPLACE TABLE t %s AS SELECT 'new' text".formatted(delta(sql, "t")));
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row("new"));
        assertThat(fixture.databricks().userAgents()).containsExactly("trino-raster");
    }
}
