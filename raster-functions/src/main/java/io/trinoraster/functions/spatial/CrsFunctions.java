package io.trinoraster.functions.spatial;

import com.google.common.base.Ascii;
import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toInt;

public final class CrsFunctions
{
    private CrsFunctions() {}

    @ScalarFunction("RS_CRS")
    @Description("The raster's CRS as WKT1, or NULL")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice crs(@SqlType(RasterType.NAME) Raster raster)
    {
        return raster.crs().isNone() ? null : call(() -> utf8Slice(CoordinateSystems.wellKnownText(raster.crs())));
    }

    @ScalarFunction("RS_CRS")
    @Description("The raster's CRS in a format, wkt1 or epsg, or NULL")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice crs(@SqlType(RasterType.NAME) Raster raster, @SqlType(VARCHAR) Slice format)
    {
        return call(() -> switch (Ascii.toLowerCase(format.toStringUtf8())) {
            case "wkt", "wkt1" -> crs(raster);
            case "epsg" -> raster.crs().srid() == 0 ? null : utf8Slice(raster.crs().toString());
            default -> throw invalid("The CRS format '%s' is not supported: use 'wkt1' or 'epsg'", format.toStringUtf8());
        });
    }

    @ScalarFunction("RS_SetSRID")
    @Description("The same pixels under another EPSG code, or under no CRS for 0")
    @SqlType(RasterType.NAME)
    public static Raster setSrid(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long srid)
    {
        return call(() -> raster.relabel(raster.grid(), Crs.ofSrid(toInt(srid, "The SRID"))));
    }

    @ScalarFunction("RS_SetCRS")
    @Description("The same pixels under another CRS, given as EPSG:<code> or as WKT")
    @SqlType(RasterType.NAME)
    public static Raster setCrs(@SqlType(RasterType.NAME) Raster raster, @SqlType(VARCHAR) Slice crs)
    {
        return call(() -> raster.relabel(raster.grid(), CoordinateSystems.parse(crs.toStringUtf8())));
    }
}
