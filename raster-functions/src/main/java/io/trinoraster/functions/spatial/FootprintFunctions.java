package io.trinoraster.functions.spatial;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.GeometryExport;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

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
}
