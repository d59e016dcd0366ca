package io.trinoraster.functions.spatial;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.GeometryExport;
import io.trinoraster.core.crs.SearchBoxes;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trinoraster.functions.CoreCalls.call;

public final class FootprintFunctions
{
    private FootprintFunctions() {}

    @ScalarFunction("RS_Envelope")
    @Description("Axis-aligned box around the raster, in its CRS")
    @SqlType(GEOMETRY)
    public static Geometry envelope(@SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> new GeometryExport(raster).export(Footprints.envelope(raster.grid(), raster.crs())));
    }

    @ScalarFunction("RS_ConvexHull")
    @Description("The raster's four corners, in its CRS")
    @SqlType(GEOMETRY)
    public static Geometry convexHull(@SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> new GeometryExport(raster).export(Footprints.convexHull(raster.grid(), raster.crs())));
    }

    @ScalarFunction("RS_Footprint")
    @Description("The raster's outline in longitude and latitude (EPSG:4326)")
    @SqlType(GEOMETRY)
    public static Geometry footprint(@SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> Footprints.outline(raster.grid(), raster.crs()));
    }

    @ScalarFunction("RS_SearchBox")
    @Description("A box in longitude and latitude around the raster, for indexed joins")
    @SqlType(GEOMETRY)
    public static Geometry searchBox(@SqlType(RasterType.NAME) Raster raster)
    {
        return searchBox(raster, 0);
    }

    @ScalarFunction("RS_SearchBox")
    @Description("A box in longitude and latitude around all within a distance in metres of the raster, for indexed joins")
    @SqlType(GEOMETRY)
    public static Geometry searchBox(@SqlType(RasterType.NAME) Raster raster, @SqlType(DOUBLE) double metres)
    {
        return call(() -> SearchBoxes.around(raster, metres));
    }

    @ScalarFunction("RS_SearchBox")
    @Description("A box in longitude and latitude around the geometry, for indexed joins")
    @SqlType(GEOMETRY)
    public static Geometry searchBox(@SqlType(GEOMETRY) Geometry geometry)
    {
        return searchBox(geometry, 0);
    }

    @ScalarFunction("RS_SearchBox")
    @Description("A box in longitude and latitude around all within a distance in metres of the geometry, for indexed joins")
    @SqlType(GEOMETRY)
    public static Geometry searchBox(@SqlType(GEOMETRY) Geometry geometry, @SqlType(DOUBLE) double metres)
    {
        return call(() -> SearchBoxes.around(geometry, metres));
    }
}
