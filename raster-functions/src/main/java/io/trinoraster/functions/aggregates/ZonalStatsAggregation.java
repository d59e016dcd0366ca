package io.trinoraster.functions.aggregates;

import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.ValueCounts;
import io.trinoraster.functions.RasterType;
import io.trinoraster.functions.zones.ZonalFunctions;

import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.zones.ZonalFunctions.STATISTICS_TYPE;
import static io.trinoraster.functions.zones.ZonalFunctions.statisticsRow;
import static io.trinoraster.functions.zones.ZoneArguments.rule;

@AggregationFunction("RS_ZonalStats_Aggr")
@Description("All statistics of the pixels under a zone, over all rasters of a group")
public final class ZonalStatsAggregation
{
    private ZonalStatsAggregation() {}

    @InputFunction
    public static void input(
            @AggregationState ValueCountsState state,
            @SqlType(RasterType.NAME) Raster raster,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock zones,
            @BlockIndex int position)
    {
        input(state, raster, zones, position, 1);
    }

    @InputFunction
    public static void input(
            @AggregationState ValueCountsState state,
            @SqlType(RasterType.NAME) Raster raster,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock zones,
            @BlockIndex int position,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        input(state, raster, zones, position, band, false);
    }

    @InputFunction
    public static void input(
            @AggregationState ValueCountsState state,
            @SqlType(RasterType.NAME) Raster raster,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock zones,
            @BlockIndex int position,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched)
    {
        run(() -> {
            Band source = raster.band(band);
            state.placer().find(raster, state.geometries().read(zones, position)).ifPresent(placed -> state.add(source, raster.pixelType(), placed, rule(allTouched)));
        });
    }

    @CombineFunction
    public static void combine(@AggregationState ValueCountsState state, @AggregationState ValueCountsState other)
    {
        run(() -> state.merge(other, ValueCounts::addAll));
    }

    @SqlNullable
    @OutputFunction(ZonalFunctions.STATISTICS)
    public static void output(@AggregationState ValueCountsState state, BlockBuilder output)
    {
        run(() -> state.counts().ifPresentOrElse(counts -> STATISTICS_TYPE.writeObject(output, statisticsRow(counts)), output::appendNull));
    }
}
