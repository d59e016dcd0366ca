package io.trinoraster.connector.geometry;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trino.geospatial.serde.JtsGeometrySerde.OGC_CRS84_SRID;

/**
 * The CRS of a geometry column, as Iceberg and Delta tables name it.
 */
public final class CrsNames
{
    private static final Pattern CODE = Pattern.compile("(?i)(?:EPSG|SRID):(\\d{1,9})");

    private CrsNames() {}

    /**
     * 0 stands for no CRS. Empty for a CRS that has no EPSG code.
     */
    public static OptionalInt srid(String name)
    {
        if (name == null || name.equalsIgnoreCase("OGC:CRS84") || name.equalsIgnoreCase("CRS84")) {
            return OptionalInt.of(OGC_CRS84_SRID);
        }
        Matcher code = CODE.matcher(name);
        return code.matches() ? OptionalInt.of(Integer.parseInt(code.group(1))) : OptionalInt.empty();
    }
}
