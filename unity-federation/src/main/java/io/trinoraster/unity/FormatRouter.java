package io.trinoraster.unity;

import com.google.common.collect.ImmutableList;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trinoraster.unity.delta.DeltaHandle;
import io.trinoraster.unity.delta.DeltaTableProperties;
import io.trinoraster.unity.iceberg.IcebergDenials;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

/**
 * Sends each call of an SPI interface to the Delta side if an argument belongs to a Delta table, and otherwise to connector raster.
 * Routing by reflection keeps every method of that connector, present and future.
 */
final class FormatRouter
{
    private static final String UNSUPPORTED = "This connector does not support ";

    private final IcebergDenials denials;

    FormatRouter(IcebergDenials denials)
    {
        this.denials = requireNonNull(denials, "denials is null");
    }

    <T> T route(Class<T> service, T delta, Supplier<T> iceberg)
    {
        ClassLoader classLoader = getClass().getClassLoader();
        return service.cast(Proxy.newProxyInstance(classLoader, new Class<?>[] {service}, (_, method, array) -> {
            List<Object> arguments = array == null ? ImmutableList.of() : Arrays.asList(array);
            try (ThreadContextClassLoader _ = new ThreadContextClassLoader(classLoader)) {
                return arguments.stream().anyMatch(FormatRouter::isDelta) ? callDelta(delta, method, arguments) : callIceberg(iceberg, method, arguments);
            }
        }));
    }

    private static boolean isDelta(Object argument)
    {
        return argument instanceof DeltaHandle || (argument instanceof ConnectorTableMetadata table && DeltaTableProperties.isDelta(table.getProperties()));
    }

    private static Object callDelta(Object delta, Method method, List<Object> arguments)
            throws Throwable
    {
        try {
            return method.invoke(delta, arguments.toArray());
        }
        catch (InvocationTargetException e) {
            // The SPI's own refusal would be wrong about the Iceberg tables
            if (e.getCause() instanceof TrinoException refusal && refusal.getMessage().startsWith(UNSUPPORTED)) {
                throw new TrinoException(NOT_SUPPORTED, refusal.getMessage() + " in Delta tables: external ones take CREATE, INSERT and DROP, and managed and UniForm ones are read-only");
            }
            throw e.getCause();
        }
    }

    private Object callIceberg(Supplier<?> iceberg, Method method, List<Object> arguments)
            throws Throwable
    {
        try {
            return method.invoke(iceberg.get(), arguments.stream().map(FormatRouter::forIceberg).toArray());
        }
        catch (InvocationTargetException e) {
            throw denials.explain(method.getName(), arguments, e.getCause());
        }
        catch (RuntimeException e) {
            throw denials.explain("connect", ImmutableList.of(), e);
        }
    }

    // A write is told which tables of its catalog it read, and Iceberg knows only its own
    private static Object forIceberg(Object argument)
    {
        if (argument instanceof List<?> list && list.stream().anyMatch(DeltaHandle.class::isInstance)) {
            return list.stream().filter(element -> !(element instanceof DeltaHandle)).collect(toImmutableList());
        }
        return argument;
    }
}
