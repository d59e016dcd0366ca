package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.geotiff.BlockProvider;
import io.trinoraster.core.geotiff.GeoTiff;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;

record TiffRasterFile(GeoTiff tiff, BlockProvider blocks)
        implements RasterFile
{
    @Override
    public String name()
    {
        return tiff.name();
    }

    @Override
    public Crs crs()
    {
        return tiff.crs();
    }

    @Override
    public Map<String, String> tags()
    {
        return tiff.tags();
    }

    @Override
    public int overviewCount()
    {
        return tiff.overviewCount();
    }

    @Override
    public Grid grid(int overview)
    {
        return tiff.grid(overview);
    }

    @Override
    public int blockWidth()
    {
        return tiff.blockSize(0).width();
    }

    @Override
    public PixelType pixelType(Scaling scaling)
    {
        return tiff.pixelType(scaling);
    }

    @Override
    public List<BandInfo> bands(Scaling scaling)
    {
        return tiff.bands(scaling);
    }

    @Override
    public Pixels read(int overview, int band, Window window, Scaling scaling)
    {
        return tiff.read(overview, ImmutableList.of(band), window, scaling, blocks).getFirst();
    }

    @Override
    public Raster readRaster(Window window, Scaling scaling)
    {
        return tiff.readRaster(window, scaling, blocks);
    }
}
