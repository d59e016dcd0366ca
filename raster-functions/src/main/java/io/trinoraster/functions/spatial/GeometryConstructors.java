package io.trinoraster.functions.spatial;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.crs.GeometryFormats;
import io.trinoraster.core.model.Crs;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.geojson.GeoJsonReader;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trino.spi.type.StandardTypes.VARBINARY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toInt;

/**
 * Sedona's spellings, which Trino's geospatial plugin lacks.
 */
public final class GeometryConstructors
{
    private GeometryConstructors() {}

    @ScalarFunction("ST_GeomFromText")
    @Description("Geometry from WKT")
    @SqlType(GEOMETRY)
    public static Geometry fromText(@SqlType(VARCHAR) Slice text)
    {
        return call(() -> GeometryFormats.fromText(text.toStringUtf8()));
    }

    @ScalarFunction("ST_GeomFromText")
    @Description("Geometry from WKT, with an SRID")
    @SqlType(GEOMETRY)
    public static Geometry fromText(@SqlType(VARCHAR) Slice text, @SqlType(BIGINT) long srid)
    {
        return withSrid(fromText(text), srid);
    }

    @ScalarFunction("ST_GeomFromWKB")
    @Description("Geometry from WKB or EWKB")
    @SqlType(GEOMETRY)
    public static Geometry fromBinary(@SqlType(VARBINARY) Slice bytes)
    {
        return call(() -> GeometryFormats.fromBinary(bytes.getBytes()));
    }

    @ScalarFunction("ST_GeomFromWKB")
    @Description("Geometry from WKB or EWKB, with an SRID")
    @SqlType(GEOMETRY)
    public static Geometry fromBinary(@SqlType(VARBINARY) Slice bytes, @SqlType(BIGINT) long srid)
    {
        return withSrid(fromBinary(bytes), srid);
    }

    @ScalarFunction("ST_GeomFromGeoJSON")
    @Description("Geometry from GeoJSON")
    @SqlType(GEOMETRY)
    public static Geometry fromGeoJson(@SqlType(VARCHAR) Slice json)
    {
        // GDAL names a CRS by its URN, and JTS knows only the short form
        String text = json.toStringUtf8().replaceAll("urn:ogc:def:crs:OGC:[0-9.]*:CRS84", "EPSG:4326").replaceAll("urn:ogc:def:crs:EPSG:[0-9.]*:", "EPSG:");
        return call(() -> GeometryFormats.read("GeoJSON", () -> new GeoJsonReader().read(text)));
    }

    private static Geometry withSrid(Geometry geometry, long srid)
    {
        geometry.setSRID(call(() -> Crs.ofSrid(toInt(srid, "The SRID"))).srid());
        return geometry;
    }
}
