package io.trinoraster.functions.areas;

import io.trino.spi.block.SqlMap;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.MapType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.areas.AreaHistogram;
import io.trinoraster.core.areas.PixelAreas;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.WeightedStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.block.MapValueBuilder.buildMapValue;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;

public final class AreaFunctions
{
    private static final String HISTOGRAM = "map(double,double)";

    private final ZonePlacer placer = new ZonePlacer(WeightedStatistics::withoutOverlaps);

    @ScalarFunction("RS_PixelArea")
    @Description("A raster of each pixel's square metres on the ellipsoid")
    @SqlType(RasterType.NAME)
    public static Raster pixelArea(@SqlType(RasterType.NAME) Raster raster)
    {
        return call(() -> PixelAreas.render(raster));
    }

    @ScalarFunction("RS_AreaHistogram")
    @Description("Square metres of each value under a zone")
    @SqlNullable
    @SqlType(HISTOGRAM)
    public SqlMap areaHistogram(@TypeParameter(HISTOGRAM) Type type, @SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.GEOMETRY) Geometry zone)
    {
        return areaHistogram(type, raster, zone, 1);
    }

    @ScalarFunction("RS_AreaHistogram")
    @Description("Square metres of each value under a zone, given band")
    @SqlNullable
    @SqlType(HISTOGRAM)
    public SqlMap areaHistogram(
            @TypeParameter(HISTOGRAM) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry zone,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            Band source = raster.band(band);
            return placer.find(raster, zone).map(placed -> toMap((MapType) type, AreaHistogram.of(raster, source, placed))).orElse(null);
        });
    }

    private static SqlMap toMap(MapType type, AreaHistogram histogram)
    {
        double[] values = histogram.values();
        return buildMapValue(type, values.length, (keys, areas) -> {
            for (double value : values) {
                DOUBLE.writeDouble(keys, value);
                DOUBLE.writeDouble(areas, histogram.area(value));
            }
        });
    }
}
