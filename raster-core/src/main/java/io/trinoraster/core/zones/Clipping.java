package io.trinoraster.core.zones;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Optional;
import java.util.OptionalDouble;

public final class Clipping
{
    private Clipping() {}

    /**
     * One band, invalid outside the zone. A rectangle that needs no blanking is a crop to its pixels, so a reference stays one.
     *
     * @param noData the result's nodata value, if it is not to be the band's
     */
    public static Raster clip(Raster raster, Band band, Zone zone, SelectionRule rule, OptionalDouble noData, Extent extent)
    {
        PixelType type = raster.pixelType();
        NoDataValues.checkHeld(type, noData);
        if (extent == Extent.GEOMETRY && noData.isEmpty() && zone.isUprightRectangle()) {
            Optional<Window> filled = SelectedArea.filledWindow(zone, rule);
            if (filled.isPresent()) {
                return raster.withBands(type, ImmutableList.of(band)).crop(filled.get());
            }
        }

        Window window = SelectedArea.reserveResult(zone, rule, extent, type);
        Pixels result = Pixels.allocate(type, window.width(), window.height(), noData.isPresent() ? noData : band.noData());
        result.invalidate(0, result.size());
        zone.select(rule, runs -> {
            Pixels source = band.read(runs.window());
            double[] values = new double[source.width()];
            for (int run = 0; run < runs.count(); run++) {
                source.readValues(runs.offset(run, runs.window()), runs.length(run), values, 0);
                result.writeValues(runs.offset(run, window), runs.length(run), values, 0);
            }
        });
        Band clipped = new Band(band.info().withNoData(result.noData()), result);
        return new Raster(raster.grid().crop(window), raster.crs(), type, ImmutableList.of(clipped), raster.tags());
    }
}
