package io.trinoraster.functions.formats;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.Raster;
import io.trinoraster.core.formats.AsciiGridWriter;
import io.trinoraster.core.formats.MatrixText;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.GeoTiffWriter;
import io.trinoraster.functions.RasterType;
import io.trinoraster.functions.needs.BandNumber;
import io.trinoraster.functions.needs.ReadsBand;

import static io.airlift.slice.Slices.utf8Slice;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARBINARY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.Calls.call;

public final class WriteFunctions
{
    private static final int MATRIX_DECIMALS = 6;

    private WriteFunctions() {}

    @ScalarFunction("RS_AsGeoTiff")
    @Description("The raster as an uncompressed GeoTIFF")
    @SqlType(VARBINARY)
    public static Slice asGeoTiff(@SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> wrappedBuffer(GeoTiffWriter.write(raster, Encoding.NONE)));
    }

    @ScalarFunction("RS_AsGeoTiff")
    @Description("The raster as a GeoTIFF with a compression and a quality from 0 to 1")
    @SqlType(VARBINARY)
    public static Slice asGeoTiff(@SqlType(RasterType.NAME) Raster raster, @SqlType(VARCHAR) Slice compression, @SqlType(DOUBLE) double quality)
    {
        return call(() -> wrappedBuffer(GeoTiffWriter.write(raster, Encoding.of(compression.toStringUtf8(), quality))));
    }

    @ScalarFunction("RS_AsArcGrid")
    @Description("The first band as an Esri ASCII grid")
    @SqlType(VARBINARY)
    public static Slice asArcGrid(@ReadsBand @SqlType(RasterType.NAME) Raster raster)
    {
        return asArcGrid(raster, 0);
    }

    @ScalarFunction("RS_AsArcGrid")
    @Description("A band, counted from 0, as an Esri ASCII grid")
    @SqlType(VARBINARY)
    public static Slice asArcGrid(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long sourceBand)
    {
        return call(() -> utf8Slice(AsciiGridWriter.write(raster, sourceBand)));
    }

    @ScalarFunction("RS_AsMatrix")
    @Description("Band 1 as a table of text")
    @SqlType(VARCHAR)
    public static Slice asMatrix(@ReadsBand @SqlType(RasterType.NAME) Raster raster)
    {
        return asMatrix(raster, 1);
    }

    @ScalarFunction("RS_AsMatrix")
    @Description("A band as a table of text")
    @SqlType(VARCHAR)
    public static Slice asMatrix(@ReadsBand @SqlType(RasterType.NAME) Raster raster, @BandNumber @SqlType(BIGINT) long band)
    {
        return asMatrix(raster, band, MATRIX_DECIMALS);
    }

    @ScalarFunction("RS_AsMatrix")
    @Description("A band as a table of text, with at most so many decimals")
    @SqlType(VARCHAR)
    public static Slice asMatrix(@ReadsBand @SqlType(RasterType.NAME) Raster raster, @BandNumber @SqlType(BIGINT) long band, @SqlType(BIGINT) long decimals)
    {
        return call(() -> utf8Slice(MatrixText.write(raster, band, decimals)));
    }
}
