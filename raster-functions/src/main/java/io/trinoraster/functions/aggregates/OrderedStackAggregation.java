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
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trinoraster.functions.CoreCalls.run;

@AggregationFunction(value = "RS_Stack_Aggr", isOrderSensitive = true)
@Description("All bands of a group's rasters in one raster, in the order of the call's ORDER BY")
public final class OrderedStackAggregation
{
    private OrderedStackAggregation() {}

    @InputFunction
    public static void input(@AggregationState StackState state, @SqlType(RasterType.NAME) Raster raster)
    {
        StackAggregation.input(state, raster, state.get().map(rasters -> rasters.byIndex().size()).orElse(0));
    }

    @CombineFunction
    public static void combine(@AggregationState StackState state, @AggregationState StackState other)
    {
        run(() -> state.merge(other, IndexedRasters::appendAll));
    }

    @SqlNullable
    @OutputFunction(RasterType.NAME)
    public static void output(@AggregationState StackState state, BlockBuilder output)
    {
        StackAggregation.output(state, output);
    }
}
