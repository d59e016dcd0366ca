package io.trinoraster.geometry;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.Plugin;
import io.trino.spi.type.Type;

import java.util.Set;

import static io.trino.spi.type.StandardTypes.SPHERICAL_GEOGRAPHY;

/**
 * Stands in for Trino's geospatial plugin. A server can load only one of the two.
 */
public final class GeometryPlugin
        implements Plugin
{
    @Override
    public Iterable<Type> getTypes()
    {
        return ImmutableList.of(new GeometryType(), new GeometryType(SPHERICAL_GEOGRAPHY));
    }

    @Override
    public Set<Class<?>> getFunctions()
    {
        return ImmutableSet.of(Accessors.class, Constructors.class, Formats.class, Geographies.class, Operations.class, Relations.class, SpatialReferences.class);
    }
}
