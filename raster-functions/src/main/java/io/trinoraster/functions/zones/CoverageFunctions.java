package io.trinoraster.functions.zones;

import io.trino.spi.block.SqlRow;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.WeightedStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.RasterType;
import io.trinoraster.functions.values.SummaryFunctions;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toRow;

public final class CoverageFunctions
{
    private static final RowType STATISTICS_TYPE = RowType.anonymousRow(DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE);

    private final ZonePlacer placer = new ZonePlacer(WeightedStatistics::withoutOverlaps);

    @ScalarFunction("RS_ZonalStatsExact")
    @Description("Statistics of pixels weighted by the share of each that a zone covers")
    @SqlNullable
    @SqlType(SummaryFunctions.SUMMARY)
    public SqlRow zonalStatsExact(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.GEOMETRY) Geometry zone)
    {
        return zonalStatsExact(raster, zone, 1);
    }

    @ScalarFunction("RS_ZonalStatsExact")
    @Description("Statistics of pixels weighted by the share of each that a zone covers, given band")
    @SqlNullable
    @SqlType(SummaryFunctions.SUMMARY)
    public SqlRow zonalStatsExact(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry zone,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            Band source = raster.band(band);
            return placer.find(raster, zone).map(placed -> statisticsRow(WeightedStatistics.of(source, placed))).orElse(null);
        });
    }

    private static SqlRow statisticsRow(WeightedStatistics statistics)
    {
        if (statistics.weight() == 0) {
            return toRow(STATISTICS_TYPE, 0.0, null, null, null, null, null);
        }
        return toRow(STATISTICS_TYPE, statistics.weight(), statistics.sum(), statistics.mean(), statistics.populationDeviation(), statistics.min(), statistics.max());
    }
}
