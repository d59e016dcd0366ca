package io.trinoraster.core.editing;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ComputedValues;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isFinite;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Stretches valid values linearly onto a range, in the raster's own type.
 */
public final class Normalization
{
    public record Range(double low, double high)
    {
        public Range
        {
            if (!isFinite(high - low) || low > high) {
                throw invalid("A range needs finite ends with the lower one first, not %s and %s", low, high);
            }
        }
    }

    private final Raster raster;
    private final Range target;
    private final OptionalDouble noData;

    public Normalization(Raster raster, Range target, OptionalDouble noData)
    {
        this.raster = raster;
        this.target = target;
        this.noData = noData;
        PixelType type = raster.pixelType();
        if (target.low() < type.minimum() || target.high() > type.maximum()) {
            throw invalid(
                    "The range %s to %s does not fit pixel type %s, which holds %s. Change the type first with RS_SetPixelType",
                    target.low(),
                    target.high(),
                    type.plainName(),
                    NoDataValues.describeRange(type));
        }
        NoDataValues.checkHeld(type, noData);
        Limits.reserveResult(raster.grid().width(), raster.grid().height(), raster.bands().size(), type);
    }

    public Raster acrossBands()
    {
        return from(measure(raster.bands()));
    }

    public Raster bandByBand()
    {
        return stretch(band -> measure(ImmutableList.of(band)));
    }

    /**
     * Values beyond the source range go to the ends of the target.
     */
    public Raster from(Range source)
    {
        return stretch(_ -> source);
    }

    private Range measure(List<Band> bands)
    {
        double[] ends = {POSITIVE_INFINITY, NEGATIVE_INFINITY};
        for (Band band : bands) {
            Runs.forEach(band, raster.grid(), (_, length, values) -> {
                for (int i = 0; i < length; i++) {
                    if (isFinite(values[i])) {
                        ends[0] = min(ends[0], values[i]);
                        ends[1] = max(ends[1], values[i]);
                    }
                }
            });
        }
        return ends[0] > ends[1] ? new Range(0, 0) : new Range(ends[0], ends[1]);
    }

    private Raster stretch(Function<Band, Range> sources)
    {
        return raster.withBands(raster.pixelType(), raster.bands().stream().map(band -> stretch(band, sources.apply(band))).collect(toImmutableList()));
    }

    private Band stretch(Band band, Range source)
    {
        Pixels result = Pixels.allocate(raster.pixelType(), raster.grid().width(), raster.grid().height(), noData);
        double sourceSpan = source.high() > source.low() ? source.high() - source.low() : 1;
        double targetSpan = target.high() - target.low();
        Runs.forEach(band, raster.grid(), (offset, length, values) -> {
            for (int i = 0; i < length; i++) {
                double rise = clamp(values[i], source.low(), source.high()) - source.low();
                // Rounding must not leave the top a trifle short, to be truncated to the number below
                values[i] = rise == sourceSpan ? target.high() : min(target.high(), target.low() + rise * targetSpan / sourceSpan);
            }
            ComputedValues.avoidNoData(result, values, length);
            result.writeValues(offset, length, values, 0);
        });
        // The unit, scale and colours described the old values
        return new Band(new BandInfo(noData, 1, 0, band.info().name(), Optional.empty(), ImmutableList.of()), result);
    }
}
