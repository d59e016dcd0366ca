package io.trinoraster.geometry;

import io.trino.spi.TrinoException;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.TopologyException;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;

import static io.trino.spi.StandardErrorCode.GENERIC_INTERNAL_ERROR;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;

/**
 * The checks that the functions share.
 */
final class Arguments
{
    static final GeometryFactory GEOMETRY_FACTORY = new GeometryFactory();

    private Arguments() {}

    static TrinoException badArgument(String format, Object... arguments)
    {
        return new TrinoException(INVALID_FUNCTION_ARGUMENT, format.formatted(arguments));
    }

    static <T> T require(Class<T> kind, Geometry geometry, String function)
    {
        if (!kind.isInstance(geometry)) {
            throw badArgument("%s takes a %s, not a %s", function, kind.getSimpleName(), geometry.getGeometryType());
        }
        return kind.cast(geometry);
    }

    /**
     * For a geometry that the caller has just made: arguments may be shared between rows and threads.
     */
    static Geometry withSrid(Geometry geometry, long srid)
    {
        if (srid < 0 || srid > Integer.MAX_VALUE) {
            throw badArgument("An SRID must be between 0 and %s, not %s", Integer.MAX_VALUE, srid);
        }
        geometry.setSRID((int) srid);
        return geometry;
    }

    /**
     * Runs an algorithm of JTS, which refuses what is not valid by throwing.
     */
    static <T> T compute(Supplier<T> algorithm)
    {
        try {
            return algorithm.get();
        }
        catch (TopologyException | IllegalArgumentException e) {
            throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "Invalid geometry: " + e.getMessage(), e);
        }
    }

    static <T> T callCore(Supplier<T> body)
    {
        try {
            return body.get();
        }
        catch (RasterException e) {
            throw new TrinoException(e.kind() == RasterException.Kind.INVALID ? INVALID_FUNCTION_ARGUMENT : GENERIC_INTERNAL_ERROR, e.getMessage(), e);
        }
    }

    static Geometry derive(Geometry source, UnaryOperator<Geometry> algorithm)
    {
        return withSrid(compute(() -> algorithm.apply(source)), source.getSRID());
    }
}
