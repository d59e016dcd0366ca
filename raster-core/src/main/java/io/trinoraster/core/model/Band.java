package io.trinoraster.core.model;

import java.util.OptionalDouble;

import static java.util.Objects.requireNonNull;

public record Band(BandInfo info, PixelSource source)
{
    public Band
    {
        requireNonNull(info, "info is null");
        requireNonNull(source, "source is null");
    }

    /**
     * A band of finished pixels that declares their nodata value and nothing else.
     */
    public static Band of(Pixels pixels)
    {
        return new Band(BandInfo.PLAIN.withNoData(pixels.noData()), pixels);
    }

    public OptionalDouble noData()
    {
        return info.noData();
    }

    /**
     * Reads a window inside the band, with the band's nodata value. Callers must not change the result.
     * Go through {@link Pieces} where the window can be large, or use {@code Limits.readWhole}.
     */
    public Pixels read(Window window)
    {
        return source.read(window).withNoData(info.noData());
    }

    public Band withInfo(BandInfo newInfo)
    {
        return new Band(newInfo, source);
    }

    public Band crop(Window window)
    {
        return new Band(info, source.crop(window));
    }
}
