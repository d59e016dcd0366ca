package io.trinoraster.functions.formats;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.formats.ascii.AsciiGridReader;
import io.trinoraster.core.formats.netcdf.NetCdf;
import io.trinoraster.core.geotiff.GeoTiff;
import io.trinoraster.core.io.ArraySource;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.VARBINARY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;

public final class ReadFunctions
{
    private ReadFunctions() {}

    @ScalarFunction("RS_FromGeoTiff")
    @Description("Reads a GeoTIFF, and applies its scale and offset")
    @SqlType(RasterType.NAME)
    public static Raster fromGeoTiff(@SqlType(VARBINARY) Slice bytes)
    {
        return fromGeoTiff(bytes, true);
    }

    @ScalarFunction("RS_FromGeoTiff")
    @Description("Reads a GeoTIFF, and applies its scale and offset if autoRescale is true")
    @SqlType(RasterType.NAME)
    public static Raster fromGeoTiff(@SqlType(VARBINARY) Slice bytes, @SqlType(BOOLEAN) boolean autoRescale)
    {
        return call(() -> GeoTiff.readRaster(source("RS_FromGeoTiff", bytes), autoRescale ? Scaling.APPLY : Scaling.KEEP));
    }

    @ScalarFunction("RS_FromArcInfoAsciiGrid")
    @Description("Reads an Esri ASCII grid")
    @SqlType(RasterType.NAME)
    public static Raster fromArcInfoAsciiGrid(@SqlType(VARBINARY) Slice bytes)
    {
        return call(() -> AsciiGridReader.read(source("RS_FromArcInfoAsciiGrid", bytes)));
    }

    @ScalarFunction("RS_FromNetCDF")
    @Description("Reads a variable of a NetCDF file, with a band for each step")
    @SqlType(RasterType.NAME)
    public static Raster fromNetCdf(@SqlType(VARBINARY) Slice bytes, @SqlType(VARCHAR) Slice variable)
    {
        return call(() -> NetCdf.read(source("RS_FromNetCDF", bytes), variable.toStringUtf8()));
    }

    @ScalarFunction("RS_FromNetCDF")
    @Description("Reads a variable of a NetCDF file, with the named dimensions as the grid")
    @SqlType(RasterType.NAME)
    public static Raster fromNetCdf(@SqlType(VARBINARY) Slice bytes, @SqlType(VARCHAR) Slice variable, @SqlType(VARCHAR) Slice longitudeDimension, @SqlType(VARCHAR) Slice latitudeDimension)
    {
        return call(() -> NetCdf.read(source("RS_FromNetCDF", bytes), variable.toStringUtf8(), longitudeDimension.toStringUtf8(), latitudeDimension.toStringUtf8()));
    }

    @ScalarFunction("RS_NetCDFInfo")
    @Description("Lists the variables of a NetCDF file that can be rasters, with their dimensions")
    @SqlType(VARCHAR)
    public static Slice netCdfInfo(@SqlType(VARBINARY) Slice bytes)
    {
        return call(() -> utf8Slice(NetCdf.describe(source("RS_NetCDFInfo", bytes))));
    }

    private static ArraySource source(String function, Slice bytes)
    {
        return new ArraySource("the bytes given to " + function, bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
    }
}
