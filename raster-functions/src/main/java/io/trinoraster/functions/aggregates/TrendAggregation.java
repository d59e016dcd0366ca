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
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.mosaic.MosaicMethod;
import io.trinoraster.functions.RasterType;

import static io.trinoraster.functions.CoreCalls.run;

@AggregationFunction("RS_Trend_Aggr")
@Description("Each pixel's least-squares slope and intercept over time, as two bands")
public final class TrendAggregation
{
    private TrendAggregation() {}

    @InputFunction
    public static void input(@AggregationState MosaicState state, @SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.DOUBLE) double time)
    {
        run(() -> state.add(MosaicMethod.TREND, raster, time));
    }

    @CombineFunction
    public static void combine(@AggregationState MosaicState state, @AggregationState MosaicState other)
    {
        state.addAll(other);
    }

    @SqlNullable
    @OutputFunction(RasterType.NAME)
    public static void output(@AggregationState MosaicState state, BlockBuilder output)
    {
        state.writeResult(output);
    }
}
