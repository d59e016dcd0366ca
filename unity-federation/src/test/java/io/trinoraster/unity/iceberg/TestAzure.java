package io.trinoraster.unity.iceberg;

import io.trino.filesystem.FileEntry;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.azure.AzureFileSystemFactory;
import io.trino.plugin.iceberg.IcebergFileSystemFactory;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogConfig;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogFileSystemFactory;
import io.trino.plugin.iceberg.catalog.rest.IcebergRestCatalogPropertiesProvider;
import io.trino.plugin.iceberg.catalog.rest.NoneSecurityProperties;
import io.trino.spi.NodeVersion;
import io.trino.spi.security.ConnectorIdentity;
import io.trinoraster.unity.catalog.UnityClient;
import io.trinoraster.unity.catalog.UnityConfig;
import io.trinoraster.unity.storage.TableStorage;
import io.trinoraster.unity.storage.TableStorages;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

import static io.trino.filesystem.azure.AzureFileSystemConstants.EXTRA_CREDENTIALS_AZURE_SAS_TOKEN_PREFIX;
import static io.trinoraster.unity.iceberg.LoopbackAzure.HOST;
import static io.trinoraster.unity.iceberg.LoopbackAzure.TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestAzure
{
    private static final Location LOG = TABLE.appendPath("_delta_log");
    private static final byte[] CONTENT = {1, 2, 3};

    @Test
    void testDeltaLogIsListedWithReadAndList()
            throws IOException
    {
        try (LoopbackAzure azure = new LoopbackAzure("rl"); UnityClient client = new UnityClient(new UnityConfig().setUri(azure.uri()).setCatalog("main"))) {
            azure.files().putAll(Map.of("table/_delta_log/0.json", CONTENT, "table/_delta_log/1.json", CONTENT, "other/secret", CONTENT));
            AzureFileSystemFactory factory = azure.newFileSystemFactory();
            try {
                TrinoFileSystem stock = factory.create(ConnectorIdentity.forUser("test").withExtraCredentials(Map.of(EXTRA_CREDENTIALS_AZURE_SAS_TOKEN_PREFIX + "account", azure.validSignature())).build());
                assertThatThrownBy(() -> stock.listFiles(LOG)).hasMessageContaining("hierarchical namespace").hasStackTraceContaining("403");

                TableStorage storage = new TableStorages(client, Map.of("abfss", factory)).openStaged("test", "id", TABLE);
                assertThat(storage.list(LOG, "1")).extracting(FileEntry::location).containsExactly(LOG.appendPath("1.json"));
                assertThat(storage.list(TABLE.appendPath("absent"), "")).isEmpty();
                assertThat(read(storage.fileSystem(), LOG.appendPath("1.json"))).isEqualTo(CONTENT);
                assertThatThrownBy(() -> storage.list(TABLE.sibling("other"), "")).hasStackTraceContaining("403");
            }
            finally {
                factory.destroy();
            }
        }
    }

    @Test
    void testIcebergSignatureIsNamedAfterHost()
            throws IOException
    {
        try (LoopbackAzure azure = new LoopbackAzure("rwdl")) {
            AzureFileSystemFactory factory = azure.newFileSystemFactory();
            try {
                IcebergRestCatalogConfig config = new IcebergRestCatalogConfig().setBaseUri(azure.uri().toString()).setVendedCredentialsEnabled(true);
                IcebergRestCatalogPropertiesProvider properties = new IcebergRestCatalogPropertiesProvider(config, new NoneSecurityProperties(), new NodeVersion("test"));
                IcebergFileSystemFactory ours = StagingCatalogModule.fileSystemFactory(factory, config, properties);
                ConnectorIdentity user = ConnectorIdentity.ofUser("test");
                Location file = TABLE.appendPath("data.parquet");
                Map<String, String> vended = Map.of("adls.sas-token." + HOST, azure.validSignature());

                TrinoFileSystem stock = new IcebergRestCatalogFileSystemFactory(factory, config, properties).create(user, vended);
                assertThatThrownBy(() -> read(stock, file)).hasMessageContaining("No SAS token provided");

                ours.create(user, vended).newOutputFile(file).createExclusive(CONTENT);
                assertThat(read(ours.create(user, vended), file)).isEqualTo(CONTENT);

                Map<String, String> expired = Map.of(
                        "adls.sas-token." + HOST, LoopbackAzure.signature("rl", "2020-01-01"),
                        "adls.sas-token-expires-at-ms." + HOST, "1577836800000",
                        "adls.refresh-credentials-endpoint", azure.uri() + "/credentials");
                assertThat(read(ours.create(user, expired), file)).isEqualTo(CONTENT);
            }
            finally {
                factory.destroy();
            }
        }
    }

    private static byte[] read(TrinoFileSystem fileSystem, Location file)
            throws IOException
    {
        try (InputStream input = fileSystem.newInputFile(file).newStream()) {
            return input.readAllBytes();
        }
    }
}
