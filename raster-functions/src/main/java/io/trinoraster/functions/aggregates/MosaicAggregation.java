package io.trinoraster.functions.aggregates;

import io.airlift.slice.Slice;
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

import static io.airlift.slice.Slices.utf8Slice;
import static io.trinoraster.functions.CoreCalls.run;

@AggregationFunction(value = "RS_Mosaic_Aggr", isOrderSensitive = true)
@Description("One raster from all rasters of a group, by first, last, min, max, sum, count, mean, stddev, median, mode or a percentile")
public final class MosaicAggregation
{
    private static final Slice DEFAULT_METHOD = utf8Slice("first");

    private MosaicAggregation() {}

    @InputFunction
    public static void input(@AggregationState MosaicState state, @SqlType(RasterType.NAME) Raster raster)
    {
        input(state, raster, DEFAULT_METHOD);
    }

    @InputFunction
    public static void input(@AggregationState MosaicState state, @SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.VARCHAR) Slice method)
    {
        run(() -> state.add(MosaicMethod.parse(method.toStringUtf8()), raster, 0));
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
