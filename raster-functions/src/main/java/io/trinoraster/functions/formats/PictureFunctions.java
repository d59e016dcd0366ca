package io.trinoraster.functions.formats;

import com.google.common.primitives.Longs;
import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.formats.ColorMap;
import io.trinoraster.core.formats.Picture;
import io.trinoraster.core.formats.Stretch;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import java.util.Base64;

import static io.airlift.slice.Slices.utf8Slice;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARBINARY;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toBandNumbers;

public final class PictureFunctions
{
    private static final long FULL_WIDTH = Long.MAX_VALUE;
    private static final int IMAGE_WIDTH = 200;

    private PictureFunctions() {}

    @ScalarFunction("RS_AsPNG")
    @Description("The raster as a PNG")
    @SqlType(VARBINARY)
    public static Slice asPng(@SqlType(RasterType.NAME) Raster raster)
    {
        return asPng(raster, FULL_WIDTH);
    }

    @ScalarFunction("RS_AsPNG")
    @Description("The raster as a PNG of at most maxWidth pixels across")
    @SqlType(VARBINARY)
    public static Slice asPng(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long maxWidth)
    {
        return call(() -> wrappedBuffer(new Picture(raster, maxWidth).plainPng()));
    }

    @ScalarFunction("RS_AsPNG")
    @Description("Band 1 as a PNG, with a colour map spread from min to max")
    @SqlType(VARBINARY)
    public static Slice asColoredPng(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(VARCHAR) Slice colorMap,
            @SqlType(DOUBLE) double min,
            @SqlType(DOUBLE) double max)
    {
        return asColoredPng(raster, colorMap, min, max, FULL_WIDTH);
    }

    @ScalarFunction("RS_AsPNG")
    @Description("Band 1 as a PNG of at most maxWidth pixels across, with a colour map spread from min to max")
    @SqlType(VARBINARY)
    public static Slice asColoredPng(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(VARCHAR) Slice colorMap,
            @SqlType(DOUBLE) double min,
            @SqlType(DOUBLE) double max,
            @SqlType(BIGINT) long maxWidth)
    {
        return call(() -> wrappedBuffer(new Picture(raster, maxWidth).coloredPng(ColorMap.parse(colorMap.toStringUtf8()), new Stretch(min, max))));
    }

    @ScalarFunction("RS_AsPNG")
    @Description("Three bands as the red, green and blue of a PNG, stretched from min to max")
    @SqlType(VARBINARY)
    public static Slice asCompositePng(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType("array(bigint)") Block bands,
            @SqlType(DOUBLE) double min,
            @SqlType(DOUBLE) double max)
    {
        return asCompositePng(raster, bands, min, max, FULL_WIDTH);
    }

    @ScalarFunction("RS_AsPNG")
    @Description("Three bands as the red, green and blue of a PNG of at most maxWidth pixels across, stretched from min to max")
    @SqlType(VARBINARY)
    public static Slice asCompositePng(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType("array(bigint)") Block bands,
            @SqlType(DOUBLE) double min,
            @SqlType(DOUBLE) double max,
            @SqlType(BIGINT) long maxWidth)
    {
        return call(() -> wrappedBuffer(new Picture(raster, maxWidth).compositePng(Longs.asList(toBandNumbers(bands)), new Stretch(min, max))));
    }

    @ScalarFunction("RS_AsBase64")
    @Description("The raster as a PNG in Base64")
    @SqlType(VARCHAR)
    public static Slice asBase64(@SqlType(RasterType.NAME) Raster raster)
    {
        return asBase64(raster, FULL_WIDTH);
    }

    @ScalarFunction("RS_AsBase64")
    @Description("The raster as a PNG in Base64, of at most maxWidth pixels across")
    @SqlType(VARCHAR)
    public static Slice asBase64(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long maxWidth)
    {
        return call(() -> utf8Slice(base64(raster, maxWidth)));
    }

    @ScalarFunction("RS_AsImage")
    @Description("The raster as an HTML img element, 200 pixels wide")
    @SqlType(VARCHAR)
    public static Slice asImage(@SqlType(RasterType.NAME) Raster raster)
    {
        return asImage(raster, IMAGE_WIDTH);
    }

    @ScalarFunction("RS_AsImage")
    @Description("The raster as an HTML img element of a width")
    @SqlType(VARCHAR)
    public static Slice asImage(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long imageWidth)
    {
        return call(() -> utf8Slice("<img src=\"data:image/png;base64,%s\" width=\"%s\" />".formatted(base64(raster, imageWidth), imageWidth)));
    }

    private static String base64(Raster raster, long maxWidth)
    {
        byte[] png = new Picture(raster, maxWidth).plainPng();
        Limits.reserveResult("The picture in Base64", png.length * 4.0 / 3, WayOut.SMALLER_PICTURE);
        return Base64.getEncoder().encodeToString(png);
    }
}
