package io.trinoraster.core.model;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * What is known of a band besides its pixels.
 *
 * @param scale with the offset, what would turn a sample into a physical value; 1 and 0 once that has been done
 * @param colorTable the colour of each sample value as 0xAARRGGBB, or empty
 */
public record BandInfo(OptionalDouble noData, double scale, double offset, Optional<String> name, Optional<String> unit, List<Integer> colorTable, Optional<Packing> packing)
{
    public static final BandInfo PLAIN = new BandInfo(OptionalDouble.empty(), 1, 0, Optional.empty(), Optional.empty(), ImmutableList.of());

    public BandInfo
    {
        colorTable = ImmutableList.copyOf(colorTable);
    }

    public BandInfo(OptionalDouble noData, double scale, double offset, Optional<String> name, Optional<String> unit, List<Integer> colorTable)
    {
        this(noData, scale, offset, name, unit, colorTable, Optional.empty());
    }

    public BandInfo withNoData(OptionalDouble value)
    {
        return new BandInfo(value, scale, offset, name, unit, colorTable, packing);
    }

    /**
     * What is true of a band that is made of the pixels of both.
     */
    public BandInfo sharedWith(BandInfo other)
    {
        if (scale != other.scale || offset != other.offset) {
            throw invalid("One band cannot mix samples of scale %s and offset %s with those of scale %s and offset %s. Load the rasters with rescaling", scale, offset, other.scale, other.offset);
        }
        return new BandInfo(
                noData.equals(other.noData) ? noData : OptionalDouble.empty(),
                scale,
                offset,
                name.equals(other.name) ? name : Optional.empty(),
                unit.equals(other.unit) ? unit : Optional.empty(),
                colorTable.equals(other.colorTable) ? colorTable : ImmutableList.of(),
                packing.equals(other.packing) ? packing : Optional.empty());
    }
}
