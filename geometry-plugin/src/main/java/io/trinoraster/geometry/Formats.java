package io.trinoraster.geometry;

import io.airlift.slice.Slice;
import io.trino.geospatial.GeometryUtils;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.crs.GeometryFormats;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKBWriter;
import org.locationtech.jts.io.WKTWriter;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.airlift.slice.Slices.utf8Slice;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.VARBINARY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.geometry.Arguments.callCore;
import static io.trinoraster.geometry.Arguments.withSrid;

/**
 * Geometries from and to text and bytes.
 */
public final class Formats
{
    private static final Pattern SRID_PREFIX = Pattern.compile("\\s*SRID\\s*=\\s*(\\d{1,10})\\s*;", Pattern.CASE_INSENSITIVE);

    private Formats() {}

    @ScalarFunction("ST_GeometryFromText")
    @Description("Geometry from WKT")
    @SqlType(GEOMETRY)
    public static Geometry fromText(@SqlType(VARCHAR) Slice text)
    {
        return callCore(() -> GeometryFormats.fromText(text.toStringUtf8()));
    }

    @ScalarFunction("ST_GeomFromEWKT")
    @Description("Geometry from WKT that may start with an SRID")
    @SqlType(GEOMETRY)
    public static Geometry fromExtendedText(@SqlType(VARCHAR) Slice text)
    {
        String extended = text.toStringUtf8();
        Matcher prefix = SRID_PREFIX.matcher(extended);
        if (!prefix.lookingAt()) {
            return fromText(text);
        }
        return withSrid(fromText(utf8Slice(extended.substring(prefix.end()))), Long.parseLong(prefix.group(1)));
    }

    @ScalarFunction("ST_GeomFromBinary")
    @Description("Geometry from WKB or EWKB")
    @SqlType(GEOMETRY)
    public static Geometry fromBinary(@SqlType(VARBINARY) Slice bytes)
    {
        return callCore(() -> GeometryFormats.fromBinary(bytes.getBytes()));
    }

    @ScalarFunction("ST_AsText")
    @Description("WKT of the geometry")
    @SqlType(VARCHAR)
    public static Slice asText(@SqlType(GEOMETRY) Geometry geometry)
    {
        return utf8Slice(text(geometry));
    }

    @ScalarFunction("ST_AsEWKT")
    @Description("WKT of the geometry, after its SRID if it has one")
    @SqlType(VARCHAR)
    public static Slice asExtendedText(@SqlType(GEOMETRY) Geometry geometry)
    {
        return utf8Slice((geometry.getSRID() == 0 ? "" : "SRID=" + geometry.getSRID() + ";") + text(geometry));
    }

    @ScalarFunction("ST_AsBinary")
    @Description("WKB of the geometry, without its SRID")
    @SqlType(VARBINARY)
    public static Slice asBinary(@SqlType(GEOMETRY) Geometry geometry)
    {
        return JtsGeometrySerde.serializeWithoutSrid(geometry);
    }

    @ScalarFunction("ST_AsEWKB")
    @Description("EWKB of the geometry, with its SRID if it has one")
    @SqlType(VARBINARY)
    public static Slice asExtendedBinary(@SqlType(GEOMETRY) Geometry geometry)
    {
        return wrappedBuffer(new WKBWriter(dimensions(geometry), geometry.getSRID() != 0).write(geometry));
    }

    @ScalarFunction("to_geojson_geometry")
    @Description("GeoJSON of the geometry")
    @SqlType(VARCHAR)
    public static Slice toGeoJson(@SqlType(GEOMETRY) Geometry geometry)
    {
        return utf8Slice(GeometryUtils.jsonFromJtsGeometry(withSrid(geometry.copy(), 0)));
    }

    static String text(Geometry geometry)
    {
        return new WKTWriter(dimensions(geometry)).write(geometry);
    }

    private static int dimensions(Geometry geometry)
    {
        return JtsGeometrySerde.hasZ(geometry) ? 3 : 2;
    }
}
