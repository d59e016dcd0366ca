package io.trinoraster.map;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

import static java.nio.charset.StandardCharsets.UTF_8;

record Response(int status, String contentType, byte[] body, Map<String, String> headers)
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final Map<String, String> SAFETY_HEADERS = Map.of(
            "Content-Security-Policy", "default-src 'self'; img-src * blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
            "X-Content-Type-Options", "nosniff",
            // The token is in the path, which a base map's server must not learn
            "Referrer-Policy", "strict-origin",
            "Cache-Control", "no-store");

    static Response of(String contentType, byte[] body)
    {
        return new Response(200, contentType, body, Map.of());
    }

    static Response json(Object value)
            throws IOException
    {
        return of("application/json", JSON.writeValueAsBytes(value));
    }

    static Response error(int status, String message)
    {
        return new Response(status, "text/plain; charset=utf-8", message.getBytes(UTF_8), Map.of());
    }

    static Response notFound()
    {
        return error(404, "Nothing is at this address. A layer's address lasts until the map is stopped");
    }

    Response with(String header, String value)
    {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Response(status, contentType, body, more);
    }

    void send(HttpExchange exchange)
            throws IOException
    {
        SAFETY_HEADERS.forEach(exchange.getResponseHeaders()::set);
        headers.forEach(exchange.getResponseHeaders()::set);
        exchange.getResponseHeaders().set("Content-Type", contentType);
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }
}
