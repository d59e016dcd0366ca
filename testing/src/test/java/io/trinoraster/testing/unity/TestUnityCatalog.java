package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.RecordingProxy.Fault;
import io.trinoraster.testing.S3Server;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.testing.unity.UnityFixture.delta;
import static io.trinoraster.testing.unity.UnityFixture.fullName;
import static io.trinoraster.testing.unity.UnityServer.ANALYST;
import static io.trinoraster.testing.unity.UnityServer.READER;
import static org.assertj.core.api.Assertions.assertThat;

final class TestUnityCatalog
{
    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.newSchema();

    @Test
    void testBothFormatsInOneSchema()
    {
        sql.execute("CREATE TABLE d COMMENT 'of Delta' %s AS SELECT 1 id, 'one' name".formatted(delta(sql, "d")));
        sql.execute("CREATE TABLE i (id integer, rast raster) COMMENT 'of Iceberg'");
        sql.execute("INSERT INTO i (id) SELECT id FROM d");
        sql.execute("INSERT INTO d SELECT id + 1, 'two' FROM i");
        sql.execute("MERGE INTO i USING d ON i.id = d.id WHEN NOT MATCHED THEN INSERT (id) VALUES (d.id)");
        assertThat(sql.rows("SELECT id, name FROM d JOIN i USING (id) ORDER BY id")).containsExactly(row(1, "one"), row(2, "two"));

        assertThat(sql.column("SHOW SCHEMAS")).contains(sql.schema());
        assertThat(sql.column("SHOW TABLES")).containsExactly("d", "i");
        assertThat(sql.rows("SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = '%s'".formatted(sql.schema())))
                .containsExactlyInAnyOrder(row("d", "id", "integer"), row("d", "name", "varchar"), row("i", "id", "integer"), row("i", "rast", "raster"));
        assertThat(sql.column("SELECT comment FROM system.metadata.table_comments WHERE catalog_name = 'unity' AND schema_name = '%s'".formatted(sql.schema())))
                .containsExactlyInAnyOrder("of Delta", "of Iceberg");

        sql.assertFails("SELECT * FROM \"no/such.table?\"", "TABLE_NOT_FOUND");
        sql.assertFails("SELECT * FROM \"d$files\"", "TABLE_NOT_FOUND");
        sql.assertFails("SELECT * FROM nowhere.d", "SCHEMA_NOT_FOUND");
        sql.assertFails("CREATE OR REPLACE TABLE i %s AS SELECT 1 n".formatted(delta(sql, "i")), "NOT_SUPPORTED", "drop it first");
        sql.assertFails("DROP SCHEMA %s CASCADE".formatted(sql.schema()), "SCHEMA_NOT_EMPTY", ".d first");
        sql.execute("DROP TABLE d");
        sql.execute("DROP SCHEMA %s CASCADE".formatted(sql.schema()));
        assertThat(sql.column("SHOW SCHEMAS")).doesNotContain(sql.schema());
    }

