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

@AggregationFunction(value = "RS_BestPixel_Aggr", isOrderSensitive = true)
@Description("For each pixel, all bands of the raster with the highest value in a score band")
public final class BestPixelAggregation
{
    private BestPixelAggregation() {}

    @InputFunction
    public static void input(@AggregationState MosaicState state, @SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.BIGINT) long scoreBand)
    {
        run(() -> state.add(MosaicMethod.bestBy(scoreBand), raster, 0));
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
