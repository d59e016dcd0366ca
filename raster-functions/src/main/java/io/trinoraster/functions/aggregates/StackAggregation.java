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
import io.trinoraster.functions.RasterSerde;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.RasterType.RASTER;

@AggregationFunction(value = "RS_Stack_Aggr", alias = "RS_Union_Aggr")
@Description("All bands of a group's rasters in one raster, in the order of an index")
public final class StackAggregation
{
    private StackAggregation() {}

    @InputFunction
    public static void input(@AggregationState StackState state, @SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long index)
    {
        IndexedRasters rasters = state.get().orElseGet(IndexedRasters::new);
        run(() -> rasters.add(index, RasterSerde.serialize(raster)));
        state.set(rasters);
    }

    @CombineFunction
    public static void combine(@AggregationState StackState state, @AggregationState StackState other)
    {
        run(() -> state.merge(other, IndexedRasters::addAll));
    }

    @SqlNullable
    @OutputFunction(RasterType.NAME)
    public static void output(@AggregationState StackState state, BlockBuilder output)
    {
        run(() -> state.get().map(IndexedRasters::stack).ifPresentOrElse(stack -> RASTER.writeObject(output, stack), output::appendNull));
    }
}
