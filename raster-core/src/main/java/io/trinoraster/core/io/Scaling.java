package io.trinoraster.core.io;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Packing;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a reader does with a file's scale and offset.
 */
public enum Scaling
{
    /**
     * If any band has them, all bands become float64 physical values, with NaN for invalid pixels.
     */
    APPLY,
    /**
     * The samples stay as stored, and the bands keep their scale and offset.
     */
    KEEP;

    public boolean appliesTo(List<BandInfo> bands)
    {
        return this == APPLY && bands.stream().anyMatch(Scaling::changes);
    }

    public static boolean changes(BandInfo band)
    {
        return band.scale() != 1 || band.offset() != 0;
    }

    /**
     * What is still true of a band after {@link #apply}.
     */
    public static BandInfo applied(BandInfo band, PixelType storedType)
    {
        return new BandInfo(OptionalDouble.empty(), 1, 0, band.name(), band.unit(), ImmutableList.of(), Optional.of(new Packing(storedType, band.scale(), band.offset())));
    }

    public static Pixels apply(Pixels stored, BandInfo band)
    {
        return new Packing(stored.type(), band.scale(), band.offset()).unpack(stored);
    }
}
