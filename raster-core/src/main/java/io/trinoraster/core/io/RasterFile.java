package io.trinoraster.core.io;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.memory.WayOut;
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
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * An opened raster file of any format. Overview 0 is the full resolution, and bands count from 0.
 * A format gives the samples as stored; the methods that take a {@link Scaling} follow from those.
 */
public interface RasterFile
{
    String name();

    Crs crs();

    default Map<String, String> tags()
    {
        return ImmutableMap.of();
    }

    /**
     * May look for a sidecar, so ask only when an overview would be of use.
     */
    default int overviewCount()
    {
        return 0;
    }

    /**
     * {@link Grid#unreferenced} if the file has none.
     */
    Grid grid(int overview);

    /**
     * Whether the file has a grid of its own, so that neither a world file nor another placement counts.
     */
    default boolean hasGrid()
    {
        Grid grid = grid(0);
        return !grid.equals(Grid.unreferenced(grid.width(), grid.height()));
    }

    default Optional<OtherPlacement> otherPlacement()
    {
        return Optional.empty();
    }

    /**
     * Whether {@link RasterFormat#openAlone} gives the same, so that a reference need not look for sidecars.
     */
    default boolean standsAlone()
    {
        return false;
    }

    /**
     * The grid of an image of fewer pixels that covers the same ground.
     */
    static Grid overviewGrid(Grid full, int width, int height)
    {
        double across = (double) full.width() / width;
        double down = (double) full.height() / height;
        return new Grid(width, height, full.upperLeftX(), full.upperLeftY(), full.scaleX() * across, full.scaleY() * down, full.skewX() * down, full.skewY() * across);
    }

    /**
     * The width of the pieces in which the full resolution must be decoded.
     */
    int blockWidth();

    /**
     * What decoding holds beside its result.
     */
    default long workingBytes()
    {
        return 0;
    }

    PixelType storedType();

    List<BandInfo> storedBands();

    /**
     * A window inside an overview, for each of the bands, with any mask but not yet the nodata value.
     * The caller accounts for the result's memory, and must not change it: it may be a cached block.
     */
    List<Pixels> readStored(int overview, List<Integer> bands, Window window);

    /**
     * The blocks that {@link #readStored} would read, where the format can have them fetched ahead.
     */
    default List<StoredBlock> blocksUnder(int overview, List<Integer> bands, Window window)
    {
        return ImmutableList.of();
    }

    default PixelType pixelType(Scaling scaling)
    {
        return scaling.appliesTo(storedBands()) ? PixelType.FLOAT64 : storedType();
    }

    default List<BandInfo> bands(Scaling scaling)
    {
        List<BandInfo> stored = storedBands();
        return scaling.appliesTo(stored) ? stored.stream().map(band -> Scaling.applied(band, storedType())).collect(toImmutableList()) : stored;
    }

    default Pixels read(int overview, int band, Window window, Scaling scaling)
    {
        return read(overview, ImmutableList.of(band), window, scaling).getFirst();
    }

    default List<Pixels> read(int overview, List<Integer> bands, Window window, Scaling scaling)
    {
        List<BandInfo> infos = storedBands();
        boolean scales = scaling.appliesTo(infos);
        List<Pixels> stored = readStored(overview, bands, window);
        ImmutableList.Builder<Pixels> result = ImmutableList.builderWithExpectedSize(bands.size());
        for (int i = 0; i < bands.size(); i++) {
            BandInfo info = infos.get(bands.get(i));
            Pixels pixels = stored.get(i).withNoData(info.noData());
            result.add(scales ? Scaling.apply(pixels, info) : pixels);
        }
        return result.build();
    }

    /**
     * An in-db raster of a window at full resolution, within the limit of one value.
     */
    default Raster readRaster(Window window, Scaling scaling)
    {
        Grid grid = grid(0);
        List<BandInfo> infos = bands(scaling);
        PixelType type = pixelType(scaling);
        Limits.reserveResult(
                "Reading " + window.width() + " x " + window.height() + " pixels in " + infos.size() + " band(s) of " + name(),
                (double) window.size() * infos.size() * type.bytes(),
                WayOut.READ_IN_TILES);
        MemoryBudget.reserve(workingBytes());
        List<Pixels> pixels = read(0, ContiguousSet.closedOpen(0, infos.size()).asList(), window, scaling);
        ImmutableList.Builder<Band> bands = ImmutableList.builderWithExpectedSize(infos.size());
        for (int band = 0; band < infos.size(); band++) {
            bands.add(new Band(infos.get(band), pixels.get(band)));
        }
        return new Raster(window.equals(grid.window()) ? grid : grid.crop(window), crs(), type, bands.build(), tags());
    }
}
