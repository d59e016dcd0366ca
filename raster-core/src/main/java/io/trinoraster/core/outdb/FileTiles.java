package io.trinoraster.core.outdb;

import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.tiles.Tile;
import io.trinoraster.core.tiles.Tiling;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.min;

/**
 * A run of a file's tiles in row-major order, made one at a time, so that a file of any size passes through little memory.
 */
public final class FileTiles
        implements Iterator<Tile>
{
    private static final long MAX_SLAB_BYTES = 16 << 20;

    private final Function<Window, Raster> reader;
    private final Tiling tiling;
    private final int slabTiles;
    private final long workingBytes;
    private final long end;
    private long next;

    // Neighbouring tiles that were read together, and where they lie in the file
    private Raster slab;
    private Window slabWindow;

    private FileTiles(Function<Window, Raster> reader, Tiling tiling, int slabTiles, long workingBytes, long first, long end)
    {
        this.reader = reader;
        this.tiling = tiling;
        this.slabTiles = slabTiles;
        this.workingBytes = workingBytes;
        this.next = first;
        this.end = end;
    }

    public static FileTiles references(RasterFile file, Scaling scaling, Tiling tiling, long first, long end)
    {
        return references(OutDbPixels.referTo(file, 0, scaling), tiling, first, end);
    }

    public static FileTiles references(Raster outDb, Tiling tiling, long first, long end)
    {
        return new FileTiles(outDb::crop, tiling, 1, 0, first, end);
    }

    /**
     * Tiles that share a block, as all in a row of a striped file do, are read together while they fit.
     */
    public static FileTiles pixels(RasterFile file, Scaling scaling, Tiling tiling, long first, long end)
    {
        double tileBytes = (double) tiling.window(0, 0).size() * file.bands(scaling).size() * file.pixelType(scaling).bytes();
        Limits.checkValueSize("A raster of %s x %s pixels from %s".formatted(tiling.window(0, 0).width(), tiling.window(0, 0).height(), file.name()), tileBytes, WayOut.READ_IN_TILES);
        long fitting = (long) (min(MAX_SLAB_BYTES, Limits.maxValueBytes()) / tileBytes);
        int slabTiles = clamp(fitting, 1, ceilDiv(file.blockWidth(), tiling.tileWidth()));
        return new FileTiles(window -> file.readRaster(window, scaling), tiling, slabTiles, (long) (tileBytes * slabTiles), first, end);
    }

    /**
     * The pixels that it holds at most.
     */
    public long workingBytes()
    {
        return workingBytes;
    }

    @Override
    public boolean hasNext()
    {
        return next < end;
    }

    @Override
    public Tile next()
    {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        int column = (int) (next % tiling.columns());
        int row = (int) (next / tiling.columns());
        Window window = tiling.window(column, row);
        if (slab == null || !slabWindow.contains(window)) {
            int count = (int) min(min(slabTiles, tiling.columns() - column), end - next);
            slabWindow = new Window(window.x(), window.y(), tiling.window(column + count - 1, row).endX() - window.x(), window.height());
            // Dropped first, so that two are never held
            slab = null;
            slab = reader.apply(slabWindow);
        }
        next++;
        return new Tile(column, row, slab.crop(window.shift(-slabWindow.x(), -slabWindow.y())));
    }
}
