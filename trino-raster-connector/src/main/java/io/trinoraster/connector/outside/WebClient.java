package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.model.RasterException;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.util.Optional;
import java.util.Set;

import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static java.util.Objects.requireNonNull;

/**
 * Follows a request through its redirects. Each step must be in the allowed locations, and carries the token of its own archive alone.
 */
final class WebClient
{
    static final int MAX_REDIRECTS = 5;
    static final Set<Integer> REFUSED = ImmutableSet.of(401, 403);

    private static final int SEE_OTHER = 303;
    private static final Set<Integer> REDIRECTS = ImmutableSet.of(301, 302, SEE_OTHER, 307, 308);
    private static final TokenSource NO_TOKENS = new TokenSource.Fixed(Token.NONE);

    private final AllowList readable;
    private final ByPrefix<TokenSource> tokens;
    private final HttpSender sender;

    /**
     * @param token what was sent to the address that answered
     */
    record Answer(Address address, Token token, HttpResponse<byte[]> response)
    {
        int status()
        {
            return response.statusCode();
        }

        HttpHeaders headers()
        {
            return response.headers();
        }

        byte[] body()
        {
            return response.body();
        }

        String describeStatus()
        {
            String advice = REFUSED.contains(status()) ? ", so it may need a token, or a new one (raster.archive settings)" : "";
            return "the server answered with status " + status() + advice;
        }
    }

    WebClient(AllowList readable, ByPrefix<TokenSource> tokens, HttpSender sender)
    {
        this.readable = requireNonNull(readable, "readable is null");
        this.tokens = requireNonNull(tokens, "tokens is null");
        this.sender = requireNonNull(sender, "sender is null");
    }

    Address withoutToken(Address address)
    {
        return address.query().isEmpty() ? address : address.withQuery(tokenSource(address).removeFrom(address.query()));
    }

    private TokenSource tokenSource(Address address)
    {
        return tokens.find(address.location()).orElse(NO_TOKENS);
    }

    Answer send(DocumentRequest first, BodyHandler<byte[]> body, long expectedBytes)
            throws IOException
    {
        DocumentRequest request = first;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            Answer answer = sendWithToken(request, body, expectedBytes);
            if (REFUSED.contains(answer.status()) && tokenSource(request.address()).renew(request.address().location(), answer.token())) {
                answer = sendWithToken(request, body, expectedBytes);
            }
            if (!REDIRECTS.contains(answer.status())) {
                return answer;
            }
            request = new DocumentRequest(redirect(first.address(), answer), request.headers(), answer.status() == SEE_OTHER ? Optional.empty() : request.postedJson());
        }
        throw new IOException("more than %s redirects".formatted(MAX_REDIRECTS));
    }

    private Answer sendWithToken(DocumentRequest request, BodyHandler<byte[]> body, long expectedBytes)
            throws IOException
    {
        Address address = withoutToken(request.address());
        Token token = tokenSource(address).token(address.location());
        String query = token.addTo(address.query());
        HttpRequest.Builder builder;
        try {
            builder = HttpRequest.newBuilder(URI.create(address + (query.isEmpty() ? "" : "?" + query)));
            request.headers().forEach(builder::setHeader);
        }
        catch (IllegalArgumentException _) {
            // Its message would quote the query
            throw new IOException("the address, or a header that its link asks for, is not valid in HTTP");
        }
        token.authorization().ifPresent(value -> builder.setHeader("Authorization", value));
        request.postedJson().ifPresent(json -> builder.setHeader("Content-Type", "application/json").POST(BodyPublishers.ofString(json)));
        return new Answer(address, token, sender.send(builder, body, expectedBytes));
    }

    private Address redirect(Address origin, Answer answer)
            throws IOException
    {
        String header = answer.headers().firstValue("Location").orElseThrow(() -> new IOException("the server redirects to nowhere"));
        Address target;
        try {
            // Many servers carry the query over, with the token in it
            target = answer.address().resolve(answer.token().redact(header));
        }
        catch (RasterException _) {
            throw new IOException("the server redirects to a malformed address");
        }
        if (!target.isWeb() || !readable.allows(target.location())) {
            throw new RasterException(DENIED, "%s redirects to %s, which is not a web location in raster.external-locations".formatted(origin, target));
        }
        return target.withQuery(answer.token().removeFrom(target.query()));
    }
}
