package io.trinoraster.connector.geometry;

import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.TrinoException;
import io.trino.spi.function.LiteralParameter;
import io.trino.spi.function.LiteralParameters;
import io.trino.spi.function.ScalarOperator;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import org.locationtech.jts.geom.Geometry;

import static io.trino.geospatial.serde.JtsGeometrySerde.OGC_CRS84_SRID;
import static io.trino.spi.StandardErrorCode.INVALID_CAST_ARGUMENT;
import static io.trino.spi.function.OperatorType.CAST;

public final class SridGeometryCasts
{
    private SridGeometryCasts() {}

    @ScalarOperator(CAST)
    @LiteralParameters("srid")
    @SqlType("geometry(srid)")
    public static Slice toDeclaredSrid(@LiteralParameter("srid") long srid, @SqlType(StandardTypes.GEOMETRY) Geometry geometry)
    {
        int actual = geometry.getSRID() == 0 ? OGC_CRS84_SRID : geometry.getSRID();
        if (actual != srid) {
            throw new TrinoException(INVALID_CAST_ARGUMENT, "A geometry with SRID %s does not fit geometry(%s): move it with ST_Transform, or label it with ST_SetSRID".formatted(geometry.getSRID(), srid));
        }
        return JtsGeometrySerde.wkbToEwkb(JtsGeometrySerde.serializeWithoutSrid(geometry), actual);
    }

    @ScalarOperator(CAST)
    @LiteralParameters("srid")
    @SqlType(StandardTypes.GEOMETRY)
    public static Geometry toGeometry(@SqlType("geometry(srid)") Slice geometry)
    {
        return JtsGeometrySerde.deserialize(geometry);
    }
}
