package io.trinoraster.core.warp;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A window of a tile that is warped from a file's band when it is read.
 *
 * @param source gives pixels of the result's type
 * @param noData the source's
 */
public record WarpedPixels(PixelSource source, OptionalDouble noData, PixelType type, Grid sourceGrid, Crs sourceCrs, WarpTarget target, Window window)
        implements PixelSource
{
    private static final int DESCRIPTION_BYTES = 192;
    // The warp goes on without end, but windows are counted in integers
    private static final int SURROUNDING_PIXELS = 1 << 20;

    static boolean canDescribe(Band band)
    {
        return band.source().file().isPresent() && band.source().describeAs(PixelType.FLOAT64).isPresent();
    }

    static WarpedPixels of(Raster raster, Band band, WarpTarget target)
    {
        PixelType type = target.resampling().resultType(raster.pixelType());
        OptionalDouble noData = type == raster.pixelType() ? band.noData() : Pixels.allocate(raster.pixelType(), 1, 1, band.noData()).widen(type).noData();
        return new WarpedPixels(band.source().describeAs(type).orElseThrow(), noData, type, raster.grid(), raster.crs(), target, target.grid().window());
    }

    public boolean goesFrom(Grid grid, Crs crs)
    {
        return sourceGrid.equals(grid) && sourceCrs.equals(crs);
    }

    /**
     * Whether this is the whole of a warp onto that grid.
     */
    public boolean goesOnto(Grid grid, Crs crs)
    {
        return window.equals(grid.window()) && target.grid().equals(grid) && target.crs().equals(crs);
    }

    @Override
    public Pixels read(Window part)
    {
        return Warper.ontoTile(target).read(sourceRaster(), part.shift(window.x(), window.y())).getFirst();
    }

    @Override
    public List<PixelSource> fileReads(Window part)
    {
        Raster level = Warper.ontoTile(target).levels(sourceRaster()).getFirst();
        GridMapping mapping = new GridMapping(target.grid().crop(part.shift(window.x(), window.y())), target.crs(), level.grid(), level.crs());
        // Other methods read nothing of a pixel that the window only touches
        double margin = target.resampling() == Resampling.BILINEAR || target.resampling() == Resampling.BICUBIC ? 0.5 : -0.01;
        return mapping.reach(margin)
                // The whole source is also the answer where the reach is unknown
                .filter(reach -> mapping.isAffine() || !reach.equals(level.grid().window()))
                .map(level.band(1).source()::fileReads)
                .orElse(ImmutableList.of());
    }

    private Raster sourceRaster()
    {
        return new Raster(sourceGrid, sourceCrs, type, ImmutableList.of(new Band(BandInfo.PLAIN.withNoData(noData), source)), ImmutableMap.of());
    }

    @Override
    public PixelSource crop(Window part)
    {
        return new WarpedPixels(source, noData, type, sourceGrid, sourceCrs, target, part.shift(window.x(), window.y()));
    }

    @Override
    public boolean holdsPixels()
    {
        return false;
    }

    @Override
    public int descriptionBytes()
    {
        return DESCRIPTION_BYTES + source.descriptionBytes() + sourceCrs.text().map(String::length).orElse(0) + target.crs().text().map(String::length).orElse(0);
    }

    @Override
    public Optional<String> file()
    {
        return source.file();
    }

    @Override
    public Optional<Window> surroundings()
    {
        return Optional.of(Margins.around(new Window(0, 0, window.width(), window.height()), SURROUNDING_PIXELS));
    }
}
