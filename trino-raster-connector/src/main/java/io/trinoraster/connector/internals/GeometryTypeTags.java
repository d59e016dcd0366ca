package io.trinoraster.connector.internals;

import com.google.common.collect.MapMaker;
import io.trino.spi.type.Type;

import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Optional;

/**
 * Carries a column's SRID from a table function to {@code CREATE TABLE AS}. Functions take only Trino's {@code Geometry}, which has no
 * parameter. But the analyzer hands the very type object of a selected column on to {@code beginCreateTable}, so an equal copy of it
 * can stand for an SRID. A computed geometry has the original type, and no tag.
 */
public final class GeometryTypeTags
{
    // Weak keys compare by identity
    private static final Map<Type, Integer> SRIDS = new MapMaker().weakKeys().makeMap();

    private GeometryTypeTags() {}

    public static Type withSrid(Type geometry, int srid)
    {
        try {
            Constructor<? extends Type> constructor = geometry.getClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            Type copy = constructor.newInstance();
            SRIDS.put(copy, srid);
            return copy;
        }
        catch (ReflectiveOperationException _) {
            // All still works, except that such a table asks for a cast
            return geometry;
        }
    }

    public static Optional<Integer> srid(Type type)
    {
        return Optional.ofNullable(SRIDS.get(type));
    }
}
