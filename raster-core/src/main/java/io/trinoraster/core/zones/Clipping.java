package io.trinoraster.core.zones;

import com.google.common.collect.Streams;
import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

public final class Clipping
{
    private Clipping() {}

    /**
     * The bands, invalid outside the zone. A rectangle that needs no blanking is a crop to its pixels, so a reference stays one.
     *
     * @param noData the result's nodata value, if it is not to be the band's
     */
    public static Raster clip(Raster raster, List<Band> bands, Zone zone, SelectionRule rule, OptionalDouble noData, Extent extent)
    {
        PixelType type = raster.pixelType();
        NoDataValues.checkHeld(type, noData);
        if (extent == Extent.GEOMETRY && noData.isEmpty() && zone.isUprightRectangle()) {
            Optional<Window> filled = SelectedArea.filledWindow(zone, rule);
            if (filled.isPresent()) {
                return raster.withBands(type, bands).crop(filled.get());
            }
        }

        Window window = SelectedArea.reserveResult(zone, rule, extent, bands.size(), type);
        List<Pixels> results = bands.stream().map(band -> Pixels.allocate(type, window.width(), window.height(), noData.isPresent() ? noData : band.noData())).toList();
        results.forEach(result -> result.invalidate(0, result.size()));
        zone.select(rule, runs -> {
            double[] values = new double[runs.window().width()];
            for (int index = 0; index < bands.size(); index++) {
                Cancellation.poll();
                Pixels source = bands.get(index).read(runs.window());
                for (int run = 0; run < runs.count(); run++) {
                    source.readValues(runs.offset(run, runs.window()), runs.length(run), values, 0);
                    results.get(index).writeValues(runs.offset(run, window), runs.length(run), values, 0);
                }
            }
        });
        List<Band> clipped = Streams.zip(bands.stream(), results.stream(), (band, result) -> new Band(band.info().withNoData(result.noData()), result)).toList();
        return new Raster(raster.grid().crop(window), raster.crs(), type, clipped, raster.tags());
    }
}
