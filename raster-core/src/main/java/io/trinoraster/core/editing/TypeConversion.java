package io.trinoraster.core.editing;

import io.trinoraster.core.Band;
import io.trinoraster.core.ConstantPixels;
import io.trinoraster.core.Grid;
import io.trinoraster.core.Limits;
import io.trinoraster.core.PixelSource;
import io.trinoraster.core.PixelType;
import io.trinoraster.core.Pixels;
import io.trinoraster.core.Raster;
import io.trinoraster.core.outdb.OutDbPixels;

import java.util.Optional;
import java.util.OptionalDouble;

import static com.google.common.collect.ImmutableList.toImmutableList;

public final class TypeConversion
{
    private TypeConversion() {}

    /**
     * Values truncate toward zero and clamp, and every pixel stays as valid as it was. Out-db bands stay references if the type widens.
     */
    public static Raster convert(Raster raster, PixelType type)
    {
        if (type == raster.pixelType()) {
            return raster;
        }
        long rewritten = raster.bands().stream().filter(band -> !takesNoMemory(band, raster.pixelType(), type)).count();
        Limits.reserveResult(raster.grid().width(), raster.grid().height(), rewritten, type);
        return raster.withBands(type, raster.bands().stream().map(band -> convert(raster, band, type)).collect(toImmutableList()));
    }

    private static boolean takesNoMemory(Band band, PixelType from, PixelType to)
    {
        return from.widen(to) == to && isWeightless(band);
    }

    /**
     * Whether a value holds the band without its pixels.
     */
    static boolean isWeightless(Band band)
    {
        return band.source() instanceof OutDbPixels || band.source() instanceof ConstantPixels;
    }

    private static Band convert(Raster raster, Band band, PixelType type)
    {
        PixelType from = raster.pixelType();
        OptionalDouble noData = band.noData().stream()
                .filter(from::holds)
                .map(value -> ComputedValues.stored(from, value))
                .filter(type::holds)
                .findAny();
        if (takesNoMemory(band, from, type)) {
            PixelSource source = band.source() instanceof OutDbPixels outDb
                    ? new OutDbPixels(outDb.reference(), type)
                    : new ConstantPixels(type, ComputedValues.stored(from, ((ConstantPixels) band.source()).value()));
            return new Band(band.info().withNoData(noData), source);
        }
        // Where a valid value would turn into the nodata value, the band does without one
        Pixels pixels = rewrite(raster.grid(), band, type, noData).or(() -> rewrite(raster.grid(), band, type, OptionalDouble.empty())).orElseThrow();
        return new Band(band.info().withNoData(pixels.noData()), pixels);
    }

    private static Optional<Pixels> rewrite(Grid grid, Band band, PixelType type, OptionalDouble noData)
    {
        Pixels result = Pixels.allocate(type, grid.width(), grid.height(), noData);
        boolean[] collides = {false};
        Runs.forEach(band, grid, (offset, length, values) -> {
            for (int i = 0; noData.isPresent() && i < length; i++) {
                collides[0] |= ComputedValues.stored(type, values[i]) == result.noDataSample();
            }
            result.writeValues(offset, length, values, 0);
        });
        return collides[0] ? Optional.empty() : Optional.of(result);
    }
}
