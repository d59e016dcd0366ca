package io.trinoraster.functions.formats;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.formats.AsciiGridWriter;
import io.trinoraster.core.formats.MatrixText;
import io.trinoraster.core.geotiff.Encoding;
import io.trinoraster.core.geotiff.GeoTiffWriter;
import io.trinoraster.core.geotiff.Pyramid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.functions.RasterType;

import static io.airlift.slice.Slices.utf8Slice;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARBINARY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toInt;

public final class WriteFunctions
{
    private static final Slice COG_COMPRESSION = utf8Slice("Deflate");
    private static final int COG_TILE_SIZE = 256;
    private static final Slice COG_RESAMPLING = utf8Slice("Nearest");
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

    @ScalarFunction("RS_AsCOG")
    @Description("The raster as a cloud-optimized GeoTIFF")
    @SqlType(VARBINARY)
    public static Slice asCog(@SqlType(RasterType.NAME) Raster raster)
    {
        return asCog(raster, COG_COMPRESSION);
    }

    @ScalarFunction("RS_AsCOG")
    @Description("The raster as a cloud-optimized GeoTIFF, with a compression")
    @SqlType(VARBINARY)
    public static Slice asCog(@SqlType(RasterType.NAME) Raster raster, @SqlType(VARCHAR) Slice compression)
    {
        return asCog(raster, compression, COG_TILE_SIZE);
    }

    @ScalarFunction("RS_AsCOG")
    @Description("The raster as a cloud-optimized GeoTIFF, with a compression and tile size")
    @SqlType(VARBINARY)
    public static Slice asCog(@SqlType(RasterType.NAME) Raster raster, @SqlType(VARCHAR) Slice compression, @SqlType(BIGINT) long tileSize)
    {
        return asCog(raster, compression, tileSize, Encoding.defaultQuality(compression.toStringUtf8()));
    }

    @ScalarFunction("RS_AsCOG")
    @Description("The raster as a cloud-optimized GeoTIFF, with a compression, tile size and quality")
    @SqlType(VARBINARY)
    public static Slice asCog(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(VARCHAR) Slice compression,
            @SqlType(BIGINT) long tileSize,
            @SqlType(DOUBLE) double quality)
    {
        return asCog(raster, compression, tileSize, quality, COG_RESAMPLING);
    }

    @ScalarFunction("RS_AsCOG")
    @Description("The raster as a cloud-optimized GeoTIFF, with a compression, tile size, quality and resampling")
    @SqlType(VARBINARY)
    public static Slice asCog(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(VARCHAR) Slice compression,
            @SqlType(BIGINT) long tileSize,
            @SqlType(DOUBLE) double quality,
            @SqlType(VARCHAR) Slice resampling)
    {
        return asCog(raster, compression, tileSize, quality, resampling, Pyramid.AUTOMATIC);
    }

    @ScalarFunction("RS_AsCOG")
    @Description("The raster as a cloud-optimized GeoTIFF, with a compression, tile size, quality, resampling and overview count")
    @SqlType(VARBINARY)
    public static Slice asCog(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(VARCHAR) Slice compression,
            @SqlType(BIGINT) long tileSize,
            @SqlType(DOUBLE) double quality,
            @SqlType(VARCHAR) Slice resampling,
            @SqlType(BIGINT) long overviewCount)
    {
        return call(() -> wrappedBuffer(GeoTiffWriter.writeCloudOptimized(
                raster,
                Encoding.of(compression.toStringUtf8(), quality),
                new Pyramid(toInt(tileSize, "tileSize"), Resampling.parse(resampling.toStringUtf8()), toInt(overviewCount, "overviewCount")))));
    }

    @ScalarFunction("RS_AsArcGrid")
    @Description("The first band as an Esri ASCII grid")
    @SqlType(VARBINARY)
    public static Slice asArcGrid(@SqlType(RasterType.NAME) Raster raster)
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
    public static Slice asMatrix(@SqlType(RasterType.NAME) Raster raster)
    {
        return asMatrix(raster, 1);
    }

    @ScalarFunction("RS_AsMatrix")
    @Description("A band as a table of text")
    @SqlType(VARCHAR)
    public static Slice asMatrix(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return asMatrix(raster, band, MATRIX_DECIMALS);
    }

    @ScalarFunction("RS_AsMatrix")
    @Description("A band as a table of text, with at most so many decimals")
    @SqlType(VARCHAR)
    public static Slice asMatrix(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band, @SqlType(BIGINT) long decimals)
    {
        return call(() -> utf8Slice(MatrixText.write(raster, band, decimals)));
    }
}
