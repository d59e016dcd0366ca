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
    private record LiteralGrid(Raster raster) {}

    private record LiteralProjection(Crs crs) {}

    @Override
    public boolean recognizes(SourceFile file)
    {
        // An Esri header has the same keywords
        String extension = Sidecars.extension(file.name());
        return extension.equals("asc") || (!extension.equals("hdr") && AsciiGridReader.startsWithKeyword(file.head()));
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        return new ParsedRasterFile(file.name(), file.header(Raster.class, AsciiGridReader::read, AsciiGridFormat::bytes));
    }

    @Override
    public RasterFile openAlone(SourceFile file)
    {
        Raster raster = file.header(LiteralGrid.class, source -> new LiteralGrid(AsciiGridReader.readLiterally(source)), grid -> bytes(grid.raster())).raster();
        Crs crs = file.sidecars().withEnding(".prj")
                .map(projection -> file.sidecar(projection, LiteralProjection.class, text -> new LiteralProjection(parseWkt(text.strip()))).crs())
                .orElse(Crs.NONE);
        return new ParsedRasterFile(file.name(), raster.relabel(raster.grid(), crs));
    }

    private static long bytes(Raster raster)
    {
        return raster.grid().size() * raster.pixelType().bytes();
    }

    private static Crs parseWkt(String text)
    {
        try {
            return text.isEmpty() ? Crs.NONE : CoordinateSystems.parse(text);
        }
        catch (RasterException _) {
            return Crs.ofText(text);
        }
    }
}
