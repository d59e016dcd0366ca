package io.trinoraster.functions.zones;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.SqlMap;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.MapType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.BandValues;
import io.trinoraster.core.zones.Histogram;
import io.trinoraster.core.zones.InvalidPixels;
import io.trinoraster.core.zones.ValueCounter;
import io.trinoraster.core.zones.ZonalStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import java.util.List;

import static io.trino.spi.block.MapValueBuilder.buildMapValue;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.zones.ZoneArguments.rule;

public final class HistogramFunctions
{
    private static final String HISTOGRAM = "map(double,bigint)";

    private final ZonePlacer placer = new ZonePlacer();

    @ScalarFunction("RS_ValueCount")
    @Description("Number of valid pixels with each value")
    @SqlType(HISTOGRAM)
    public static SqlMap valueCount(@TypeParameter(HISTOGRAM) Type type, @SqlType(RasterType.NAME) Raster raster)
    {
        return valueCount(type, raster, 1);
    }

    @ScalarFunction("RS_ValueCount")
    @Description("Number of valid pixels with each value, given band")
    @SqlType(HISTOGRAM)
    public static SqlMap valueCount(
            @TypeParameter(HISTOGRAM) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return call(() -> {
            ValueCounter counts = ValueCounter.of(raster.pixelType());
            BandValues.feed(raster.band(band), raster.grid().window(), counts);
            return toMap(type, counts);
        });
    }

    @ScalarFunction("RS_ZonalHistogram")
    @Description("Number of valid pixels with each value under a zone")
    @SqlNullable
    @SqlType(HISTOGRAM)
    public SqlMap zonalHistogram(@TypeParameter(HISTOGRAM) Type type, @SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.GEOMETRY) Geometry zone)
    {
        return zonalHistogram(type, raster, zone, 1);
    }

    @ScalarFunction("RS_ZonalHistogram")
    @Description("Number of valid pixels with each value under a zone, given band")
    @SqlNullable
    @SqlType(HISTOGRAM)
    public SqlMap zonalHistogram(
            @TypeParameter(HISTOGRAM) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry zone,
            @SqlType(StandardTypes.BIGINT) long band)
    {
        return zonalHistogram(type, raster, zone, band, false);
    }

    @ScalarFunction("RS_ZonalHistogram")
    @Description("Number of valid pixels with each value under a zone, given band and allTouched")
    @SqlNullable
    @SqlType(HISTOGRAM)
    public SqlMap zonalHistogram(
            @TypeParameter(HISTOGRAM) Type type,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.GEOMETRY) Geometry zone,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched)
    {
        return call(() -> {
            List<Band> bands = ImmutableList.of(raster.band(band));
            return placer.find(raster, zone)
                    .map(placed -> toMap(type, ZonalStatistics.countValues(raster.pixelType(), bands, placed, rule(allTouched), InvalidPixels.SKIPPED).getFirst()))
                    .orElse(null);
        });
    }

    private static SqlMap toMap(Type type, ValueCounter counts)
    {
        Histogram histogram = counts.histogram();
        return buildMapValue((MapType) type, histogram.values().length, (keys, values) -> {
            for (int i = 0; i < histogram.values().length; i++) {
                DOUBLE.writeDouble(keys, histogram.values()[i]);
                BIGINT.writeLong(values, histogram.counts()[i]);
            }
        });
    }
}
