package io.trinoraster.functions.classes;

import io.trino.spi.block.Block;
import io.trino.spi.block.SqlMap;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.classes.Classes;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;

import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toDoubles;

public final class ClassFunctions
{
    private ClassFunctions() {}

    @ScalarFunction("RS_Bucketize")
    @Description("How many of the ascending breaks are at or below each value")
    @SqlType(RasterType.NAME)
    public static Raster bucketize(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType("array(double)") Block breaks)
    {
        return call(() -> Classes.bucketize(raster, raster.band(band), toDoubles(breaks)));
    }

    @ScalarFunction("RS_Reclassify")
    @Description("The values that a map gives for those of a band; the rest invalid")
    @SqlType(RasterType.NAME)
    public static Raster reclassify(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType("map(double,double)") SqlMap classes)
    {
        double[] keys = toDoubles(classes.getRawKeyBlock().getRegion(classes.getRawOffset(), classes.getSize()));
        double[] values = toDoubles(classes.getRawValueBlock().getRegion(classes.getRawOffset(), classes.getSize()));
        return call(() -> Classes.reclassify(raster, raster.band(band), keys, values));
    }
}
