package io.trinoraster.connector.outside;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.airlift.units.DataSize;
import io.airlift.units.Duration;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.model.RasterException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestWebStorage
{
    private static SSLContext usualContext;

    private final ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor();
    private final List<String> requested = new CopyOnWriteArrayList<>();
    private final AtomicInteger faults = new AtomicInteger();
    private volatile String content = "0123456789";
    private HttpsServer server;
    private String root;
    private OutsideFiles files;

    @BeforeAll
    static void trustOwnCertificate(@TempDir Path folder)
            throws IOException, InterruptedException, GeneralSecurityException
    {
        String password = "password";
        Path file = folder.resolve("server.p12");
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString(), "-storepass", password));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, password.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        usualContext = SSLContext.getDefault();
        SSLContext.setDefault(context);
    }

    @AfterAll
    static void restoreTrust()
    {
        SSLContext.setDefault(usualContext);
    }

    @BeforeEach
    void start()
            throws IOException, GeneralSecurityException
    {
        server = HttpsServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(SSLContext.getDefault()));
        server.setExecutor(executor);
        server.createContext("/", this::serve);
        server.start();
        root = "https://127.0.0.1:" + server.getAddress().getPort();
        setTimeout(new Duration(5, MINUTES));
    }

    private void setTimeout(Duration timeout)
    {
        files = new OutsideFiles(new RasterNodeConfig().setExternalLocations(ImmutableList.of(root + "/open")).setHttpTimeout(timeout).setReadAhead(DataSize.ofBytes(1)), ImmutableMap.of(), ImmutableSet.of());
    }

    @AfterEach
    void stop()
    {
        server.stop(0);
        executor.shutdownNow();
    }

    // The last name of the path says how to answer
    private void serve(HttpExchange exchange)
            throws IOException
    {
        requested.add(exchange.getRequestURI().toString());
        String name = Path.of(exchange.getRequestURI().getPath()).getFileName().toString();
        String behaviour = faults.getAndDecrement() > 0 || !name.startsWith("flaky-") ? name.replace("flaky-", "") : "file";
        if (behaviour.matches("hops[1-9]|away")) {
            exchange.getResponseHeaders().set("Location", name.equals("away") ? "/opened/file?signature=secret" : "hops" + (name.charAt(4) - '1') + "?signature=secret");
            exchange.sendResponseHeaders(302, -1);
        }
        else if (behaviour.matches("\\d+")) {
            exchange.sendResponseHeaders(Integer.parseInt(behaviour), -1);
        }
        else {
            List<String> range = Splitter.onPattern("[=-]").splitToList(exchange.getRequestHeaders().getFirst("Range"));
            byte[] body = content.substring(Integer.parseInt(range.get(1)), Integer.parseInt(range.get(2)) + 1).getBytes(UTF_8);
            exchange.getResponseHeaders().set("ETag", '"' + content + '"');
            exchange.getResponseHeaders().set("Content-Range", "bytes %s-%s/%s".formatted(range.get(1), range.get(2), content.length()));
            exchange.sendResponseHeaders(206, body.length);
            exchange.getResponseBody().write(body, 0, behaviour.matches("short|stall") ? body.length / 2 : body.length);
            exchange.getResponseBody().flush();
            if (behaviour.equals("stall")) {
                return;
            }
        }
        exchange.close();
    }

    private String read(OutsideFile file)
    {
        byte[] bytes = new byte[4];
        file.read(3, bytes, 0, bytes.length);
        return new String(bytes, UTF_8);
    }

    private OutsideFile open(String name)
    {
        return files.open(root + "/open/" + name);
    }

    @Test
    void testRangesAndVersions()
    {
        OutsideFile file = open("file");
        assertThat(file.length()).isEqualTo(10);
        assertThat(read(file)).isEqualTo("3456");
        assertThat(open("file").version()).isEqualTo(file.version());
        assertThat(files.readWhole(files.list(file.name(), new FileSelection("*", FileSelection.Depth.FOLDER)).next())).asString(UTF_8).isEqualTo(content);

        content = "abcdefghij";
        assertThat(open("file").version()).isNotEqualTo(file.version());
        assertThatThrownBy(() -> read(file)).hasMessageContaining("changed");
    }

    @Test
    void testRedirectsStayInTheAllowedLocations()
    {
        assertThat(read(open("hops" + WebClient.MAX_REDIRECTS))).isEqualTo("3456");
        assertThat(requested).contains("/open/hops0?signature=secret");
        assertThatThrownBy(() -> open("hops" + (WebClient.MAX_REDIRECTS + 1))).hasMessageContaining("more than 5 redirects");
        assertThatThrownBy(() -> open("away")).hasMessageContaining("raster.external-locations").hasMessageNotContaining("secret");
        assertThatThrownBy(() -> open("../opened/file")).hasMessageContaining("raster.external-locations");
        assertThat(requested).allMatch(target -> target.startsWith("/open/"));
    }

    @Test
    void testPassingFaultsAreRetried()
    {
        assertRetried("503", HttpSender.ATTEMPTS - 1);
        assertRetried("short", 1);
        setTimeout(new Duration(5, SECONDS));
        assertRetried("stall", 1);
    }

    private void assertRetried(String fault, int count)
    {
        faults.set(0);
        OutsideFile file = open("flaky-" + fault);
        faults.set(count);
        assertThat(read(file)).isEqualTo("3456");
    }

    @Test
    void testRefusedSidecarIsMissing()
    {
        for (String name : List.of("open/404", "open/403", "open/401", "open/away", "closed/file")) {
            assertThat(files.findSidecar(root + "/" + name)).as(name).isEmpty();
        }
        assertThat(files.findSidecar(root + "/open/file")).isPresent();
        assertThatThrownBy(() -> files.findSidecar(root + "/open/503")).hasMessageContaining("status 503");
    }

    @Test
    void testLastingFaultsNameTheFile()
    {
        assertThat(files.find(root + "/open/404")).isEmpty();
        ImmutableMap.of("503", "status 503", "403", "status 403").forEach((name, message) -> assertThatThrownBy(() -> open(name))
                .isInstanceOfSatisfying(RasterException.class, failure -> assertThat(failure.kind()).isEqualTo(READ_FAILED))
                .hasMessageContainingAll("/open/" + name, message));
    }
}
