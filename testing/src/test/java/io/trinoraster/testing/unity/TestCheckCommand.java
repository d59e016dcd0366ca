package io.trinoraster.testing.unity;

import io.trinoraster.local.check.CheckCommand;
import io.trinoraster.local.client.Sql;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

import static io.trinoraster.testing.unity.UnityFixture.delta;
import static org.assertj.core.api.Assertions.assertThat;

final class TestCheckCommand
{
    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.newSchema();
    private final String port = String.valueOf(fixture.trino().cluster().uri().getPort());

    @Test
    void testEveryStep()
            throws IOException
    {
        sql.execute("CREATE TABLE d %s AS SELECT 1 n".formatted(delta(sql, "d")));
        sql.execute("CREATE TABLE i AS SELECT 1 n");
        ManagedDeltaTables.copy(fixture.unity(), fixture.folder(sql, "d"), sql.schema(), "m");
        fixture.registerView(sql, "v");

        assertThat(check(0, "unity." + sql.schema(), "--port", port, "--write", "--write-delta", UnityFixture.location(sql, "")))
                .hasSize(22)
                .contains(
                        "ok      read d (external table of format DELTA)",
                        "ok      read i (managed table of format ICEBERG)",
                        "ok      read m (managed table of format DELTA with catalog commits)",
                        "skipped read v (view): only Delta and Iceberg tables can be read",
                        "ok      replace with other columns");
        assertThat(sql.column("SHOW TABLES")).containsExactly("d", "i", "m", "v");
    }

    @Test
    void testFailuresSayWhatIsMissing()
    {
        assertThat(check(1, "guest." + sql.schema(), "--url", "jdbc:trino://127.0.0.1:" + port, "--write").getLast()).startsWith("FAILED  create managed Iceberg table").contains("CREATE TABLE and USE SCHEMA");
        assertThat(check(1, "unity.no\"where", "--port", port).getLast()).startsWith("FAILED  find schema").contains("USE SCHEMA");
        assertThat(check(1, "raster.default", "--port", port).getLast()).contains("connector.name=unity");
        assertThat(check(1, "strict." + sql.schema(), "--port", port, "--write-delta", UnityFixture.location(sql, "")))
                .filteredOn(line -> line.startsWith("FAILED"))
                .singleElement().asString().contains("replace with other columns", "DROP TABLE");
        assertThat(sql.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void testSecretsAreNotPrinted()
    {
        assertThat(check(1, "unity.any", "--url", "jdbc:trino://127.0.0.1:%s/a/b/c?accessToken=hunter2".formatted(port)))
                .singleElement().asString().startsWith("FAILED  connect to Trino").contains("[redacted]").doesNotContain("hunter2");
    }

    private static List<String> check(int exitCode, String... arguments)
    {
        StringWriter printed = new StringWriter();
        assertThat(new CommandLine(new CheckCommand()).setOut(new PrintWriter(printed)).execute(arguments)).as("%s", printed).isEqualTo(exitCode);
        return printed.toString().lines().toList();
    }
}
