package io.trinoraster.core.editing;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.OptionalDouble;

import static io.trinoraster.core.model.RasterException.invalid;

public final class NoDataValues
{
    private NoDataValues() {}

    /**
     * Changes only what the band declares.
     */
    public static Raster declare(Raster raster, long number, OptionalDouble noData)
    {
        Band band = raster.band(number);
        checkHeld(raster.pixelType(), noData);
        return BandEdits.put(raster, number, band.withInfo(band.info().withNoData(noData)));
    }

    /**
     * Also rewrites the pixels that hold the old value. Without a new value they are blanked with NaN or the mask.
     */
    public static Raster replace(Raster raster, long number, OptionalDouble noData)
    {
        Band band = raster.band(number);
        checkHeld(raster.pixelType(), noData);
        if (band.noData().isEmpty()) {
            throw invalid("Band %s has no nodata value to replace. Declare one with RS_SetBandNoDataValue", number);
        }
        Grid grid = raster.grid();
        Limits.reserveResult(grid.width(), grid.height(), 1, raster.pixelType());
        Pixels result = Pixels.allocate(raster.pixelType(), grid.width(), grid.height(), noData);
        Runs.forEach(band, grid, (offset, length, values) -> result.writeValues(offset, length, values, 0));
        return BandEdits.put(raster, number, new Band(band.info().withNoData(noData), result));
    }

    public static void checkHeld(PixelType type, OptionalDouble noData)
    {
        if (noData.isPresent() && !type.holds(noData.getAsDouble())) {
            throw invalid(
                    "The nodata value %s does not fit pixel type %s, which holds %s",
                    noData.getAsDouble(),
                    type.plainName(),
                    describeRange(type));
        }
    }

    static String describeRange(PixelType type)
    {
        if (type.isInteger()) {
            return "whole numbers from %s to %s".formatted((long) type.minimum(), (long) type.maximum());
        }
        return "numbers from %s to %s".formatted(type.minimum(), type.maximum());
    }
}
