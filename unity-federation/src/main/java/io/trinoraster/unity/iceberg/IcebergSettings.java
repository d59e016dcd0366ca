package io.trinoraster.unity.iceberg;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityConfig;

import java.util.Map;

/**
 * The settings that point connector raster at the catalog's Iceberg endpoint.
 */
public final class IcebergSettings
{
    private static final String REST = "iceberg.rest-catalog.";

    private IcebergSettings() {}

    /**
     * The catalog file's own settings win.
     */
    public static Map<String, String> of(UnityConfig unity, Map<String, String> catalogFile)
    {
        ImmutableMap.Builder<String, String> settings = ImmutableMap.<String, String>builder()
                .put("iceberg.catalog.type", "rest")
                .put(REST + "uri", unity.endpoint(unity.getServerType().icebergPath()).toString())
                .put(REST + "warehouse", unity.getCatalog())
                .put(REST + "vended-credentials-enabled", "true")
                .put(REST + "view-endpoints-enabled", "false")
                .put(REST + "case-insensitive-name-matching", String.valueOf(unity.getServerType().keepsLetterCase()))
                // Another client may drop and create tables at any time
                .put(REST + "case-insensitive-name-matching.cache-ttl", "1s")
                .put(REST + "connection-timeout", unity.getRequestTimeout().toString())
                .put(REST + "socket-timeout", unity.getRequestTimeout().toString())
                .put(REST + "http-headers", "User-Agent: " + UnityClient.USER_AGENT);
        unity.getToken().ifPresent(token -> settings
                .put(REST + "security", "OAUTH2")
                .put(REST + "oauth2.token", token)
                .put(REST + "oauth2.token-refresh-enabled", "false"));
        unity.getClientId().ifPresent(client -> settings
                .put(REST + "security", "OAUTH2")
                .put(REST + "oauth2.credential", client + ":" + unity.getClientSecret().orElseThrow())
                .put(REST + "oauth2.server-uri", unity.tokenEndpoint().toString())
                .put(REST + "oauth2.scope", UnityConfig.OAUTH_SCOPE)
                .put(REST + "oauth2.token-exchange-enabled", "false"));
        return settings.putAll(catalogFile).buildKeepingLast();
    }
}
