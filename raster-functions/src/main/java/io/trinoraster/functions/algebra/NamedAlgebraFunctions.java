package io.trinoraster.functions.algebra;

import io.airlift.slice.Slice;
import io.trino.spi.block.SqlMap;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.VarcharType;
import io.trinoraster.core.algebra.MapAlgebra;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.RasterType.RASTER;
import static io.trinoraster.functions.SqlValues.toOptional;

public final class NamedAlgebraFunctions
{
    private static final String RASTERS = "map(varchar," + RasterType.NAME + ")";

    private NamedAlgebraFunctions() {}

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster with a Jiffle script that reads the rasters of a map by their keys")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RASTERS) SqlMap rasters,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script)
    {
        return mapAlgebra(rasters, type, script, null);
    }

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster from those of a map, and stores null results as the nodata value")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RASTERS) SqlMap rasters,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType(DOUBLE) Double noData)
    {
        return mapAlgebra(rasters, type, script, noData, 1);
    }

    @ScalarFunction("RS_MapAlgebra")
    @Description("Computes a raster of several bands from the rasters of a map")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public static Raster mapAlgebra(
            @SqlType(RASTERS) SqlMap rasters,
            @SqlNullable @SqlType(VARCHAR) Slice type,
            @SqlType(VARCHAR) Slice script,
            @SqlNullable @SqlType(DOUBLE) Double noData,
            @SqlType(BIGINT) long bandCount)
    {
        return call(() -> {
            Map<String, Integer> positions = positionsByKey(rasters);
            String text = script.toStringUtf8();
            Map<String, Raster> used = new LinkedHashMap<>();
            for (String key : MapAlgebra.keysUsed(text, positions.keySet())) {
                if (rasters.getRawValueBlock().isNull(positions.get(key))) {
                    return null;
                }
                used.put(key, RASTER.getObject(rasters.getRawValueBlock(), positions.get(key)));
            }
            PixelType resultType = type == null ? used.values().stream().map(Raster::pixelType).reduce(PixelType::widen).orElseThrow() : PixelType.parse(type.toStringUtf8());
            return MapAlgebra.run(used, resultType, text, toOptional(noData), bandCount);
        });
    }

    private static Map<String, Integer> positionsByKey(SqlMap map)
    {
        return IntStream.range(map.getRawOffset(), map.getRawOffset() + map.getSize()).boxed()
                .collect(toImmutableMap(position -> VarcharType.VARCHAR.getSlice(map.getRawKeyBlock(), position).toStringUtf8(), position -> position));
    }
}
