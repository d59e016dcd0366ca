package io.trinoraster.functions.neighbourhoods;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.neighbourhoods.Focal;
import io.trinoraster.core.neighbourhoods.FocalStatistic;
import io.trinoraster.core.neighbourhoods.Sieve;
import io.trinoraster.core.proximity.Proximity;
import io.trinoraster.core.vectorize.Connectedness;
import io.trinoraster.functions.RasterType;

import static io.trinoraster.functions.CoreCalls.call;
import static java.lang.Double.POSITIVE_INFINITY;

public final class NeighbourhoodFunctions
{
    private NeighbourhoodFunctions() {}

    @ScalarFunction("RS_Focal")
    @Description("A statistic of the valid pixels in the square around each valid pixel")
    @SqlType(RasterType.NAME)
    public static Raster focal(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.VARCHAR) Slice statistic,
            @SqlType(StandardTypes.BIGINT) long radius)
    {
        return call(() -> Focal.compute(raster, raster.band(band), FocalStatistic.parse(statistic.toStringUtf8()), radius));
    }

    @ScalarFunction("RS_Sieve")
    @Description("A band whose small patches have their largest neighbour's value")
    @SqlType(RasterType.NAME)
    public static Raster sieve(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.BIGINT) long minPixels)
    {
        return sieve(raster, band, minPixels, 4);
    }

    @ScalarFunction("RS_Sieve")
    @Description("A band whose small patches have their largest neighbour's value, given a connectedness of 4 or 8")
    @SqlType(RasterType.NAME)
    public static Raster sieve(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.BIGINT) long minPixels,
            @SqlType(StandardTypes.BIGINT) long connectedness)
    {
        return call(() -> Sieve.apply(raster, raster.band(band), minPixels, Connectedness.ofNeighbours(connectedness)));
    }

    @ScalarFunction("RS_Proximity")
    @Description("Metres to the nearest valid pixel that is not 0")
    @SqlType(RasterType.NAME)
    public static Raster proximity(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long band)
    {
        return proximity(raster, band, POSITIVE_INFINITY);
    }

    @ScalarFunction("RS_Proximity")
    @Description("Metres to the nearest valid pixel that is not 0, invalid beyond maxDistance")
    @SqlType(RasterType.NAME)
    public static Raster proximity(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.DOUBLE) double maxDistance)
    {
        return call(() -> Proximity.compute(raster, raster.band(band), maxDistance));
    }
}
