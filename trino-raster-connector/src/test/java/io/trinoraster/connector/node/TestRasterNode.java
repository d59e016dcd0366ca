package io.trinoraster.connector.node;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.inject.Injector;
import io.airlift.bootstrap.LifeCycleManager;
import io.airlift.configuration.ConfigurationFactory;
import io.trinoraster.connector.outside.OutDbStats;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterNodeConfig;
import io.trinoraster.connector.outside.WriteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import javax.management.JMException;
import javax.management.ObjectName;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestRasterNode
{
    @Test
    void testNothingIsAllowedByDefault(@TempDir Path folder)
    {
        OutsideFiles files = new OutsideFiles(new RasterNodeConfig(), ImmutableMap.of(), ImmutableSet.of());
        assertThatThrownBy(() -> files.find(folder + "/a.tif")).hasMessageContaining("raster.external-locations");
        assertThatThrownBy(() -> files.write(folder.toString(), "a", new byte[1], WriteMode.CREATE)).hasMessageContaining("raster.writable-locations");
    }

    @Test
    void testFileInPlaceOfFolder(@TempDir Path folder)
    {
        Injector injector = RasterNode.createInjector(ImmutableMap.of("raster.writable-locations", folder.toString()));
        try {
            OutsideFiles files = injector.getInstance(OutsideFiles.class);
            files.write(folder.toString(), "a", new byte[1], WriteMode.CREATE);
            assertThatThrownBy(() -> files.write(folder.toString(), "a/b", new byte[1], WriteMode.CREATE))
                    .hasMessageContaining("/a is not a folder")
                    .hasMessageNotContaining("overwrite");
        }
        finally {
            injector.getInstance(LifeCycleManager.class).stop();
        }
    }

    @Test
    void testWrongSettingsStopStartUp()
    {
        ImmutableMap.of(
                        Map.of("raster.external-location", "/data"), "raster.external-location",
                        Map.of("raster.external-locations", "s3://bucket/a"), "No file system is enabled for s3://bucket/a",
                        Map.of("raster.max-value-size", "1025MB"), "raster.max-value-size",
                        Map.of("fs.cache.enabled", "true"), "does not support fs.cache.enabled")
                .forEach((properties, message) -> assertThatThrownBy(() -> RasterNode.createInjector(properties)).hasMessageContaining(message));
    }

    @Test
    void testRangesOfSettings()
    {
        assertBound("raster.max-value-size", "1kB", "1023B");
        assertBound("raster.max-value-size", "1GB", "1073741825B");
        assertBound("raster.function-memory", "1MB", "1048575B");
        assertBound("raster.out-db.read-ahead", "4kB", "4095B");
        assertBound("raster.out-db.read-ahead", "8MB", "8388609B");
        assertBound("raster.http.timeout", "100ms", "99ms");
    }

    private static void assertBound(String setting, String inside, String outside)
    {
        new ConfigurationFactory(ImmutableMap.of(setting, inside)).build(RasterNodeConfig.class);
        assertThatThrownBy(() -> new ConfigurationFactory(ImmutableMap.of(setting, outside)).build(RasterNodeConfig.class)).hasMessageContaining(setting);
    }

    @Test
    void testGoogleAndAzureCanBeConfigured()
            throws GeneralSecurityException
    {
        String privateKey = Base64.getEncoder().encodeToString(KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded());
        Injector injector = RasterNode.createInjector(ImmutableMap.<String, String>builder()
                .put("raster.external-locations", "gs://bucket/a,abfss://container@account.dfs.localhost/a")
                .put("fs.gcs.enabled", "true")
                .put("gcs.endpoint", "http://127.0.0.1")
                .put("gcs.project-id", "test")
                .put("gcs.json-key",
                        """
                        {"type": "service_account", "client_id": "1", "client_email": "test@localhost", "token_uri": "http://127.0.0.1/token",
                         "private_key_id": "1", "private_key": "-----BEGIN PRIVATE KEY-----\\n%s\\n-----END PRIVATE KEY-----"}
                        """.formatted(privateKey))
                .put("fs.azure.enabled", "true")
                .put("azure.endpoint", "localhost")
                .put("azure.auth-type", "ACCESS_KEY")
                .put("azure.access-key", "a2V5")
                .buildOrThrow());
        try {
            OutsideFiles files = injector.getInstance(OutsideFiles.class);
            assertThat(files.checkReadable("gs://bucket/a/./b")).isEqualTo("gs://bucket/a/b");
            assertThatThrownBy(() -> files.checkReadable("abfss://other@account.dfs.localhost/a")).hasMessageContaining("raster.external-locations");
        }
        finally {
            injector.getInstance(LifeCycleManager.class).stop();
        }
    }

    @Test
    void testReadsAreInJmx(@TempDir Path folder)
            throws IOException, JMException
    {
        Injector injector = RasterNode.createInjector(ImmutableMap.of("raster.external-locations", folder.toString(), "raster.max-value-size", "1GB"));
        try {
            injector.getInstance(OutsideFiles.class).open(Files.write(folder.resolve("a"), new byte[10]).toString()).read(2, new byte[7], 0, 7);
            assertThat(ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName(OutDbStats.OBJECT_NAME), "BytesRead")).isEqualTo(7L);
        }
        finally {
            injector.getInstance(LifeCycleManager.class).stop();
        }
    }
}
