package io.trinoraster.connector.internals;

import io.trino.spi.TrinoException;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;

/**
 * A call of any method of one of Trino's interfaces. A layer that treats a hundred methods alike intercepts them here,
 * and so also covers those that a later Trino adds.
 */
public record SpiCall(Method method, List<Object> arguments)
{
    private static final String UNSUPPORTED = "This connector does not support ";

    public interface Handler
    {
        Object handle(SpiCall call)
                throws Throwable;
    }

    public static <T> T intercept(Class<T> service, Handler handler)
    {
        return service.cast(Proxy.newProxyInstance(
                SpiCall.class.getClassLoader(),
                new Class<?>[] {service},
                (_, method, arguments) -> handler.handle(new SpiCall(method, arguments == null ? List.of() : Arrays.asList(arguments)))));
    }

    /**
     * Whether this is what one of the SPI's default methods throws.
     */
    public static boolean isDefaultRefusal(TrinoException failure)
    {
        return failure.getMessage().startsWith(UNSUPPORTED);
    }

    public Object on(Object target)
            throws Throwable
    {
        try {
            return method.invoke(target, arguments.toArray());
        }
        catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
