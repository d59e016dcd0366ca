package io.trinoraster.functions.outdb;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.outdb.OutDbPixels;
import io.trinoraster.core.outdb.OutDbReader;
import io.trinoraster.core.outdb.ReaderOptions;
import io.trinoraster.functions.RasterType;

import static io.airlift.slice.Slices.EMPTY_SLICE;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;

/**
 * RS_FromPath is not deterministic, so that the planner neither reads a file nor puts what it read into a plan.
 */
public final class OutDbFunctions
{
    private OutDbFunctions() {}

    @ScalarFunction(value = "RS_FromPath", deterministic = false)
    @Description("Out-db raster that refers to a raster file")
    @SqlType(RasterType.NAME)
    public static Raster fromPath(@SqlType(VARCHAR) Slice path)
    {
        return fromPath(path, EMPTY_SLICE);
    }

    @ScalarFunction(value = "RS_FromPath", deterministic = false)
    @Description("Out-db raster that refers to a file, with reader options")
    @SqlType(RasterType.NAME)
    public static Raster fromPath(@SqlType(VARCHAR) Slice path, @SqlType(VARCHAR) Slice options)
    {
        return call(() -> {
            ReaderOptions parsed = ReaderOptions.parse(options.toStringUtf8());
            return OutDbPixels.referTo(OutDbReader.current().open(path.toStringUtf8()), parsed.overview(), parsed.scaling());
        });
    }

    @ScalarFunction(value = "RS_FromPath", deterministic = false)
    @Description("Out-db raster that refers to a file, with reader options; the header is read at once whatever the flag says")
    @SqlType(RasterType.NAME)
    public static Raster fromPath(@SqlType(VARCHAR) Slice path, @SqlType(VARCHAR) Slice options, @SqlType(BOOLEAN) boolean eagerLoadMetadata)
    {
        return fromPath(path, options);
    }

    @ScalarFunction("RS_AsInDB")
    @Description("Raster that holds the pixels which an out-db raster refers to")
    @SqlType(RasterType.NAME)
    public static Raster asInDb(@SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> OutDbPixels.load(raster));
    }

    @ScalarFunction("RS_BandPath")
    @Description("File behind band 1, or NULL if it is in-db")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice bandPath(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandPath(raster, 1);
    }

    @ScalarFunction("RS_BandPath")
    @Description("File behind a band, or NULL if it is in-db")
    @SqlNullable
    @SqlType(VARCHAR)
    public static Slice bandPath(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long band)
    {
        return call(() -> raster.band(band).source().file().map(Slices::utf8Slice).orElse(null));
    }
}
