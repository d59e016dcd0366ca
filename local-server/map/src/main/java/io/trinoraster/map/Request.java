package io.trinoraster.map;

import com.sun.net.httpserver.HttpExchange;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * One HTTP request.
 */
record Request(HttpExchange exchange)
{
    private static final int LONGEST_BODY = 1 << 20;

    String method()
    {
        return exchange.getRequestMethod();
    }

    List<String> path()
    {
        return Stream.of(exchange.getRequestURI().getRawPath().split("/", -1)).skip(1).toList();
    }

    Optional<String> header(String name)
    {
        return Optional.ofNullable(exchange.getRequestHeaders().getFirst(name));
    }

    Map<String, String> parameters()
    {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : Objects.toString(exchange.getRequestURI().getRawQuery(), "").split("&")) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                parameters.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
            }
        }
        return parameters;
    }

    String parameter(String name)
    {
        return Optional.ofNullable(parameters().get(name)).orElseThrow(() -> new IllegalArgumentException("The address lacks the parameter " + name));
    }

    String body()
            throws IOException
    {
        byte[] body = exchange.getRequestBody().readNBytes(LONGEST_BODY + 1);
        if (body.length > LONGEST_BODY) {
            throw new IllegalArgumentException("A statement may be at most 1 MB long");
        }
        return new String(body, UTF_8);
    }
}
