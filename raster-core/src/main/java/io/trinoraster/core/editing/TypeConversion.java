package io.trinoraster.core.editing;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.ComputedValues;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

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
        return from.widen(to) == to && band.source().describeAs(to).isPresent();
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
            return new Band(band.info().withNoData(noData), band.source().describeAs(type).orElseThrow());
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
