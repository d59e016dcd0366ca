package io.trinoraster.unity.catalog;

import com.fasterxml.jackson.databind.JsonNode;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * A server's answer. The body may hold secrets, so only {@link #reason} is fit for a message.
 */
record CatalogResponse(int status, JsonNode body)
{
    boolean succeeded()
    {
        return status / 100 == 2;
    }

    String errorCode()
    {
        return body.path("error_code").asText();
    }

    String reason(Optional<String> secret)
    {
        String message = Stream.of("/message", "/error/message", "/error_description", "/error")
                .map(pointer -> body.at(pointer).asText())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .map(text -> ": " + text)
                .orElse("");
        return "HTTP " + status + secret.map(text -> message.replace(text, "[redacted]")).orElse(message);
    }

    @Override
    public String toString()
    {
        return "HTTP " + status;
    }
}
