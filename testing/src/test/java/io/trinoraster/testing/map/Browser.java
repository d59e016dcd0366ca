package io.trinoraster.testing.map;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.server.ChildProcess;
import io.trinoraster.local.server.Scratch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Headless Chromium, driven by WebDriver. It can reach nothing but loopback.
 */
final class Browser
        implements AutoCloseable
{
    static final String ENTER = "\uE007";
    static final String RIGHT = "\uE014";
    static final String CONTROL = "\uE009";

    private static final JsonMapper JSON = new JsonMapper();
    private static final int PATIENCE_MILLISECONDS = 120_000;

    private final Scratch scratch = Scratch.create();
    private final HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).build();
    private final ChildProcess driver;
    private final String session;

    Browser(Path chromium, Path chromedriver)
    {
        int port = ChildProcess.freePort();
        driver = ChildProcess.start(scratch.folder("driver"), ImmutableMap.of(), ImmutableList.of(chromedriver.toString(), "--port=" + port));
        driver.await(() -> ChildProcess.isListening(port));
        List<String> arguments = new ArrayList<>(List.of(
                "--headless",
                "--window-size=1280,900",
                "--user-data-dir=" + scratch.folder("profile"),
                // Over a pipe, the browser ends when the driver does
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-default-apps",
                "--disable-sync",
                "--no-first-run",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
        if (System.getProperty("user.name").equals("root")) {
            arguments.add("--no-sandbox");
        }
        Map<String, Object> capabilities = ImmutableMap.of(
                "goog:chromeOptions", ImmutableMap.of("binary", chromium.toString(), "args", arguments),
                "goog:loggingPrefs", ImmutableMap.of("browser", "SEVERE"),
                "timeouts", ImmutableMap.of("implicit", PATIENCE_MILLISECONDS, "script", PATIENCE_MILLISECONDS));
        String sessions = "http://127.0.0.1:%s/session".formatted(port);
        session = sessions + "/" + send("POST", sessions, ImmutableMap.of("capabilities", ImmutableMap.of("alwaysMatch", capabilities))).path("sessionId").asText();
    }

    void open(URI page)
    {
        post("/url", ImmutableMap.of("url", page.toString()));
    }

    /**
     * Like all that takes a CSS selector, this waits for the element.
     */
    void click(String selector)
    {
        post(find(selector) + "/click", ImmutableMap.of());
    }

    void press(String selector, String keys)
    {
        post(find(selector) + "/value", ImmutableMap.of("text", keys));
    }

    void replaceText(String selector, String keys)
    {
        post(find(selector) + "/clear", ImmutableMap.of());
        press(selector, keys);
    }

    String text(String selector)
    {
        find(selector);
        return evaluate("document.querySelector(arguments[0]).innerText", selector).asText();
    }

    JsonNode evaluate(String expression, Object... arguments)
    {
        return post("/execute/sync", ImmutableMap.of("script", "return " + expression, "args", arguments));
    }

    void await(String condition)
    {
        String script = "const check = () => (%s) ? arguments[0]() : setTimeout(check, 20); check();".formatted(condition);
        post("/execute/async", ImmutableMap.of("script", script, "args", ImmutableList.of()));
    }

    /**
     * Uncaught exceptions, and whatever the page's policy has blocked.
     */
    List<String> scriptErrors()
    {
        return post("/se/log", ImmutableMap.of("type", "browser")).valueStream()
                .filter(entry -> !entry.path("source").asText().equals("network"))
                .map(entry -> entry.path("message").asText())
                .toList();
    }

    private String find(String selector)
    {
        return "/element/" + post("/element", ImmutableMap.of("using", "css selector", "value", selector)).elements().next().asText();
    }

    private JsonNode post(String command, Object parameters)
    {
        return send("POST", session + command, parameters);
    }

    private JsonNode send(String method, String address, Object parameters)
    {
        try {
            HttpRequest request = HttpRequest.newBuilder(URI.create(address)).method(method, HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(parameters))).build();
            HttpResponse<String> response = client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
            JsonNode value = JSON.readTree(response.body()).path("value");
            assertThat(response.statusCode()).as("%s: %s", parameters, value.path("message")).isEqualTo(200);
            return value;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close()
    {
        try (scratch; driver; client) {
            send("DELETE", session, ImmutableMap.of());
        }
    }
}
