package io.trinoraster.unity;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.TrinoException;
import io.trino.spi.classloader.ThreadContextClassLoader;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trinoraster.connector.internals.SpiCall;
import io.trinoraster.unity.delta.DeltaHandle;
import io.trinoraster.unity.delta.DeltaTableProperties;
import io.trinoraster.unity.iceberg.IcebergDenials;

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
    private final IcebergDenials denials;

    FormatRouter(IcebergDenials denials)
    {
        this.denials = requireNonNull(denials, "denials is null");
    }

    <T> T route(Class<T> service, T delta, Supplier<T> iceberg)
    {
        return SpiCall.intercept(service, call -> {
            try (ThreadContextClassLoader _ = new ThreadContextClassLoader(getClass().getClassLoader())) {
                return call.arguments().stream().anyMatch(FormatRouter::isDelta) ? callDelta(delta, call) : callIceberg(iceberg, call);
            }
        });
    }

    private static boolean isDelta(Object argument)
    {
        return argument instanceof DeltaHandle || (argument instanceof ConnectorTableMetadata table && DeltaTableProperties.isDelta(table.getProperties()));
    }

    private static Object callDelta(Object delta, SpiCall call)
            throws Throwable
    {
        try {
            return call.on(delta);
        }
        catch (TrinoException refusal) {
            // The SPI's own refusal would be wrong about the Iceberg tables
            if (SpiCall.isDefaultRefusal(refusal)) {
                throw new TrinoException(NOT_SUPPORTED, refusal.getMessage() + " in Delta tables: external ones take CREATE, INSERT and DROP, and managed and UniForm ones are read-only");
            }
            throw refusal;
        }
    }

    private Object callIceberg(Supplier<?> iceberg, SpiCall call)
            throws Throwable
    {
        Object connector;
        try {
            connector = iceberg.get();
        }
        catch (RuntimeException e) {
            throw denials.explain("connect", ImmutableList.of(), e);
        }
        try {
            return new SpiCall(call.method(), Lists.transform(call.arguments(), FormatRouter::forIceberg)).on(connector);
        }
        catch (RuntimeException e) {
            throw denials.explain(call.method().getName(), call.arguments(), e);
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
