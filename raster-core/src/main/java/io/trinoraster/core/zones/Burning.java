package io.trinoraster.core.zones;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Writes one value into the pixels that a zone selects.
 */
public final class Burning
{
    private Burning() {}

    /**
     * A new band on the reference's grid, invalid outside the zone.
     *
     * @param noData if empty, that of the reference's first band, unless the type lacks it or it is the burnt value; then a mask
     */
    public static Raster rasterize(Raster reference, Zone zone, SelectionRule rule, PixelType type, double value, OptionalDouble noData, Extent extent)
    {
        NoDataValues.checkHeld(type, noData);
        Window window = SelectedArea.reserveResult(zone, rule, extent, 1, type);
        Pixels result = Pixels.allocate(type, window.width(), window.height(), noData.isPresent() ? noData : inheritedNoData(reference, type, value));
        if (result.noData().isPresent()) {
            result.invalidate(0, result.size());
        }
        else {
            // Not NaN, so that the raw background is 0 in every type
            Arrays.fill(result.writableMask(), false);
        }
        zone.select(rule, runs -> fill(result, window, runs, value));
        return new Raster(reference.grid().crop(window), reference.crs(), type, ImmutableList.of(Band.of(result)), ImmutableMap.of());
    }

    private static OptionalDouble inheritedNoData(Raster reference, PixelType type, double value)
    {
        OptionalDouble noData = reference.band(1).noData();
        if (noData.isEmpty() || !type.holds(noData.getAsDouble())) {
            return OptionalDouble.empty();
        }
        Pixels trial = Pixels.allocate(type, 1, 1, noData);
        trial.fill(0, 1, value);
        return trial.isValid(0) ? noData : OptionalDouble.empty();
    }

    /**
     * The raster with the value burnt into one of its bands.
     */
    public static Raster burn(Raster raster, long bandNumber, Zone zone, SelectionRule rule, double value, InvalidPixels invalidPixels)
    {
        Band band = raster.band(bandNumber);
        Window window = raster.grid().window();
        Pixels source = Limits.readWhole(raster, band);
        Limits.reserveResult(window.width(), window.height(), 1, raster.pixelType());
        Pixels result = source.copy(window);
        zone.select(rule, runs -> {
            switch (invalidPixels) {
                case INCLUDED -> fill(result, window, runs, value);
                case SKIPPED -> fillValid(result, runs, value);
            }
        });
        List<Band> bands = new ArrayList<>(raster.bands());
        bands.set((int) bandNumber - 1, new Band(band.info(), result));
        return raster.withBands(raster.pixelType(), bands);
    }

    private static void fill(Pixels pixels, Window place, PixelRuns runs, double value)
    {
        for (int run = 0; run < runs.count(); run++) {
            pixels.fill(runs.offset(run, place), runs.length(run), value);
        }
    }

    private static void fillValid(Pixels pixels, PixelRuns runs, double value)
    {
        double[] values = new double[runs.window().width()];
        for (int run = 0; run < runs.count(); run++) {
            int offset = runs.offset(run, pixels.window());
            pixels.readValues(offset, runs.length(run), values, 0);
            int start = 0;
            for (int i = 0; i <= runs.length(run); i++) {
                if (i == runs.length(run) || Double.isNaN(values[i])) {
                    if (i > start) {
                        pixels.fill(offset + start, i - start, value);
                    }
                    start = i + 1;
                }
            }
        }
    }
}
