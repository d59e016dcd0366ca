package io.trinoraster.core.formats.raw;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.io.WorldFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static java.nio.ByteOrder.BIG_ENDIAN;

/**
 * A degree of SRTM or NASADEM heights. It has no header: the name gives its place, and the length its size.
 */
public final class SrtmFormat
        implements RasterFormat
{
    private static final Pattern CORNER = Pattern.compile("([ns])(\\d\\d)([ew])(\\d{3})[^/]*$", Pattern.CASE_INSENSITIVE);
    private static final BandInfo HEIGHTS = new BandInfo(OptionalDouble.of(Short.MIN_VALUE), 1, 0, Optional.empty(), Optional.of("m"), ImmutableList.of());
    private static final List<Window> SIZES = ImmutableList.of(new Window(0, 0, 1201, 1201), new Window(0, 0, 3601, 3601), new Window(0, 0, 1801, 3601), new Window(0, 0, 7201, 7201));

    @Override
    public boolean recognizes(SourceFile file)
    {
        return Sidecars.extension(file.name()).equals("hgt");
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        Matcher corner = CORNER.matcher(file.name());
        if (!corner.find()) {
            throw file.refusal("only its name places an SRTM tile. Give it back a name such as N44W072.hgt");
        }
        Window size = SIZES.stream()
                .filter(known -> known.size() * Short.BYTES == file.file().length())
                .findFirst()
                .orElseThrow(() -> file.refusal("it is cut short, or is no SRTM tile: none has %s bytes", file.file().length()));
        int south = Integer.parseInt(corner.group(2)) * (corner.group(1).equalsIgnoreCase("n") ? 1 : -1);
        int west = Integer.parseInt(corner.group(4)) * (corner.group(3).equalsIgnoreCase("e") ? 1 : -1);
        // The outer pixels have their centres on the whole degrees
        Grid grid = WorldFile.centerToCorner(new Grid(size.width(), size.height(), west, south + 1, 1.0 / (size.width() - 1), -1.0 / (size.height() - 1), 0, 0));
        RawLayout layout = RawLayout.packed(size.width(), size.height(), 1, SampleType.INT16, BIG_ENDIAN, 0, RawLayout.Interleave.BSQ);
        return new RawFile(file, new RawHeader(layout, Optional.of(grid), Crs.WGS84, ImmutableList.of(HEIGHTS), Optional.empty()));
    }
}
