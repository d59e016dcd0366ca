package io.trinoraster.core.formats.ascii;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.io.ParsedRasterFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;

public final class AsciiGridFormat
        implements RasterFormat
{
    @Override
    public boolean recognizes(SourceFile file)
    {
        return Sidecars.extension(file.name()).equals("asc");
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        Raster raster = file.header(Raster.class, AsciiGridReader::read, parsed -> parsed.grid().size() * parsed.pixelType().bytes());
        Crs crs = file.sidecars().withEnding(".prj")
                .map(projection -> file.access().header(projection, Crs.class, () -> parseProjection(Sidecars.text(projection).strip()), _ -> projection.length()))
                .orElse(Crs.NONE);
        return new ParsedRasterFile(file.name(), raster.relabel(raster.grid(), crs));
    }

    private static Crs parseProjection(String text)
    {
        try {
            return text.isEmpty() ? Crs.NONE : CoordinateSystems.parse(text);
        }
        catch (RasterException _) {
            // The pixels stay usable, and a spatial use fails naming the text
            return Crs.ofText(text);
        }
    }
}
