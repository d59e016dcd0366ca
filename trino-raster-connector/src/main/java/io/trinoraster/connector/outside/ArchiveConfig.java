package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableList;
import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.configuration.ConfigSecuritySensitive;
import jakarta.validation.constraints.NotEmpty;

import java.util.List;
import java.util.Optional;

/**
 * The settings under {@code raster.archive.NAME}, besides those of S3.
 */
public class ArchiveConfig
{
    private List<String> locations = ImmutableList.of();
    private String bearerToken;
    private String queryToken;
    private String tokenService;
    private String tokenServiceKey;

    @NotEmpty
    public List<String> getLocations()
    {
        return locations;
    }

    @Config("locations")
    @ConfigDescription("URI prefixes under which every SQL user may read files, with this archive's settings")
    public ArchiveConfig setLocations(List<String> locations)
    {
        this.locations = ImmutableList.copyOf(locations);
        return this;
    }

    public Optional<String> getBearerToken()
    {
        return Optional.ofNullable(bearerToken);
    }

    @Config("bearer-token")
    @ConfigDescription("Token for the Authorization header of web requests")
    @ConfigSecuritySensitive
    public ArchiveConfig setBearerToken(String bearerToken)
    {
        this.bearerToken = bearerToken;
        return this;
    }

    public Optional<String> getQueryToken()
    {
        return Optional.ofNullable(queryToken);
    }

    @Config("query-token")
    @ConfigDescription("Parameters to add to the query of web requests")
    @ConfigSecuritySensitive
    public ArchiveConfig setQueryToken(String queryToken)
    {
        this.queryToken = queryToken;
        return this;
    }

    public Optional<String> getTokenService()
    {
        return Optional.ofNullable(tokenService);
    }

    @Config("token-service")
    @ConfigDescription("Address of a service that gives tokens as Planetary Computer's does")
    public ArchiveConfig setTokenService(String tokenService)
    {
        this.tokenService = tokenService;
        return this;
    }

    public Optional<String> getTokenServiceKey()
    {
        return Optional.ofNullable(tokenServiceKey);
    }

    @Config("token-service-key")
    @ConfigDescription("Subscription key for the token service")
    @ConfigSecuritySensitive
    public ArchiveConfig setTokenServiceKey(String tokenServiceKey)
    {
        this.tokenServiceKey = tokenServiceKey;
        return this;
    }
}
