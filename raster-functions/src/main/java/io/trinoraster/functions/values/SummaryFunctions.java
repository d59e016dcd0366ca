package io.trinoraster.functions.values;

import io.airlift.slice.Slice;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.statistics.Statistic;
import io.trinoraster.core.statistics.Summaries;
import io.trinoraster.core.statistics.Summary;
import io.trinoraster.functions.RasterType;

import java.util.Arrays;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.SqlValues.toRow;

public final class SummaryFunctions
{
    public static final String SUMMARY = "row(count double, sum double, mean double, stddev double, min double, max double)";

    private static final RowType SUMMARY_TYPE = RowType.anonymousRow(DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE);
    private static final Statistic[] STATISTICS = Statistic.values();

    private SummaryFunctions() {}

    @ScalarFunction("RS_Count")
    @Description("Number of valid pixels in band 1")
    @SqlType(StandardTypes.BIGINT)
    public static long count(@SqlType(RasterType.NAME) Raster raster)
    {
        return count(raster, 1);
    }

    @ScalarFunction("RS_Count")
    @Description("Number of valid pixels in a band")
    @SqlType(StandardTypes.BIGINT)
    public static long count(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long band)
    {
        return count(raster, band, true);
    }

    @ScalarFunction("RS_Count")
    @Description("Number of pixels in a band, with or without the invalid ones")
    @SqlType(StandardTypes.BIGINT)
    public static long count(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.BOOLEAN) boolean excludeNoData)
    {
        if (excludeNoData) {
            return summarize(raster, band, true).count();
        }
        run(() -> raster.band(band));
        return raster.grid().size();
    }

    @ScalarFunction("RS_SummaryStats")
    @Description("The count, sum, mean, stddev, min or max of the valid pixels of band 1")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public static Double summaryStats(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.VARCHAR) Slice statistic)
    {
        return summaryStats(raster, statistic, 1);
    }

    @ScalarFunction("RS_SummaryStats")
    @Description("The count, sum, mean, stddev, min or max of the valid pixels of a band")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public static Double summaryStats(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.VARCHAR) Slice statistic,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return summaryStats(raster, statistic, band, true);
    }

    @ScalarFunction("RS_SummaryStats")
    @Description("The count, sum, mean, stddev, min or max of a band, with or without its nodata pixels")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public static Double summaryStats(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.VARCHAR) Slice statistic,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.BOOLEAN) boolean excludeNoData)
    {
        return call(() -> {
            Statistic wanted = Statistic.named(statistic.toStringUtf8());
            return wanted.of(excludeNoData && wanted.followsFromTotal() ? Summaries.totalOf(raster.band(band), raster.grid().window()) : summarize(raster, band, excludeNoData));
        });
    }

    @ScalarFunction("RS_SummaryStatsAll")
    @Description("Count, sum, mean, stddev, min and max of the valid pixels of band 1")
    @SqlType(SUMMARY)
    public static SqlRow summaryStatsAll(@SqlType(RasterType.NAME) Raster raster)
    {
        return summaryStatsAll(raster, 1);
    }

    @ScalarFunction("RS_SummaryStatsAll")
    @Description("Count, sum, mean, stddev, min and max of the valid pixels of a band")
    @SqlType(SUMMARY)
    public static SqlRow summaryStatsAll(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long band)
    {
        return summaryStatsAll(raster, band, true);
    }

    @ScalarFunction("RS_SummaryStatsAll")
    @Description("Count, sum, mean, stddev, min and max of a band, with or without its nodata pixels")
    @SqlType(SUMMARY)
    public static SqlRow summaryStatsAll(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.BOOLEAN) boolean excludeNoData)
    {
        return summaryRow(summarize(raster, band, excludeNoData));
    }

    @ScalarFunction("RS_BandIsNoData")
    @Description("Whether band 1 has no valid pixel")
    @SqlType(StandardTypes.BOOLEAN)
    public static boolean bandIsNoData(@SqlType(RasterType.NAME) Raster raster)
    {
        return bandIsNoData(raster, 1);
    }

    @ScalarFunction("RS_BandIsNoData")
    @Description("Whether a band has no valid pixel")
    @SqlType(StandardTypes.BOOLEAN)
    public static boolean bandIsNoData(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long band)
    {
        return count(raster, band) == 0;
    }

    public static SqlRow summaryRow(Summary summary)
    {
        Object[] fields = new Object[STATISTICS.length];
        Arrays.setAll(fields, index -> STATISTICS[index].of(summary));
        return toRow(SUMMARY_TYPE, fields);
    }

    private static Summary summarize(Raster raster, long band, boolean excludeNoData)
    {
        Window window = raster.grid().window();
        return call(() -> excludeNoData ? Summaries.of(raster.band(band), window) : Summaries.ofAllSamples(raster.band(band), window));
    }
}
