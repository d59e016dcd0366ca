package io.trinoraster.connector.internals;

import io.trino.plugin.iceberg.IcebergMetadataFactory;
import io.trino.plugin.iceberg.catalog.TrinoCatalog;
import io.trino.plugin.iceberg.catalog.TrinoCatalogFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.SchemaTableName;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.Transaction;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/**
 * The contracts that hold without a server. docs/architecture.md names the tests of the others.
 */
final class TestTrinoInternals
{
    private static final Pattern RELIANCE = Pattern.compile("setAccessible|StackWalker|newProxy|privateLookupIn|currentThread\\(\\)\\.getName");

    @Test
    void testNoOtherPackageReachesIntoTrino()
            throws IOException
    {
        for (String module : List.of("raster-functions", "spatial-pushdown", "trino-raster-connector", "unity-federation")) {
            try (Stream<Path> files = Files.walk(Path.of(System.getProperty("trinoraster.root"), module, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).filter(file -> !file.getParent().endsWith("internals")).toList()) {
                    assertThat(RELIANCE.matcher(Files.readString(file)).find()).as("%s reaches into Trino", file).isFalse();
                }
            }
        }
    }

    @Test
    void testPrivateFields()
            throws NoSuchFieldException
    {
        assertThatNoException().isThrownBy(() -> MethodHandles.lookup().ensureInitialized(IcebergInternals.class));
        assertThat(IcebergMetadataFactory.class.getDeclaredField("catalogFactory").getType()).isEqualTo(TrinoCatalogFactory.class);
    }

    @Test
    void testDefaultRefusal()
    {
        ConnectorMetadata metadata = SpiCall.intercept(ConnectorMetadata.class, call -> call.on(new ConnectorMetadata() {}));
        assertThat(SpiCall.isDefaultRefusal(catchThrowableOfType(TrinoException.class, () -> metadata.dropTable(null, null)))).isTrue();
    }

    @Test
    void testCatalogCallsReachTheirHooks()
    {
        List<Object> seen = new ArrayList<>();
        TrinoCatalog beneath = SpiCall.intercept(TrinoCatalog.class, call -> {
            seen.add(call.arguments());
            return null;
        });
        TrinoCatalog catalog = new CatalogHooks(beneath)
        {
            @Override
            protected Transaction create(NewTable table)
            {
                return createOrReplace(table.withProperties(Map.of("hooked", "yes")));
            }
        }.asCatalog();
        SchemaTableName name = new SchemaTableName("a", "b");
        Schema schema = new Schema();
        catalog.newCreateTableTransaction(null, name, schema, PartitionSpec.unpartitioned(), SortOrder.unsorted(), Optional.of("here"), Map.of());
        catalog.newCreateOrReplaceTableTransaction(null, name, schema, PartitionSpec.unpartitioned(), SortOrder.unsorted(), "here", Map.of("hooked", "yes"));
        assertThat(seen).hasSize(2).containsOnly(Arrays.asList(null, name, schema, PartitionSpec.unpartitioned(), SortOrder.unsorted(), "here", Map.of("hooked", "yes")));
    }
}
