package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * The result of a script over references to files, computed when it is read. A time series of such results takes no memory while it is
 * shuffled and grouped. Only a {@link Program#deferrable} script comes here, so a window can be computed alone and no fault of the script comes late.
 *
 * @param inputs by their names in the script, all on one grid
 */
public record ScriptPixels(String script, Map<String, Raster> inputs, PixelType type, OptionalDouble noData)
        implements PixelSource
{
    // Scripts over the results of scripts would otherwise grow without bound
    private static final int MAX_DESCRIPTION_BYTES = 16 << 10;
    private static final int RASTER_BYTES = 256;

    public ScriptPixels
    {
        inputs = ImmutableMap.copyOf(inputs);
    }

    boolean isWorthKeeping()
    {
        return sources().noneMatch(PixelSource::holdsPixels) && file().isPresent() && descriptionBytes() <= MAX_DESCRIPTION_BYTES;
    }

    @Override
    public Pixels read(Window window)
    {
        return MapAlgebra.compute(crop(window));
    }

    @Override
    public ScriptPixels crop(Window window)
    {
        return new ScriptPixels(script, Maps.transformValues(inputs, input -> input.crop(window)), type, noData);
    }

    @Override
    public boolean holdsPixels()
    {
        return false;
    }

    @Override
    public int descriptionBytes()
    {
        return Ints.saturatedCast(script.length() + (long) RASTER_BYTES * inputs.size() + sources().mapToLong(source -> RASTER_BYTES + source.descriptionBytes()).sum());
    }

    @Override
    public Optional<String> file()
    {
        return sources().flatMap(source -> source.file().stream()).findFirst();
    }

    @Override
    public List<PixelSource> fileReads(Window window)
    {
        return MapAlgebra.bandsRead(this).flatMap(band -> band.source().fileReads(window).stream()).collect(toImmutableList());
    }

    public Stream<PixelSource> sources()
    {
        return inputs.values().stream().flatMap(input -> input.bands().stream()).map(Band::source);
    }

    /**
     * Without the CRS, tags and descriptions, which a script does not see.
     */
    static Raster bare(Raster input)
    {
        List<Band> bands = input.bands().stream().map(band -> band.withInfo(BandInfo.PLAIN.withNoData(band.noData()))).collect(toImmutableList());
        return new Raster(input.grid(), Crs.NONE, input.pixelType(), bands, ImmutableMap.of());
    }
}
