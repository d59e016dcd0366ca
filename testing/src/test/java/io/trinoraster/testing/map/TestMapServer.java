package io.trinoraster.testing.map;

import com.fasterxml.jackson.databind.JsonNode;
import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.map.MapSettings;
import io.trinoraster.testing.MapClient;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

@TestInstance(PER_CLASS)
final class TestMapServer
{
    static final String ENDLESS = "SELECT sum(sin(a + b + c)) FROM UNNEST(sequence(1, 10000)) x (a), UNNEST(sequence(a, a + 9999)) y (b), UNNEST(sequence(b, b + 9999)) z (c)";

    private static final String RASTER = "RS_XYZCell(3, 4, 2)";

    private final Sql sql = TestServer.shared().newSchema();
    private final MapClient map = new MapClient(sql, MapSettings.DEFAULT);

    @AfterAll
    void close()
    {
        map.close();
        sql.close();
    }

    @Test
    void testOnlyThePageRunsSql()
            throws IOException
    {
        String create = "CREATE TABLE guarded (x integer)";
        MapClient.Shown layer = map.show("SELECT " + RASTER);
        assertThat(map.send(map.post("/run", create)).statusCode()).isEqualTo(403);
        assertThat(map.send(map.post("/%s/run".formatted(layer.key()), create)).statusCode()).isEqualTo(403);
        assertThat(map.send(map.post("run", create).header("Origin", "http://127.0.0.1:1")).statusCode()).isEqualTo(403);
        assertThat(map.send(map.post("run", create).header("Origin", "null")).statusCode()).isEqualTo(403);
        assertThat(map.send(map.get("run")).statusCode()).isEqualTo(404);
        assertThat(sql.column("SHOW TABLES")).doesNotContain("guarded");

        assertThat(statusLine("localhost", map.uri().getPath())).contains("200");
        assertThat(statusLine("localhost.invalid", map.uri().getPath())).contains("403");
        assertThat(statusLine("localhost.invalid", layer.tile(3, 4, 2))).contains("403");
        assertThat(map.send(map.get("/tiles/0123/3/4/2.png")).statusCode()).isEqualTo(404);
        assertThat(map.send(map.get(layer.tile(3, 4, 2)).header("Origin", "http://127.0.0.1:1")).statusCode()).isEqualTo(200);
    }

    @Test
    void testNamesAndStylesStayText()
    {
        sql.execute("CREATE TABLE \"it's \"\"odd\"\"\" AS SELECT %s \"a\"\"b\", DATE '2024-01-01' \"--\"".formatted(RASTER));
        JsonNode table = map.json(map.get("tables?catalog=raster")).valueStream().filter(entry -> entry.path("name").asText().equals("it's \"odd\"")).findFirst().orElseThrow();
        MapClient.Shown layer = map.show(table.path("sql").asText());
        assertThat(layer.description().path("column").asText()).isEqualTo("a\"b");

        assertThat(error(map.get(layer.tile(3, 4, 2) + "?time=" + URLEncoder.encode("2024-01-01' OR 'a'='a", UTF_8)))).contains("is not a valid DATE literal");
        assertThat(error(map.get(layer.tile(3, 4, 2) + "?colors=" + URLEncoder.encode("gr' || 'ay", UTF_8)))).contains("Unknown colour map 'gr' || 'ay'");
        assertThat(map.send(map.get(layer.tile(3, 4, 2) + "?bands=(1)")).statusCode()).isEqualTo(400);
        assertThat(error(map.get(layer.tile(3, 8, 2)))).isEqualTo("There is no tile 3/8/2");
    }

    @Test
    void testWritesRunOnce()
    {
        map.run("CREATE TABLE written (rast raster);");
        JsonNode inserted = map.run("INSERT INTO written SELECT " + RASTER);
        assertThat(inserted.path("updateCount").asLong()).isEqualTo(1);
        assertThat(inserted.path("layers")).isEmpty();
        assertThat(sql.number("SELECT count(*) FROM written")).isEqualTo(1);

        Path folder = TestServer.shared().newFolder();
        JsonNode files = map.run(
                """
                SELECT *, %s rast
                FROM TABLE(system.write_files(input => TABLE(SELECT CAST(uuid() AS varchar) path, X'00' content FROM UNNEST(sequence(1, 250))), location => %s))
                """.formatted(RASTER, Sql.literal(LocalServer.location(folder))));
        assertThat(files.path("layers")).isEmpty();
        assertThat(folder.toFile().list()).hasSize(250);
    }

    @Test
    void testWritesInViewsRunOnce()
    {
        Path folder = TestServer.shared().newFolder();
        String location = LocalServer.location(folder);
        sql.execute(
                """
                CREATE VIEW files AS SELECT *, %s rast
                FROM TABLE(system.write_files(input => TABLE(SELECT CAST(uuid() AS varchar) path, X'00' content), location => '%s'))
                """.formatted(RASTER, location));
        sql.execute("CREATE VIEW cog AS SELECT RS_FromPath(system.write_cog(%s, '%s/once.tif').path) rast".formatted(RASTER, location));
        assertThat(map.run("SELECT * FROM files").path("layers")).isEmpty();
        assertThat(map.run("SELECT * FROM cog").path("layers")).isEmpty();
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(map.run("SELECT %s -- not write_cog(rast)".formatted(RASTER)).path("layers")).hasSize(1);
    }

    @Test
    void testErrors()
    {
        assertThat(error(map.post("run", "SELECT 1,\n  nothing"))).isEqualTo("line 2:3: Column 'nothing' cannot be resolved");
        assertThat(error(map.post("run", "-- elsewhere\nUSE system.runtime"))).contains("--url");
    }

    @Test
    void testCancelReachesTrino()
    {
        String query = ENDLESS + " -- " + sql.schema();
        CompletableFuture<HttpResponse<byte[]>> running = map.start(map.post("run", query).header("Map-Job", "endless"));
        String state = "SELECT state FROM system.runtime.queries WHERE query = " + Sql.literal(query);
        TestServer.shared().cluster().node(0).await(() -> running.isDone() || !sql.column(state).isEmpty());
        map.json(map.post("cancel", "").header("Map-Job", "endless"));
        assertThat(new String(running.join().body(), UTF_8)).isEqualTo("Cancelled");
        TestServer.shared().cluster().node(0).await(() -> sql.column(state).contains("FAILED"));

        MapClient.Shown layer = map.show("SELECT " + RASTER);
        map.json(map.post("cancel", "").header("Map-Job", "early"));
        assertThat(error(map.get(layer.tile(3, 4, 2)).header("Map-Job", "early"))).isEqualTo("Cancelled");
    }

    private String error(HttpRequest.Builder request)
    {
        HttpResponse<byte[]> response = map.send(request);
        assertThat(response.statusCode()).isBetween(400, 499);
        return new String(response.body(), UTF_8);
    }

    // Java's HTTP client does not let one set Host
    private String statusLine(String host, String path)
            throws IOException
    {
        try (Socket socket = new Socket(map.uri().getHost(), map.uri().getPort())) {
            socket.getOutputStream().write("GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n".formatted(path, host).getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8).lines().findFirst().orElseThrow();
        }
    }
}
