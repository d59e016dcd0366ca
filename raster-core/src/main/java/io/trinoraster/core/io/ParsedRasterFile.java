package io.trinoraster.core.io;

import com.google.common.collect.Lists;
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

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * A file of a format that can only be read whole, and has no overviews, scale or offset.
 */
public record ParsedRasterFile(String name, Raster raster)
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
    public PixelType storedType()
    {
        return raster.pixelType();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return Lists.transform(raster.bands(), Band::info);
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        return bands.stream().map(band -> raster.bands().get(band).read(window)).collect(toImmutableList());
    }
}
