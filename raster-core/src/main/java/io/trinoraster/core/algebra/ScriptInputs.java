package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;

import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The input rasters of one run of a script. A band is read on demand, in strips of whole rows,
 * and a strip is dropped once the script has gone through a strip of its own without it.
 */
final class ScriptInputs
{
    private static final int STRIPS_BYTES = 32 << 20;
    private static final int STRIP_PIXELS = 1 << 20;
    // The usual height of a stored block, which should not be decoded once for each of several strips
    private static final int BLOCK_HEIGHT = 256;

    private final List<Raster> rasters;
    private final LongConsumer reservation;
    private final Grid grid;
    private final int stripHeight;
    private final Strips[][] bands;
    private long heldBytes;
    private long reservedBytes;

    ScriptInputs(List<Raster> rasters, Script script, LongConsumer reservation)
    {
        this.reservation = reservation;
        this.rasters = rasters;
        grid = rasters.getFirst().grid();
        bands = new Strips[rasters.size()][];
        long pixelBytes = 0;
        for (int index = 0; index < bands.length; index++) {
            bands[index] = new Strips[bandCount(index)];
            pixelBytes += (long) script.bandsRead().get(index).map(Set::size).orElse(bandCount(index)) * rasters.get(index).pixelType().bytes();
        }
        int preferred = BLOCK_HEIGHT * max(1, STRIP_PIXELS / BLOCK_HEIGHT / grid.width());
        stripHeight = clamp(STRIPS_BYTES / max(1, pixelBytes) / grid.width(), 1, preferred);
    }

    Grid grid()
    {
        return grid;
    }

    int bandCount(int raster)
    {
        return rasters.get(raster).bands().size();
    }

    int stripHeight()
    {
        return stripHeight;
    }

    Strips band(int raster, int band)
    {
        if (bands[raster][band] == null) {
            bands[raster][band] = new Strips(rasters.get(raster).bands().get(band), rasters.get(raster).pixelType());
        }
        return bands[raster][band];
    }

    /**
     * Call between the strips of the result.
     */
    void dropIdleStrips()
    {
        for (Strips[] raster : bands) {
            for (Strips band : raster) {
                if (band != null) {
                    band.dropIdle();
                }
            }
        }
    }

    final class Strips
    {
        private final Band band;
        private final PixelType type;
        private final Pixels[] loaded = new Pixels[Math.ceilDiv(grid.height(), stripHeight)];
        private final boolean[] used = new boolean[loaded.length];
        private Pixels latest;
        private int latestTop;

        private Strips(Band band, PixelType type)
        {
            this.band = band;
            this.type = type;
        }

        double value(int column, int row)
        {
            if (latest == null || row < latestTop || row >= latestTop + latest.height()) {
                latest = at(row);
                latestTop = row - row % stripHeight;
            }
            return latest.value((row - latestTop) * latest.width() + column);
        }

        /**
         * A run may go on in the next rows, as far as its strip does.
         */
        void readValues(int column, int row, int length, double[] target, int targetOffset)
        {
            at(row).readValues(row % stripHeight * grid.width() + column, length, target, targetOffset);
        }

        /**
         * The strip that holds a row.
         */
        Pixels at(int row)
        {
            return strip(row / stripHeight);
        }

        private Pixels strip(int index)
        {
            used[index] = true;
            if (loaded[index] == null) {
                Window window = new Window(0, index * stripHeight, grid.width(), min(stripHeight, grid.height() - index * stripHeight));
                heldBytes += window.size() * type.bytes();
                if (heldBytes > reservedBytes) {
                    reservation.accept(heldBytes - reservedBytes);
                    reservedBytes = heldBytes;
                }
                loaded[index] = band.read(window);
            }
            return loaded[index];
        }

        private void dropIdle()
        {
            latest = null;
            for (int index = 0; index < loaded.length; index++) {
                if (loaded[index] != null && !used[index]) {
                    heldBytes -= (long) loaded[index].size() * type.bytes();
                    loaded[index] = null;
                }
                used[index] = false;
            }
        }
    }
}
