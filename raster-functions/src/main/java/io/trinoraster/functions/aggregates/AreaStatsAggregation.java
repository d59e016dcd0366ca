package io.trinoraster.functions.aggregates;

import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.SqlRow;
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
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.areas.AreaStatistics;
import io.trinoraster.core.editing.Alignment;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.WeightedStatistics;
import io.trinoraster.functions.RasterType;

import java.util.Optional;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.SqlValues.toRow;

@AggregationFunction("RS_AreaStats_Aggr")
@Description("Square metres under a zone, and statistics in which each pixel weighs its covered ground, over all rasters of a group")
public final class AreaStatsAggregation
{
    private static final RowType STATISTICS_TYPE = RowType.anonymousRow(DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE);

    private AreaStatsAggregation() {}

    @InputFunction
    public static void input(
            @AggregationState AreaState state,
            @SqlType(RasterType.NAME) Raster raster,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock zones,
            @BlockIndex int position)
    {
        input(state, raster, zones, position, 1);
    }

    @InputFunction
    public static void input(
            @AggregationState AreaState state,
            @SqlType(RasterType.NAME) Raster raster,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock zones,
            @BlockIndex int position,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        run(() -> add(state, raster, raster.band(band), zones, position, Optional.empty()));
    }

    @InputFunction
    public static void input(
            @AggregationState AreaState state,
            @SqlType(RasterType.NAME) Raster raster,
            @BlockPosition @SqlType(StandardTypes.GEOMETRY) ValueBlock zones,
            @BlockIndex int position,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(RasterType.NAME) Raster weights)
    {
        run(() -> add(state, raster, raster.band(band), zones, position, Optional.of(weights)));
    }

    private static void add(AreaState state, Raster raster, Band band, ValueBlock zones, int position, Optional<Raster> weights)
    {
        state.areas().find(raster, zones, position).ifPresent(covered -> {
            weights.ifPresent(present -> Alignment.checkSameGrid(raster, present));
            AreaStatistics statistics = state.get().orElseGet(AreaStatistics::new);
            statistics.add(covered, band, weights.map(present -> present.band(1)));
            state.set(statistics);
        });
    }

    @CombineFunction
    public static void combine(@AggregationState AreaState state, @AggregationState AreaState other)
    {
        state.merge(other, AreaStatistics::addAll);
    }

    @SqlNullable
    @OutputFunction("row(area double, mean double, stddev double, min double, max double)")
    public static void output(@AggregationState AreaState state, BlockBuilder output)
    {
        state.get().ifPresentOrElse(statistics -> STATISTICS_TYPE.writeObject(output, statisticsRow(statistics)), output::appendNull);
    }

    private static SqlRow statisticsRow(AreaStatistics statistics)
    {
        WeightedStatistics values = statistics.values();
        if (values.weight() == 0) {
            return toRow(STATISTICS_TYPE, statistics.area(), null, null, null, null);
        }
        return toRow(STATISTICS_TYPE, statistics.area(), values.mean(), values.populationDeviation(), values.min(), values.max());
    }
}
