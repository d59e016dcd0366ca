package io.trinoraster.testing.server;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.ServerSetup;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;

final class TestServerWarmUp
{
    @Test
    void testReadyOnceWarmAndNothingShows()
    {
        try (TestServer server = TestServer.start(ServerSetup::withWarmUp);
                Sql sql = server.connect("test", "raster", "default")) {
            assertThat(server.cluster().node(0).log()).contains("Warmed up the server");
            assertThat(sql.column("SHOW CATALOGS")).containsExactly("raster", "system");
            assertThat(sql.column("SELECT DISTINCT table_cat FROM system.jdbc.tables")).containsExactlyInAnyOrder("raster", "system");
            assertThat(sql.column("SHOW TABLES")).isEmpty();
            assertThat(server.cluster().warehouse()).doesNotExist();
            sql.assertFails("SELECT name FROM local_server_warm_up.default.images", "PERMISSION_DENIED", "Cannot access catalog");
        }
    }
}
