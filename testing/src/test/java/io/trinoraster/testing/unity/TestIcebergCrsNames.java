package io.trinoraster.testing.unity;

import io.trinoraster.local.client.Sql;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Iceberg tables whose geometry columns name their CRS as other engines do.
 */
final class TestIcebergCrsNames
{
    private static final String POINT = "ST_GeomFromText('POINT (1 2)', 3857)";

    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.trino().newSchema("on_s3");

    @Test
    void testSrid()
            throws IOException
    {
        create("geometry(srid:3857)");
        sql.execute("INSERT INTO t (n, g) VALUES (2, %s)".formatted(POINT));
        assertThat(sql.rows("SELECT n, ST_SRID(g) FROM t WHERE ST_Intersects(g, %s) ORDER BY n".formatted(POINT))).containsExactly(row(1, 3857), row(2, 3857));
        assertThat(sql.rows("DESCRIBE t").get(1)).contains("geometry(3857)");
        assertThat(Files.readString(metadataFile())).contains("srid:3857").doesNotContain("EPSG:3857");
    }

    @Test
    void testNoCrs()
            throws IOException
    {
        create("geometry(SRID:0)");
        assertThat(sql.rows("SELECT ST_AsText(g), ST_SRID(g), ST_SRID(nested['k'][1].g), nested['k'][2] FROM t WHERE ST_Intersects(g, ST_Point(1, 2))"))
                .containsExactly(row("POINT (1 2)", 0, 0, null));
        assertThat((String) sql.value("SHOW CREATE TABLE t")).containsIgnoringCase("g geometry,");
        sql.assertFails("INSERT INTO t (n) VALUES 2", "NOT_SUPPORTED", "SRID:0");
    }

    @Test
    void testUnknownCrsCostsOnlyItsColumn()
            throws IOException
    {
        create("geometry(projjson:mine)");
        assertThat(sql.rows("SELECT n FROM t")).containsExactly(row(1));
        sql.assertFails("SELECT g FROM t", "NOT_SUPPORTED", "column g", "EPSG");
        sql.assertFails("SELECT nested FROM t", "NOT_SUPPORTED", "column nested");
    }

    private void create(String icebergType)
            throws IOException
    {
        sql.execute("CREATE TABLE t (n integer, g geometry(3857), nested map(varchar, array(row(g geometry(3857)))))");
        sql.execute("INSERT INTO t VALUES (1, %1$s, MAP(ARRAY['k'], ARRAY[ARRAY[ROW(%1$s), NULL]]))".formatted(POINT));
        Path file = metadataFile();
        Files.writeString(file, Files.readString(file).replace("geometry(EPSG:3857)", icebergType));
    }

    private Path metadataFile()
    {
        return fixture.unity().folder((String) sql.value("SELECT max(file) FROM \"t$metadata_log_entries\""));
    }
}
