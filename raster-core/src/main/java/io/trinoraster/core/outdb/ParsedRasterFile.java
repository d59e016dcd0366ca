package io.trinoraster.core.outdb;

import com.google.common.collect.Lists;
import io.trinoraster.core.Band;
import io.trinoraster.core.BandInfo;
import io.trinoraster.core.Crs;
import io.trinoraster.core.Grid;
import io.trinoraster.core.PixelType;
import io.trinoraster.core.Pixels;
import io.trinoraster.core.Raster;
import io.trinoraster.core.Window;
import io.trinoraster.core.geotiff.Scaling;

import java.util.List;
import java.util.Map;

/**
 * A file of a format that can only be read whole, and has no overviews, scale or offset.
 */
record ParsedRasterFile(String name, Raster raster)
        implements RasterFile
{
    @Override
    public Crs crs()
    {
        return raster.crs();
    }

    @Override
    public Map<String, String> tags()
    {
        return raster.tags();
    }

    @Override
    public int overviewCount()
    {
        return 0;
    }

    @Override
    public Grid grid(int overview)
    {
        return raster.grid();
    }

    @Override
    public int blockWidth()
    {
        return 1;
    }

    @Override
    public PixelType pixelType(Scaling scaling)
    {
        return raster.pixelType();
    }

    @Override
    public List<BandInfo> bands(Scaling scaling)
    {
        return Lists.transform(raster.bands(), Band::info);
    }

    @Override
    public Pixels read(int overview, int band, Window window, Scaling scaling)
    {
        return raster.bands().get(band).read(window);
    }

    @Override
    public Raster readRaster(Window window, Scaling scaling)
    {
        return raster.crop(window);
    }
}
