package io.trinoraster.testing.server;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.local.server.ServerSetup;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import static io.trinoraster.local.client.Sql.literal;
import static io.trinoraster.local.server.LocalServer.location;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestLocalServer
{
    private final TestServer server = TestServer.shared();
    private final Sql sql = server.newSchema();

    @Test
    void testDefaultSchema()
    {
        assertThat(sql.column("SHOW SCHEMAS")).contains("default");
    }

    @Test
    void testOtherTrinoVersionIsRefused(@TempDir Path classpath)
            throws IOException
    {
        Files.writeString(Files.createDirectories(classpath.resolve("io/trino/spi")).resolve("trino-spi-version.txt"), "484");
        assertThatThrownBy(() -> TestServer.start(setup -> setup.jvmOption("-Xbootclasspath/a:" + classpath)).close())
                .hasMessageContaining("runs on Trino 483 only, but the server is Trino 484");
    }

    @Test
    void testTablesStayInTheDataFolder(@TempDir Path outside)
            throws IOException
    {
        Path inside = server.cluster().warehouse().resolve("chosen");
        sql.execute("CREATE TABLE inside WITH (location = %s) AS SELECT 1 x".formatted(literal(location(inside))));
        assertThat(inside).isNotEmptyDirectory();

        Path link = Files.createSymbolicLink(server.newFolder().resolve("link"), outside);
        for (String place : List.of(location(outside), "local://" + outside, location(inside.resolve(inside.relativize(outside))), location(link.resolve("table")))) {
            for (String statement : List.of(
                    "CREATE TABLE outside (x int) WITH (location = %s)",
                    "CREATE OR REPLACE TABLE outside WITH (location = %s) AS SELECT 1 x",
                    "CREATE SCHEMA outside WITH (location = %s)",
                    "ALTER TABLE inside SET PROPERTIES data_location = %s")) {
                sql.assertFails(statement.formatted(literal(place)), "PERMISSION_DENIED", "outside the server's data folder");
            }
        }
        sql.assertFails("CREATE SCHEMA \"../outside\"", "PERMISSION_DENIED", "out of the warehouse");
        sql.assertFails("ALTER SCHEMA default RENAME TO \"../outside\"", "PERMISSION_DENIED", "out of the warehouse");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void testBusyDataFolderAndPort(@TempDir Path data)
    {
        assertThatThrownBy(() -> LocalServer.start(new ServerSetup(server.cluster().catalogFile().getParent())))
                .hasMessageContaining("Another server is using");
        assertThatThrownBy(() -> LocalServer.start(new ServerSetup(data).port(server.cluster().uri().getPort())))
                .hasMessageContaining("is in use");
    }
}