    @Test
    void testNamesWithCapitals()
            throws IOException
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        fixture.unity().call("POST", "schemas", Map.of("catalog_name", UnityServer.CATALOG, "name", "Capitals"));
        ManagedDeltaTables.copy(fixture.unity(), fixture.folder(sql, "t"), "Capitals", "Wells");
        sql.execute("CREATE TABLE capitals.copy AS SELECT * FROM capitals.wells");
        assertThat(sql.column("SHOW TABLES FROM capitals")).containsExactly("copy", "wells");
        assertThat(sql.rows("SELECT * FROM capitals.copy")).containsExactly(row(1));
    }

    @Test
    void testManagedIcebergWithRasters()
    {
        sql.execute(
                """
                CREATE TABLE t AS SELECT id, RS_MakeEmptyRaster(1, 'B', 4, 4, 10 * id, 50, 0.1, -0.1, 0, 0, 4326) rast, CAST(ST_SetSRID(ST_Point(id, 0), 3857) AS geometry(3857)) place
                FROM UNNEST(sequence(1, 4)) ids (id)
                """);
        assertThat((String) sql.value("SHOW CREATE TABLE t")).contains("rast raster", "format_version = 3").containsIgnoringCase("geometry(3857)");
        assertThat(sql.column("SELECT id FROM t WHERE RS_Intersects(rast, ST_GeomFromText('POINT (20.1 49.9)'))")).containsExactly(2L);

        sql.execute("DELETE FROM t WHERE id = 1");
        sql.execute("ALTER TABLE t SET PROPERTIES row_change_mode = 'copy-on-write'");
        sql.execute("UPDATE t SET id = 20 WHERE id = 2");
        sql.execute("ALTER TABLE t EXECUTE create_spatial_index(column_name => 'rast')");
        sql.execute("ALTER TABLE t RENAME TO renamed");
        assertThat(sql.rows("SELECT id, RS_UpperLeftX(rast) FROM renamed ORDER BY id")).containsExactly(row(3L, 30.0), row(4L, 40.0), row(20L, 20.0));
        assertThat(sql.number("SELECT count(*) FROM \"renamed$snapshots\"")).isEqualTo(4);

        sql.execute("CREATE OR REPLACE TABLE renamed AS SELECT 'no raster' note");
        assertThat(sql.rows("SELECT * FROM renamed")).containsExactly(row("no raster"));
    }

    @Test
    void testFailedIcebergWriteLeavesOldTableOrNone()
    {
        sql.assertFails("CREATE TABLE t AS " + TestDeltaWrites.FAILING_ROWS, "DIVISION_BY_ZERO");
        sql.assertFails("CREATE OR REPLACE TABLE t AS " + TestDeltaWrites.FAILING_ROWS, "DIVISION_BY_ZERO");
        assertThat(sql.rows("SHOW TABLES")).isEmpty();
        sql.execute("CREATE OR REPLACE TABLE t AS SELECT 1 n");
        sql.assertFails("CREATE OR REPLACE TABLE t AS " + TestDeltaWrites.FAILING_ROWS, "DIVISION_BY_ZERO");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));
    }

    @Test
    void testMissingGrantsAreNamed()
    {
        sql.execute("CREATE TABLE d %s AS SELECT 1 n".formatted(delta(sql, "d")));
        sql.execute("CREATE TABLE i AS SELECT 1 n");
        try (Sql guest = fixture.guest(sql)) {
            for (String table : ImmutableList.of("d", "i")) {
                guest.assertFails("SELECT * FROM " + table, "PERMISSION_DENIED", "SELECT on " + fullName(sql, table));
                fixture.unity().grant(READER, "table/" + fullName(sql, table), "SELECT");
                assertThat(guest.rows("SELECT * FROM " + table)).containsExactly(row(1));
                guest.assertFails("INSERT INTO %s VALUES 2".formatted(table), "PERMISSION_DENIED", "MODIFY and SELECT on " + fullName(sql, table));
                guest.assertFails("DROP TABLE " + table, "PERMISSION_DENIED", "MANAGE");
            }
            guest.assertFails("CREATE TABLE t AS SELECT 1 n", "PERMISSION_DENIED", "CREATE TABLE");
            guest.assertFails("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")), "PERMISSION_DENIED", "CREATE EXTERNAL TABLE");
            guest.assertFails("CREATE SCHEMA mine", "PERMISSION_DENIED", "CREATE SCHEMA");
        }
    }

    @Test
    void testCredentialsAreRenewedOnlyWhenTheyRunOut()
            throws IOException
    {
        String rows = "SELECT n, n part FROM UNNEST(sequence(1, 3)) numbers (n)";
        sql.execute("CREATE TABLE d %s AS %s".formatted(delta(sql, "d", "partitioning = ARRAY['part']"), rows));
        sql.execute("CREATE TABLE i AS " + rows);
        assertThat(credentialRequests("SELECT sum(n) FROM d")).isEqualTo(1);
        assertThat(credentialRequests("SELECT sum(n) FROM i")).isZero();
        fixture.unity().withShortLivedCredentials(() -> {
            assertThat(credentialRequests("SELECT sum(n) FROM d")).isGreaterThan(3);
            assertThat(credentialRequests("SELECT sum(n) FROM i")).isPositive();
        });
    }

    @Test
    void testNewIcebergTableOutlastsItsFirstCredentials()
            throws IOException
    {
        fixture.unity().withShortLivedCredentials(() -> sql.execute("CREATE TABLE t AS SELECT n FROM UNNEST(sequence(1, 3)) numbers (n)"));
        assertThat(sql.value("SELECT sum(n) FROM t")).isEqualTo(6L);
    }

    @Test
    void testNewIcebergTableWithoutRenewalIsNotCreated()
            throws IOException
    {
        fixture.unity().grant(READER, "schema/%s.%s".formatted(UnityServer.CATALOG, sql.schema()), "CREATE TABLE");
        fixture.unity().proxy().injectFaults(request -> request.target().endsWith("temporary-table-credentials") ? Fault.UNAVAILABLE : Fault.NONE);
        try (Sql guest = fixture.guest(sql)) {
            fixture.unity().withShortLivedCredentials(() -> guest.assertFails("CREATE TABLE t AS SELECT 1 n", "UNITY_CATALOG_ERROR", "create it first and then INSERT"));
        }
        finally {
            fixture.unity().proxy().reset();
        }
        assertThat(sql.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void testOtherFormatsAreListedButNotRead()
    {
        fixture.register(sql, "t", "CSV", UnityFixture.location(sql, "t"));
        assertThat(sql.column("SHOW TABLES")).containsExactly("t");
        assertThat(sql.column("SELECT column_name FROM information_schema.columns WHERE table_schema = '%s' AND table_name = 't'".formatted(sql.schema()))).containsExactly("id");
        sql.assertFails("SELECT * FROM t", "UNSUPPORTED_TABLE_TYPE", "external table of format CSV");
        sql.assertFails("DROP TABLE t", "UNSUPPORTED_TABLE_TYPE", "external table of format CSV");
    }

    @Test
    void testViews()
    {
        fixture.registerView(sql, "v");
        for (String filter : ImmutableList.of("", " AND table_name = 'v'")) {
            String where = " WHERE table_schema = '%s'%s".formatted(sql.schema(), filter);
            assertThat(sql.rows("SELECT table_name, table_type FROM information_schema.tables" + where)).containsExactly(row("v", "VIEW"));
            assertThat(sql.rows("SELECT column_name, data_type FROM information_schema.columns" + where)).containsExactly(row("id", "integer"));
        }
        assertThat(sql.rows("DESCRIBE v")).hasSize(1);
        sql.assertFails("SELECT count(*) FROM v", "UNSUPPORTED_TABLE_TYPE", "view");
        sql.assertFails("DROP VIEW v", "NOT_SUPPORTED", "views");
        sql.assertFails("CREATE VIEW mine AS SELECT 1 n", "NOT_SUPPORTED", "views");
    }

    @Test
    void testExampleCatalogsStart()
    {
        assertThat(sql.rows("SELECT catalog_name, connector_name FROM system.metadata.catalogs")).contains(row("databricks", "unity"), row("glue", "raster"));
    }

    @Test
    void testBusyCatalogIsAskedAgain()
    {
        sql.execute("CREATE TABLE t %s AS SELECT 1 n".formatted(delta(sql, "t")));
        Set<String> refused = ConcurrentHashMap.newKeySet();
        fixture.unity().proxy().injectFaults(request -> refused.add(request.target()) ? Fault.UNAVAILABLE : Fault.NONE);
        try {
            assertThat(sql.rows("SELECT * FROM t")).containsExactly(row(1));
        }
        finally {
            fixture.unity().proxy().reset();
        }
        assertThat(refused).hasSizeGreaterThan(1);
    }

    @Test
    void testSecretsReachNoPlanOrLog()
    {
        sql.execute("CREATE TABLE d %s AS SELECT 1 n".formatted(delta(sql, "d")));
        sql.execute("CREATE TABLE i AS SELECT 1 n");
        StringBuilder shown = new StringBuilder();
        for (String statement : ImmutableList.of("INSERT INTO d SELECT * FROM i", "INSERT INTO i SELECT * FROM d")) {
            shown.append(sql.queryInfo(sql.execute(statement).statistics().getQueryId())).append(sql.value("EXPLAIN " + statement));
        }
        assertThat(shown.append(fixture.trino().cluster().node(0).log()).toString())
                .doesNotContain(fixture.unity().token(ANALYST), fixture.unity().token(READER), UnityFixture.CLIENT_SECRET, S3Server.SECRET_KEY);
    }

    private long credentialRequests(String query)
    {
        fixture.unity().proxy().reset();
        assertThat(sql.value(query)).isEqualTo(6L);
        return fixture.unity().proxy().requests().stream().filter(request -> request.target().endsWith("credentials")).count();
    }
}
