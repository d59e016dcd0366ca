package io.trinoraster.core.outdb;

import com.google.common.collect.Lists;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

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
