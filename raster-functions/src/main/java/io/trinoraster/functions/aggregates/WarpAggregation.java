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
import io.trinoraster.core.grids.TileGrid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.PieceWarp;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.WarpTarget;
import io.trinoraster.functions.RasterType;

import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.RasterType.RASTER;

@AggregationFunction(value = "RS_Warp_Aggr", isOrderSensitive = true)
@Description("The rasters of a group, as pieces of one layer, on a reference's grid")
public final class WarpAggregation
{
    private WarpAggregation() {}

    @InputFunction
    public static void input(@AggregationState WarpState state, @SqlType(RasterType.NAME) Raster raster, @SqlType(RasterType.NAME) Raster reference)
    {
        run(() -> add(state, raster, TileGrid.targetOf(reference, Resampling.NEAREST)));
    }

    @InputFunction
    public static void input(@AggregationState WarpState state, @SqlType(RasterType.NAME) Raster raster, @SqlType(RasterType.NAME) Raster reference, @SqlType(StandardTypes.VARCHAR) Slice algorithm)
    {
        run(() -> add(state, raster, TileGrid.targetOf(reference, Resampling.parse(algorithm.toStringUtf8()))));
    }

    private static void add(WarpState state, Raster raster, WarpTarget target)
    {
        PieceWarp warp = state.get().orElseGet(() -> new PieceWarp(target));
        warp.checkTarget(target);
        warp.add(raster);
        state.set(warp);
    }

    @CombineFunction
    public static void combine(@AggregationState WarpState state, @AggregationState WarpState other)
    {
        run(() -> state.merge(other, PieceWarp::addAll));
    }

    @SqlNullable
    @OutputFunction(RasterType.NAME)
    public static void output(@AggregationState WarpState state, BlockBuilder output)
    {
        run(() -> state.get().ifPresentOrElse(warp -> RASTER.writeObject(output, warp.result()), output::appendNull));
    }
}
