package io.trinoraster.unity.catalog;

import io.trino.spi.TrinoException;
import io.trinoraster.unity.catalog.Renewing.Lease;

import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Optional;

import static io.trinoraster.unity.catalog.UnityErrorCode.UNITY_SIGN_IN_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/**
 * The bearer token: configured, or obtained by OAuth machine-to-machine. A server without authorization needs none.
 */
final class SignIn
{
    private final UnityConfig config;
    private final RetryingHttp http;
    private final Renewing<Optional<String>> token;

    SignIn(UnityConfig config, RetryingHttp http)
    {
        this.config = requireNonNull(config, "config is null");
        this.http = requireNonNull(http, "http is null");
        token = new Renewing<>(this::fetch, InstantSource.system());
    }

    Optional<String> token()
    {
        return token.get();
    }

    void expire()
    {
        token.expire();
    }

    private Lease<Optional<String>> fetch()
    {
        if (config.getClientId().isEmpty()) {
            return new Lease<>(config.getToken(), Optional.empty());
        }
        String client = config.getClientId().orElseThrow();
        String basic = UnityClient.encode(client) + ":" + UnityClient.encode(config.getClientSecret().orElseThrow());
        Instant asked = Instant.now();
        CatalogResponse answer = http.send(HttpRequest.newBuilder(config.tokenEndpoint())
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(basic.getBytes(UTF_8)))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString("grant_type=client_credentials&scope=" + UnityConfig.OAUTH_SCOPE)));
        String accessToken = answer.body().path("access_token").asText();
        if (!answer.succeeded() || !accessToken.matches("\\p{Graph}+")) {
            throw new TrinoException(UNITY_SIGN_IN_FAILED, "%s gave no token to OAuth client %s (%s)".formatted(config.tokenEndpoint(), client, answer.reason(config.getClientSecret())));
        }
        return new Lease<>(Optional.of(accessToken), Optional.ofNullable(answer.body().get("expires_in")).map(seconds -> asked.plusSeconds(seconds.asLong())));
    }
}
