package io.trinoraster.unity.catalog;

import com.google.common.collect.ImmutableMap;
import io.airlift.configuration.ConfigurationFactory;
import io.trinoraster.unity.iceberg.IcebergSettings;
import org.junit.jupiter.api.Test;

import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestUnityConfig
{
    private static final Map<String, String> REQUIRED_SETTINGS = ImmutableMap.of("unity.uri", "https://workspace.example.com/", "unity.catalog", "main");

    @Test
    void testIcebergEndpointOfDatabricks()
    {
        assertThat(IcebergSettings.of(build("unity.oauth.client-id", "robot", "unity.oauth.client-secret", "hush"), ImmutableMap.of("iceberg.rest-catalog.socket-timeout", "5m")))
                .containsEntry("iceberg.rest-catalog.uri", "https://workspace.example.com/api/2.1/unity-catalog/iceberg-rest")
                .containsEntry("iceberg.rest-catalog.oauth2.server-uri", "https://workspace.example.com/oidc/v1/token")
                .containsEntry("iceberg.rest-catalog.socket-timeout", "5m");
    }

    @Test
    void testBadSettings()
    {
        assertThatThrownBy(() -> build("unity.token", "t", "unity.oauth.client-id", "robot")).hasMessageContaining("set either unity.token");
        assertThatThrownBy(() -> build("unity.token", "hush\nhush", "unity.catalog", "main")).hasMessageContaining("printable ASCII").hasMessageNotContaining("hush");
        assertThatThrownBy(() -> build("unity.token", "t", "unity.uri", "workspace.example.com")).hasMessageContaining("http or https");
    }

    @Test
    void testSmallestSettings()
    {
        assertThat(build("unity.token", "t", "unity.request-timeout", "1ms").getRequestTimeout().toMillis()).isEqualTo(1);
        assertThatThrownBy(() -> build("unity.token", "t", "unity.request-timeout", "999us")).hasMessageContaining("unity.request-timeout");
        build("unity.token", "t", "unity.delta.max-split-size", "1kB");
        assertThatThrownBy(() -> build("unity.token", "t", "unity.delta.max-split-size", "1023B")).hasMessageContaining("unity.delta.max-split-size");
    }

    private static UnityConfig build(String firstName, String firstValue, String secondName, String secondValue)
    {
        return new ConfigurationFactory(ImmutableMap.<String, String>builder().putAll(REQUIRED_SETTINGS).put(firstName, firstValue).put(secondName, secondValue).buildKeepingLast()).build(UnityConfig.class);
    }
}
