package io.trinoraster.unity.storage;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.Context;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.trino.filesystem.TrinoFileSystemFactory;
import io.trino.filesystem.azure.AzureFileSystemFactory;
import io.trino.spi.security.ConnectorIdentity;
import io.trinoraster.connector.internals.PrivateFields;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.filesystem.azure.AzureFileSystemConstants.EXTRA_CREDENTIALS_AZURE_SAS_TOKEN_PREFIX;

/**
 * Makes Trino's Azure file system work with the shared access signatures that Unity Catalog vends.
 */
public final class AzureSignatures
{
    private AzureSignatures() {}

    /**
     * The Iceberg endpoint names a signature after the account's host, and Trino looks it up by the account alone.
     */
    public static TrinoFileSystemFactory byAccount(TrinoFileSystemFactory fileSystems)
    {
        return identity -> fileSystems.create(ConnectorIdentity.forUser(identity.getUser())
                .withGroups(identity.getGroups())
                .withPrincipal(identity.getPrincipal())
                .withEnabledSystemRoles(identity.getEnabledSystemRoles())
                .withConnectorRole(identity.getConnectorRole())
                .withExtraCredentials(identity.getExtraCredentials().entrySet().stream()
                        .collect(toImmutableMap(entry -> withoutHost(entry.getKey()), Map.Entry::getValue, (first, _) -> first)))
                .build());
    }

    private static String withoutHost(String key)
    {
        int dot = key.startsWith(EXTRA_CREDENTIALS_AZURE_SAS_TOKEN_PREFIX) ? key.indexOf('.', EXTRA_CREDENTIALS_AZURE_SAS_TOKEN_PREFIX.length()) : -1;
        return dot < 0 ? key : key.substring(0, dot);
    }

    /**
     * Before it lists, Trino asks for a folder's access control list to learn whether the account has a hierarchical namespace, which a vended signature does not allow.
     * Only such an account has signatures for a directory, so for those the request is not sent. Trino takes "not found" for a yes.
     */
    public static void allowListing(AzureFileSystemFactory fileSystems)
    {
        PrivateFields.wrapHttpClient(fileSystems, SkippingAccessControl::new);
    }

    private record SkippingAccessControl(HttpClient delegate)
            implements HttpClient
    {
        @Override
        public Mono<HttpResponse> send(HttpRequest request)
        {
            return send(request, Context.NONE);
        }

        @Override
        public Mono<HttpResponse> send(HttpRequest request, Context context)
        {
            return isSkipped(request) ? Mono.just(new NotFound(request)) : delegate.send(request, context);
        }

        @Override
        public HttpResponse sendSync(HttpRequest request, Context context)
        {
            return isSkipped(request) ? new NotFound(request) : delegate.sendSync(request, context);
        }

        private static boolean isSkipped(HttpRequest request)
        {
            List<String> parameters = Splitter.on('&').splitToList(Strings.nullToEmpty(request.getUrl().getQuery()));
            return parameters.contains("action=getAccessControl") && parameters.contains("sr=d");
        }
    }

    private static final class NotFound
            extends HttpResponse
    {
        private final HttpHeaders headers = new HttpHeaders();

        NotFound(HttpRequest request)
        {
            super(request);
        }

        @Override
        public int getStatusCode()
        {
            return 404;
        }

        @Override
        @SuppressWarnings("deprecation")
        public String getHeaderValue(String name)
        {
            return null;
        }

        @Override
        public HttpHeaders getHeaders()
        {
            return headers;
        }

        @Override
        public Flux<ByteBuffer> getBody()
        {
            return Flux.empty();
        }

        @Override
        public Mono<byte[]> getBodyAsByteArray()
        {
            return Mono.empty();
        }

        @Override
        public Mono<String> getBodyAsString()
        {
            return Mono.empty();
        }

        @Override
        public Mono<String> getBodyAsString(Charset charset)
        {
            return Mono.empty();
        }
    }
}
