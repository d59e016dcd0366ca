package io.trinoraster.core.io;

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
 * An opened raster file of any format. Overview 0 is the full resolution, and bands count from 0.
 */
public interface RasterFile
{
    String name();

    Crs crs();

    Map<String, String> tags();

    int overviewCount();

    Grid grid(int overview);

    /**
     * The width of the pieces in which the full resolution must be decoded.
     */
    int blockWidth();

    PixelType pixelType(Scaling scaling);

    List<BandInfo> bands(Scaling scaling);

    Pixels read(int overview, int band, Window window, Scaling scaling);

    /**
     * An in-db raster of a window at full resolution.
     */
    Raster readRaster(Window window, Scaling scaling);
}
