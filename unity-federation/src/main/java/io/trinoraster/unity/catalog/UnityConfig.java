package io.trinoraster.unity.catalog;

import com.google.common.base.CharMatcher;
import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.configuration.ConfigSecuritySensitive;
import io.airlift.units.DataSize;
import io.airlift.units.Duration;
import io.airlift.units.MinDataSize;
import io.airlift.units.MinDuration;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.NotNull;

import java.net.URI;
import java.util.Optional;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

public class UnityConfig
{
    public static final String OAUTH_SCOPE = "all-apis";

    private URI uri;
    private String catalog;
    private ServerType serverType = ServerType.DATABRICKS;
    private Optional<String> token = Optional.empty();
    private Optional<String> clientId = Optional.empty();
    private Optional<String> clientSecret = Optional.empty();
    private Optional<URI> tokenUri = Optional.empty();
    private Duration requestTimeout = new Duration(30, SECONDS);
    private Duration maxRetryTime = new Duration(2, MINUTES);
    private DataSize maxSplitSize = DataSize.of(128, MEGABYTE);

    @NotNull
    public URI getUri()
    {
        return uri;
    }

    @Config("unity.uri")
    @ConfigDescription("Address of the Databricks workspace or Unity Catalog server, without the API's path")
    public UnityConfig setUri(URI uri)
    {
        this.uri = uri;
        return this;
    }

    @NotNull
    public String getCatalog()
    {
        return catalog;
    }

    @Config("unity.catalog")
    @ConfigDescription("Name of the catalog in Unity Catalog")
    public UnityConfig setCatalog(String catalog)
    {
        this.catalog = catalog;
        return this;
    }

    public ServerType getServerType()
    {
        return serverType;
    }

    @Config("unity.server-type")
    @ConfigDescription("DATABRICKS or OPEN_SOURCE")
    public UnityConfig setServerType(ServerType serverType)
    {
        this.serverType = serverType;
        return this;
    }

    public Optional<String> getToken()
    {
        return token;
    }

    @Config("unity.token")
    @ConfigDescription("Personal access token")
    @ConfigSecuritySensitive
    public UnityConfig setToken(String token)
    {
        this.token = Optional.ofNullable(token).map(String::strip);
        return this;
    }

    public Optional<String> getClientId()
    {
        return clientId;
    }

    @Config("unity.oauth.client-id")
    @ConfigDescription("Client ID of the service principal, for OAuth machine-to-machine sign-in")
    public UnityConfig setClientId(String clientId)
    {
        this.clientId = Optional.ofNullable(clientId);
        return this;
    }

    public Optional<String> getClientSecret()
    {
        return clientSecret;
    }

    @Config("unity.oauth.client-secret")
    @ConfigDescription("OAuth secret of the service principal")
    @ConfigSecuritySensitive
    public UnityConfig setClientSecret(String clientSecret)
    {
        this.clientSecret = Optional.ofNullable(clientSecret);
        return this;
    }

    public Optional<URI> getTokenUri()
    {
        return tokenUri;
    }

    @Config("unity.oauth.token-uri")
    @ConfigDescription("OAuth token endpoint; by default /oidc/v1/token on the server")
    public UnityConfig setTokenUri(URI tokenUri)
    {
        this.tokenUri = Optional.ofNullable(tokenUri);
        return this;
    }

    @MinDuration("1ms")
    public Duration getRequestTimeout()
    {
        return requestTimeout;
    }

    @Config("unity.request-timeout")
    @ConfigDescription("Longest wait for one answer of Unity Catalog")
    public UnityConfig setRequestTimeout(Duration requestTimeout)
    {
        this.requestTimeout = requestTimeout;
        return this;
    }

    public Duration getMaxRetryTime()
    {
        return maxRetryTime;
    }

    @Config("unity.max-retry-time")
    @ConfigDescription("How long to repeat a request that the server answers with 429 or 503")
    public UnityConfig setMaxRetryTime(Duration maxRetryTime)
    {
        this.maxRetryTime = maxRetryTime;
        return this;
    }

    @MinDataSize("1kB")
    public DataSize getMaxSplitSize()
    {
        return maxSplitSize;
    }

    @Config("unity.delta.max-split-size")
    @ConfigDescription("Largest part of a Delta data file that one split reads")
    public UnityConfig setMaxSplitSize(DataSize maxSplitSize)
    {
        this.maxSplitSize = maxSplitSize;
        return this;
    }

    @AssertTrue(message = "unity.uri must be an http or https address without user name, password or query")
    public boolean isUriValid()
    {
        return uri == null || (uri.toString().matches("https?://[^@?#]+") && uri.getHost() != null);
    }

    @AssertTrue(message = "set either unity.token, or both unity.oauth.client-id and unity.oauth.client-secret")
    public boolean isSignInValid()
    {
        return clientId.isPresent() == clientSecret.isPresent() && !(token.isPresent() && clientId.isPresent());
    }

    // An HTTP client that rejects a header quotes it in its error
    @AssertTrue(message = "unity.token must be printable ASCII without spaces")
    public boolean isTokenValid()
    {
        return token.map(value -> value.matches("\\p{Graph}+")).orElse(true);
    }

    public URI endpoint(String path)
    {
        return URI.create(CharMatcher.is('/').trimTrailingFrom(uri.toString()) + path);
    }

    public URI tokenEndpoint()
    {
        return tokenUri.orElseGet(() -> endpoint("/oidc/v1/token"));
    }
}
