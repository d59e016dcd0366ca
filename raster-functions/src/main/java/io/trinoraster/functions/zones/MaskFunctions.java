package io.trinoraster.functions.zones;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.Burning;
import io.trinoraster.core.zones.Clipping;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.RasterType;
import org.locationtech.jts.geom.Geometry;

import java.util.OptionalDouble;

import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toOptional;
import static io.trinoraster.functions.zones.ZoneArguments.extent;
import static io.trinoraster.functions.zones.ZoneArguments.invalidPixels;
import static io.trinoraster.functions.zones.ZoneArguments.place;
import static io.trinoraster.functions.zones.ZoneArguments.rule;

public final class MaskFunctions
{
    private final ZonePlacer placer = new ZonePlacer();

    @ScalarFunction("RS_AsRaster")
    @Description("A geometry burnt onto a reference raster's grid")
    @SqlType(RasterType.NAME)
    public Raster asRaster(
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(RasterType.NAME) Raster reference,
            @SqlType(StandardTypes.VARCHAR) Slice pixelType)
    {
        return asRaster(geometry, reference, pixelType, false);
    }

    @ScalarFunction("RS_AsRaster")
    @Description("A geometry burnt onto a reference raster's grid, given allTouched")
    @SqlType(RasterType.NAME)
    public Raster asRaster(
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(RasterType.NAME) Raster reference,
            @SqlType(StandardTypes.VARCHAR) Slice pixelType,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched)
    {
        return asRaster(geometry, reference, pixelType, allTouched, 1);
    }

    @ScalarFunction("RS_AsRaster")
    @Description("A geometry burnt onto a reference raster's grid, given allTouched and value")
    @SqlType(RasterType.NAME)
    public Raster asRaster(
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(RasterType.NAME) Raster reference,
            @SqlType(StandardTypes.VARCHAR) Slice pixelType,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlType(StandardTypes.DOUBLE) double value)
    {
        return asRaster(geometry, reference, pixelType, allTouched, value, null);
    }

    @ScalarFunction("RS_AsRaster")
    @Description("A geometry burnt onto a reference raster's grid, given allTouched, value and noData")
    @SqlType(RasterType.NAME)
    public Raster asRaster(
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(RasterType.NAME) Raster reference,
            @SqlType(StandardTypes.VARCHAR) Slice pixelType,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlNullable @SqlType(StandardTypes.DOUBLE) Double noData)
    {
        return asRaster(geometry, reference, pixelType, allTouched, value, noData, true);
    }

    @ScalarFunction("RS_AsRaster")
    @Description("A geometry burnt onto a reference raster's grid, given allTouched, value, noData and useGeometryExtent")
    @SqlType(RasterType.NAME)
    public Raster asRaster(
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(RasterType.NAME) Raster reference,
            @SqlType(StandardTypes.VARCHAR) Slice pixelType,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlNullable @SqlType(StandardTypes.DOUBLE) Double noData,
            @SqlType(StandardTypes.BOOLEAN) boolean useGeometryExtent)
    {
        return call(() -> {
            PixelType type = PixelType.parse(pixelType.toStringUtf8());
            return Burning.rasterize(reference, placer.require(reference, geometry), rule(allTouched), type, value, toOptional(noData), extent(useGeometryExtent));
        });
    }

    @ScalarFunction("RS_Clip")
    @Description("All bands of a raster, cut to a geometry")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public Raster clip(@SqlType(RasterType.NAME) Raster raster, @SqlType(StandardTypes.GEOMETRY) Geometry geometry)
    {
        return call(() -> place(placer, raster, geometry, true)
                .map(placed -> Clipping.clip(raster, raster.bands(), placed, rule(false), OptionalDouble.empty(), extent(true)))
                .orElse(null));
    }

    @ScalarFunction("RS_Clip")
    @Description("One band of a raster, cut to a geometry")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public Raster clip(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry)
    {
        return clip(raster, band, geometry, false);
    }

    @ScalarFunction("RS_Clip")
    @Description("One band of a raster, cut to a geometry, given allTouched")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public Raster clip(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched)
    {
        return clip(raster, band, geometry, allTouched, null);
    }

    @ScalarFunction("RS_Clip")
    @Description("One band of a raster, cut to a geometry, given allTouched and noData")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public Raster clip(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlNullable @SqlType(StandardTypes.DOUBLE) Double noData)
    {
        return clip(raster, band, geometry, allTouched, noData, true);
    }

    @ScalarFunction("RS_Clip")
    @Description("One band of a raster, cut to a geometry, given allTouched, noData and crop")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public Raster clip(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlNullable @SqlType(StandardTypes.DOUBLE) Double noData,
            @SqlType(StandardTypes.BOOLEAN) boolean crop)
    {
        return clip(raster, band, geometry, allTouched, noData, crop, true);
    }

    @ScalarFunction("RS_Clip")
    @Description("One band of a raster, cut to a geometry, given allTouched, noData, crop and lenient")
    @SqlNullable
    @SqlType(RasterType.NAME)
    public Raster clip(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlNullable @SqlType(StandardTypes.DOUBLE) Double noData,
            @SqlType(StandardTypes.BOOLEAN) boolean crop,
            @SqlType(StandardTypes.BOOLEAN) boolean lenient)
    {
        return call(() -> {
            Band source = raster.band(band);
            return place(placer, raster, geometry, lenient)
                    .map(placed -> Clipping.clip(raster, ImmutableList.of(source), placed, rule(allTouched), toOptional(noData), extent(crop)))
                    .orElse(null);
        });
    }

    @ScalarFunction("RS_SetValues")
    @Description("The raster with one value in a band's pixels under a geometry")
    @SqlType(RasterType.NAME)
    public Raster setValues(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(StandardTypes.DOUBLE) double value)
    {
        return setValues(raster, band, geometry, value, false);
    }

    @ScalarFunction("RS_SetValues")
    @Description("The raster with one value in a band's pixels under a geometry, given allTouched")
    @SqlType(RasterType.NAME)
    public Raster setValues(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched)
    {
        return setValues(raster, band, geometry, value, allTouched, false);
    }

    @ScalarFunction("RS_SetValues")
    @Description("The raster with one value in a band's pixels under a geometry, given allTouched and keepNoData")
    @SqlType(RasterType.NAME)
    public Raster setValues(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(StandardTypes.BIGINT) long band,
            @SqlType(StandardTypes.GEOMETRY) Geometry geometry,
            @SqlType(StandardTypes.DOUBLE) double value,
            @SqlType(StandardTypes.BOOLEAN) boolean allTouched,
            @SqlType(StandardTypes.BOOLEAN) boolean keepNoData)
    {
        return call(() -> Burning.burn(raster, band, placer.require(raster, geometry), rule(allTouched), value, invalidPixels(keepNoData)));
    }
}
