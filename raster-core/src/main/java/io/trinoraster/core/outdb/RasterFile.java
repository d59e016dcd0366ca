package io.trinoraster.core.outdb;

import io.trinoraster.core.Band;
import io.trinoraster.core.BandInfo;
import io.trinoraster.core.Crs;
import io.trinoraster.core.Grid;
import io.trinoraster.core.PixelType;
import io.trinoraster.core.Pixels;
import io.trinoraster.core.Raster;
import io.trinoraster.core.Window;
import io.trinoraster.core.geotiff.Scaling;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import static io.trinoraster.core.RasterException.invalid;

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

    /**
     * The out-db raster of a whole overview.
     */
    default Raster reference(int overview, Scaling scaling)
    {
        if (overview < 0 || overview > overviewCount()) {
            throw invalid("Overview %s does not exist: %s has 0, the full resolution, to %s", overview, name(), overviewCount());
        }
        Grid grid = grid(overview);
        PixelType type = pixelType(scaling);
        List<Band> bands = new ArrayList<>();
        for (BandInfo info : bands(scaling)) {
            FileReference reference = new FileReference(name(), overview, grid.window(), bands.size() + 1, scaling == Scaling.APPLY, grid, crs().srid());
            bands.add(new Band(info, new OutDbPixels(reference, type)));
        }
        return new Raster(grid, crs(), type, bands, tags());
    }
}
