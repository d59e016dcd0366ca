package io.trinoraster.functions.warp;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoraster.core.editing.Alignment;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.ResampledGrids;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;
import io.trinoraster.functions.RasterType;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toInt;

public final class WarpFunctions
{
    private WarpFunctions() {}

    @ScalarFunction("RS_Resample")
    @Description("Resamples to a size in pixels, or to a pixel size if useScale is true")
    @SqlType(RasterType.NAME)
    public static Raster resample(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double widthOrScale,
            @SqlType(DOUBLE) double heightOrScale,
            @SqlType(BOOLEAN) boolean useScale,
            @SqlNullable @SqlType(VARCHAR) Slice algorithm)
    {
        return call(() -> {
            Grid grid = useScale ? ResampledGrids.ofScale(raster.grid(), widthOrScale, heightOrScale) : ResampledGrids.ofSize(raster.grid(), widthOrScale, heightOrScale);
            return Warp.toGrid(raster, grid, raster.crs(), resampling(algorithm));
        });
    }

    @ScalarFunction("RS_Resample")
    @Description("Resamples to a size or a pixel size, with the origin on the lattice through a given corner")
    @SqlType(RasterType.NAME)
    public static Raster resample(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(DOUBLE) double widthOrScale,
            @SqlType(DOUBLE) double heightOrScale,
            @SqlType(DOUBLE) double gridX,
            @SqlType(DOUBLE) double gridY,
            @SqlType(BOOLEAN) boolean useScale,
            @SqlNullable @SqlType(VARCHAR) Slice algorithm)
    {
        return call(() -> {
            if (useScale) {
                return onLattice(raster, new Grid(1, 1, gridX, gridY, widthOrScale, heightOrScale, 0, 0), algorithm);
            }
            return Warp.toGrid(raster, ResampledGrids.ofSize(raster.grid(), widthOrScale, heightOrScale, gridX, gridY), raster.crs(), resampling(algorithm));
        });
    }

    @ScalarFunction("RS_Resample")
    @Description("Resamples to a reference's lattice and its size, or its pixel size if useScale is true")
    @SqlType(RasterType.NAME)
    public static Raster resample(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(RasterType.NAME) Raster reference,
            @SqlType(BOOLEAN) boolean useScale,
            @SqlNullable @SqlType(VARCHAR) Slice algorithm)
    {
        return call(() -> {
            Alignment.checkSameCrs(raster, reference);
            Grid grid = reference.grid();
            return useScale ? onLattice(raster, grid, algorithm) : resample(raster, grid.width(), grid.height(), grid.upperLeftX(), grid.upperLeftY(), false, algorithm);
        });
    }

    @ScalarFunction("RS_ReprojectMatch")
    @Description("Warps onto a reference's grid and CRS by nearest neighbour")
    @SqlType(RasterType.NAME)
    public static Raster reprojectMatch(@SqlType(RasterType.NAME) Raster raster, @SqlType(RasterType.NAME) Raster reference)
    {
        return reprojectMatch(raster, reference, null);
    }

    @ScalarFunction("RS_ReprojectMatch")
    @Description("Warps onto a reference's grid and CRS by a resampling algorithm")
    @SqlType(RasterType.NAME)
    public static Raster reprojectMatch(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(RasterType.NAME) Raster reference,
            @SqlNullable @SqlType(VARCHAR) Slice algorithm)
    {
        return call(() -> Warp.toGrid(raster, reference.grid(), reference.crs(), resampling(algorithm)));
    }

    @ScalarFunction("RS_Transform")
    @Description("Warps to another CRS by nearest neighbour, on the grid that gdalwarp would choose")
    @SqlType(RasterType.NAME)
    public static Raster transform(@SqlType(RasterType.NAME) Raster raster, @SqlType(BIGINT) long srid)
    {
        return transform(raster, srid, null);
    }

    @ScalarFunction("RS_Transform")
    @Description("Warps to another CRS by a resampling algorithm, on the grid that gdalwarp would choose")
    @SqlType(RasterType.NAME)
    public static Raster transform(
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType(BIGINT) long srid,
            @SqlNullable @SqlType(VARCHAR) Slice algorithm)
    {
        return call(() -> Warp.toCrs(raster, Crs.ofSrid(toInt(srid, "srid")), resampling(algorithm)));
    }

    private static Raster onLattice(Raster raster, Grid lattice, Slice algorithm)
    {
        return Warp.toGrid(raster, ResampledGrids.onLattice(raster.grid(), lattice), raster.crs(), resampling(algorithm));
    }

    private static Resampling resampling(Slice algorithm)
    {
        return algorithm == null ? Resampling.NEAREST : Resampling.parse(algorithm.toStringUtf8());
    }
}
