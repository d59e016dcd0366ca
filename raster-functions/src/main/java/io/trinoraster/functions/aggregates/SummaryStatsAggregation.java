package io.trinoraster.functions.aggregates;

import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.statistics.Summaries;
import io.trinoraster.functions.RasterType;
import io.trinoraster.functions.values.SummaryFunctions;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.values.SummaryFunctions.summaryRow;

@AggregationFunction("RS_SummaryStats_Aggr")
@Description("Count, sum, mean, stddev, min and max of the valid pixels of all rasters of a group")
public final class SummaryStatsAggregation
{
    private static final RowType SUMMARY_TYPE = RowType.anonymousRow(DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE, DOUBLE);

    private SummaryStatsAggregation() {}

    @InputFunction
    public static void input(@AggregationState SummaryState state, @SqlType(RasterType.NAME) Raster raster)
    {
        input(state, raster, 1);
    }

    @InputFunction
    public static void input(
            @AggregationState SummaryState state,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        run(() -> state.add(Summaries.of(raster.band(band), raster.grid().window())));
    }

    @CombineFunction
    public static void combine(@AggregationState SummaryState state, @AggregationState SummaryState other)
    {
        other.get().ifPresent(state::add);
    }

    @SqlNullable
    @OutputFunction(SummaryFunctions.SUMMARY)
    public static void output(@AggregationState SummaryState state, BlockBuilder output)
    {
        run(() -> state.get().ifPresentOrElse(summary -> SUMMARY_TYPE.writeObject(output, summaryRow(summary)), output::appendNull));
    }
}
