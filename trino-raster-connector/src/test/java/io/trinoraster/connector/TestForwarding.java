package io.trinoraster.connector;

import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMergeSink;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorMetadata;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorPageSink;
import io.trino.plugin.iceberg.IcebergFileWriter;
import io.trino.plugin.iceberg.IcebergMetadata;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorMergeSink;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPageSink;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.function.FunctionProvider;
import io.trinoraster.connector.layer.ForwardingConnector;
import io.trinoraster.connector.planning.RasterPlanningMetadata;
import io.trinoraster.connector.scan.RasterPageSourceProvider;
import io.trinoraster.connector.scan.RasterSplitManager;
import org.junit.jupiter.api.Test;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * The SPI gives most methods a default, so a wrapper that misses one would lose a feature without a sound.
 */
final class TestForwarding
{
    @Test
    void testEveryMethodIsForwarded()
            throws ClassNotFoundException
    {
        assertThat(inherited(Connector.class, ForwardingConnector.class)).isEmpty();
        assertThat(inherited(ConnectorMetadata.class, RasterPlanningMetadata.class)).isEmpty();
        assertThat(inherited(ConnectorMetadata.class, Class.forName("io.trinoraster.connector.storage.StorageMetadata"))).isEmpty();
        assertThat(inherited(ConnectorSplitManager.class, RasterSplitManager.class)).isEmpty();
        assertThat(inherited(ConnectorSplitSource.class, Class.forName("io.trinoraster.connector.scan.SkippingSplitSource"))).isEmpty();
        assertThat(inherited(ConnectorPageSourceProvider.class, RasterPageSourceProvider.class)).isEmpty();
        assertThat(inherited(ConnectorPageSource.class, Class.forName("io.trinoraster.connector.scan.RasterPageSource"))).isEmpty();
        assertThat(inherited(ConnectorPageSinkProvider.class, RasterPageSinkProvider.class)).isEmpty();
        assertThat(inherited(ConnectorPageSink.class, ClassLoaderSafeConnectorPageSink.class)).isEmpty();
        assertThat(inherited(ConnectorMergeSink.class, ClassLoaderSafeConnectorMergeSink.class)).isEmpty();
        assertThat(inherited(ConnectorNodePartitioningProvider.class, RasterPartitioningProvider.class)).isEmpty();
        assertThat(inherited(IcebergFileWriter.class, Class.forName("io.trinoraster.connector.storage.BoundsFileWriter"))).isEmpty();
        // The engine asks for the factory, whose default is the only caller of this method
        assertThat(inherited(FunctionProvider.class, RasterTableChanges.Functions.class)).containsExactly("getTableFunctionProcessorProvider");
    }

    @Test
    void testEveryColumnHandleIsUnwrapped()
    {
        List<String> passedOn = Arrays.stream(IcebergMetadata.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()) && List.of(method.getParameterTypes()).contains(ColumnHandle.class))
                .filter(method -> implementer(RasterPlanningMetadata.class, method) == ClassLoaderSafeConnectorMetadata.class)
                .map(Method::getName)
                .collect(toImmutableList());
        assertThat(passedOn).isEmpty();
    }

    @Test
    void testOtherTrinoVersionIsRefused()
    {
        TrinoVersion.check(new ConnectorContext() {}.getSpiVersion());
        assertThatThrownBy(() -> TrinoVersion.check("484")).hasMessageContaining("runs on Trino 483 only, but the server is Trino 484");
    }

    private static List<String> inherited(Class<?> contract, Class<?> wrapper)
    {
        return Arrays.stream(contract.getMethods())
                .filter(method -> method.isDefault() && !method.isAnnotationPresent(Deprecated.class) && implementer(wrapper, method).isInterface())
                .map(Method::getName)
                .collect(toImmutableList());
    }

    private static Class<?> implementer(Class<?> wrapper, Method method)
    {
        try {
            return wrapper.getMethod(method.getName(), method.getParameterTypes()).getDeclaringClass();
        }
        catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }
}
