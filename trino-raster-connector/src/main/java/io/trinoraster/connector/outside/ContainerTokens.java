package io.trinoraster.connector.outside;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Splitter;
import io.trinoraster.core.model.Cancellation;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

import static java.util.Objects.requireNonNull;

/**
 * Planetary Computer's tokens: one for each container of an Azure storage account, from a service, and renewed before it expires.
 */
final class ContainerTokens
        implements TokenSource
{
    private static final JsonMapper JSON = new JsonMapper();
    private static final Duration RENEWAL_MARGIN = Duration.ofMinutes(2);
    private static final int MAX_ANSWER_BYTES = 64 << 10;

    private final FileLocation service;
    private final Optional<String> key;
    private final HttpSender sender;
    private final Map<String, Lease> leases = new ConcurrentHashMap<>();
    // The service limits how often it may be asked, so threads wait for one answer
    private final Lock renewal = new ReentrantLock();

    private record Lease(Token token, Instant expiry) {}

    ContainerTokens(FileLocation service, Optional<String> key, HttpSender sender)
    {
        this.service = requireNonNull(service, "service is null");
        this.key = requireNonNull(key, "key is null");
        this.sender = requireNonNull(sender, "sender is null");
    }

    @Override
    public Token token(FileLocation location)
            throws IOException
    {
        String container = container(location);
        Optional<Token> fresh = freshToken(container);
        if (fresh.isPresent()) {
            return fresh.orElseThrow();
        }
        Cancellation.lock(renewal);
        try {
            fresh = freshToken(container);
            if (fresh.isPresent()) {
                return fresh.orElseThrow();
            }
            Lease lease = request(service.child(container));
            leases.put(container, lease);
            return lease.token();
        }
        finally {
            renewal.unlock();
        }
    }

    private Optional<Token> freshToken(String container)
    {
        return Optional.ofNullable(leases.get(container)).filter(lease -> Instant.now().plus(RENEWAL_MARGIN).isBefore(lease.expiry())).map(Lease::token);
    }

    private static String container(FileLocation location)
    {
        return Splitter.on('.').split(location.authority()).iterator().next() + "/" + Splitter.on('/').split(location.path()).iterator().next();
    }

    private Lease request(FileLocation address)
            throws IOException
    {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(address.toString()));
        key.ifPresent(value -> request.header("Ocp-Apim-Subscription-Key", value));
        HttpResponse<byte[]> response = sender.send(request, HttpSender.successUpTo(MAX_ANSWER_BYTES), 0);
        if (response.statusCode() != 200) {
            throw new IOException("the token service %s answered with status %s".formatted(address, response.statusCode()));
        }
        try {
            JsonNode answer = JSON.readTree(response.body());
            String token = answer.path("token").asText();
            if (token.matches(Token.QUERY_FORM)) {
                return new Lease(Token.ofQuery(token), OffsetDateTime.parse(answer.path("msft:expiry").asText()).toInstant());
            }
        }
        catch (IOException | DateTimeParseException _) {
            // Their messages quote the answer
        }
        throw new IOException("the token service %s did not answer with a token and its msft:expiry".formatted(address));
    }

    @Override
    public boolean renew(FileLocation location, Token refused)
    {
        leases.values().removeIf(lease -> lease.token().equals(refused));
        return true;
    }

    // A saved item often has addresses that were signed when it was saved
    @Override
    public String removeFrom(String query)
    {
        return query.startsWith("sig=") || query.contains("&sig=") ? "" : query;
    }
}
