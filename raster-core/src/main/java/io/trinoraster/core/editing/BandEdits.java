package io.trinoraster.core.editing;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.Resampling;
import io.trinoraster.core.warp.Warp;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Chooses, adds and stacks bands. Pixels are touched only where their type has to widen. Band numbers count from 1.
 */
public final class BandEdits
{
    private BandEdits() {}

    public static Raster select(Raster raster, long... numbers)
    {
        Raster.checkBandCount(numbers.length);
        return raster.withBands(raster.pixelType(), Arrays.stream(numbers).mapToObj(raster::band).collect(toImmutableList()));
    }

    /**
     * All bands of rasters on one grid, in a type that holds them all, with the first one's georeference and tags.
     */
    public static Raster stack(List<Raster> rasters)
    {
        Raster placed = rasters.stream().filter(raster -> !raster.crs().isNone()).findFirst().orElse(rasters.getFirst());
        rasters.forEach(raster -> Alignment.checkSameGrid(placed, raster));
        Raster.checkBandCount(rasters.stream().mapToLong(raster -> raster.bands().size()).sum());
        PixelType type = rasters.stream().map(Raster::pixelType).reduce(PixelType::widen).orElseThrow();
        long heldBands = rasters.stream()
                .flatMap(raster -> raster.bands().stream())
                .filter(band -> band.source().holdsPixels())
                .count();
        Limits.checkValueSize("A stack of %s bands".formatted(heldBands), (double) placed.grid().size() * heldBands * type.bytes());
        return rasters.getFirst().withBands(type, rasters.stream()
                .flatMap(raster -> TypeConversion.convert(raster, type).bands().stream())
                .collect(toImmutableList()));
    }

    /**
     * Stacks rasters of any CRS and resolution on the grid of one of them, by nearest neighbour. Its index counts from 0, and -1 is the last.
     */
    public static Raster stackOnGridOf(List<Raster> rasters, long index)
    {
        if (rasters.isEmpty() || index < -1 || index >= rasters.size()) {
            throw invalid("refIndex is %s, but the array has %s raster(s); it counts from 0, and -1 is the last", index, rasters.size());
        }
        Raster reference = index == -1 ? rasters.getLast() : rasters.get((int) index);
        return stack(rasters.stream().map(raster -> Warp.toGrid(raster, reference.grid(), reference.crs(), Resampling.NEAREST)).collect(toImmutableList()));
    }

    /**
     * Replaces a band, or appends if the number is one past the last.
     */
    public static Raster copyBand(Raster from, long fromNumber, Raster to, long toNumber)
    {
        checkPlace(to, toNumber);
        Raster stacked = stack(ImmutableList.of(to, select(from, fromNumber)));
        return put(stacked.withBands(stacked.pixelType(), stacked.bands().subList(0, to.bands().size())), toNumber, stacked.bands().getLast());
    }

    /**
     * Replaces a band's pixels, or appends a band, with row-major values in the raster's type.
     */
    public static Raster putValues(Raster raster, long number, double[] values, OptionalDouble noData)
    {
        checkPlace(raster, number);
        NoDataValues.checkHeld(raster.pixelType(), noData);
        Grid grid = raster.grid();
        PixelEdits.checkLength(values, grid.window());
        Limits.reserveResult(grid.width(), grid.height(), 1, raster.pixelType());
        Pixels pixels = Pixels.allocate(raster.pixelType(), grid.width(), grid.height(), noData);
        pixels.writeValues(0, values.length, values, 0);
        return put(raster, number, new Band(infoAt(raster, number).withNoData(noData), pixels));
    }

    /**
     * The same, where a replaced band keeps its nodata value.
     */
    public static Raster putValues(Raster raster, long number, double[] values)
    {
        checkPlace(raster, number);
        return putValues(raster, number, values, infoAt(raster, number).noData().stream().filter(raster.pixelType()::holds).findAny());
    }

    static Raster put(Raster raster, long number, Band band)
    {
        List<Band> bands = new ArrayList<>(raster.bands());
        if (number > bands.size()) {
            bands.add(band);
        }
        else {
            bands.set((int) number - 1, band);
        }
        return raster.withBands(raster.pixelType(), bands);
    }

    private static BandInfo infoAt(Raster raster, long number)
    {
        return number > raster.bands().size() ? BandInfo.PLAIN : raster.band(number).info();
    }

    private static void checkPlace(Raster raster, long number)
    {
        if (number < 1 || number > raster.bands().size() + 1) {
            throw invalid("Band %s cannot be set: give 1 to %s to replace a band, or %s to append one", number, raster.bands().size(), raster.bands().size() + 1);
        }
    }
}
