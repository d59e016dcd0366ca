package io.trinoraster.core.editing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Collections.nCopies;

/**
 * Rasters made from nothing, or from numbers.
 */
public final class Rasters
{
    private Rasters() {}

    /**
     * All zeros, without nodata. It takes no memory, whatever its size.
     */
    public static Raster empty(Grid grid, Crs crs, PixelType type, long bandCount)
    {
        Raster.checkBandCount(bandCount);
        return new Raster(grid, crs, type, nCopies((int) bandCount, new Band(BandInfo.PLAIN, new ConstantPixels(type, 0))), ImmutableMap.of());
    }

    /**
     * Takes one band after another from row-major values, where NaN is an invalid pixel.
     */
    public static Raster fromValues(Grid grid, Crs crs, PixelType type, double[] values)
    {
        if (values.length == 0 || values.length % grid.size() != 0) {
            throw invalid("The array has %s values, which is not a whole number of bands of %s x %s pixels", values.length, grid.width(), grid.height());
        }
        int size = (int) grid.size();
        Raster.checkBandCount(values.length / size);
        Limits.reserveResult(grid.width(), grid.height(), values.length / size, type);
        ImmutableList.Builder<Band> bands = ImmutableList.builder();
        for (int offset = 0; offset < values.length; offset += size) {
            Pixels pixels = Pixels.allocate(type, grid.width(), grid.height());
            pixels.writeValues(0, size, values, offset);
            bands.add(Band.of(pixels));
        }
        return new Raster(grid, crs, type, bands.build(), ImmutableMap.of());
    }
}
