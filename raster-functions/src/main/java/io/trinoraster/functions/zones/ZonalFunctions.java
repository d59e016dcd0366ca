package io.trinoraster.functions.zones;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.ValueCounter;
import io.trinoraster.core.zones.ZonalStatistic;
import io.trinoraster.core.zones.ZonalStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toRow;
import static io.trinoraster.functions.zones.ZoneArguments.invalidPixels;
import static io.trinoraster.functions.zones.ZoneArguments.place;
import static io.trinoraster.functions.zones.ZoneArguments.rule;

public final class ZonalFunctions
{
    public static final String STATISTICS = "row(count double, sum double, mean double, median double, mode double, stddev double, variance double, min double, max double)";
    public static final RowType STATISTICS_TYPE = RowType.anonymous(Collections.nCopies(ZonalStatistic.values().length, DOUBLE));

    private static final String STATISTICS_ARRAY = "array(" + STATISTICS + ")";

    private final ZonePlacer placer = new ZonePlacer();

    @ScalarFunction("RS_ZonalStatsAllBands")
    @Description("All statistics of each band's pixels under a zone")
    @SqlNullable
    @SqlType(STATISTICS_ARRAY)
    public Block zonalStatsAllBands(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.GEOMETRY) Geometry zone)
    {
        return zonalStatsAllBands(raster, zone, false);
    }

    @ScalarFunction("RS_ZonalStatsAllBands")
    @Description("All statistics of each band's pixels under a zone, given allTouched")
    @SqlNullable
    @SqlType(STATISTICS_ARRAY)
    public Block zonalStatsAllBands(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry zone,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched)
    {
        return zonalStatsAllBands(raster, zone, allTouched, true);
    }

    @ScalarFunction("RS_ZonalStatsAllBands")
    @Description("All statistics of each band's pixels under a zone, given allTouched and excludeNoData")
    @SqlNullable
    @SqlType(STATISTICS_ARRAY)
    public Block zonalStatsAllBands(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry zone,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlType(StandardTypes.BOOLEAN) boolean excludeNoData)
    {
        return zonalStatsAllBands(raster, zone, allTouched, excludeNoData, true);
    }

    @ScalarFunction("RS_ZonalStatsAllBands")
    @Description("All statistics of each band's pixels under a zone, given allTouched, excludeNoData and lenient")
    @SqlNullable
    @SqlType(STATISTICS_ARRAY)
    public Block zonalStatsAllBands(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry zone,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlType(StandardTypes.BOOLEAN) boolean excludeNoData,
            @SqlType(StandardTypes.BOOLEAN) boolean lenient)
    {
        return call(() -> place(placer, raster, zone, lenient)
                .map(placed -> statisticsArray(ZonalStatistics.countValues(raster.pixelType(), raster.bands(), placed, rule(allTouched), invalidPixels(excludeNoData))))
                .orElse(null));
    }

    public static SqlRow statisticsRow(ValueCounter counts)
    {
        ZonalStatistics statistics = ZonalStatistics.of(counts);
        return toRow(STATISTICS_TYPE, Arrays.stream(ZonalStatistic.values()).map(statistic -> orNull(statistics.value(statistic))).toArray());
    }

    private static Block statisticsArray(List<ValueCounter> bands)
    {
        BlockBuilder array = STATISTICS_TYPE.createBlockBuilder(null, bands.size());
        bands.forEach(counts -> STATISTICS_TYPE.writeObject(array, statisticsRow(counts)));
        return array.build();
    }

    static Double orNull(OptionalDouble value)
    {
        return value.isPresent() ? value.getAsDouble() : null;
    }
}
