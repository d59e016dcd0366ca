package io.trinoraster.core.geotiff;

import io.trinoraster.core.io.LoadedFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.RasterFormat;
import io.trinoraster.core.io.SourceFile;

import java.util.stream.Stream;

public final class GeoTiffFormat
        implements RasterFormat
{
    @Override
    public boolean recognizes(SourceFile file)
    {
        return Stream.of("II*\0", "MM\0*", "II+\0", "MM\0+").anyMatch(file.head()::startsWith);
    }

    @Override
    public RasterFile open(SourceFile file)
    {
        return open(file, parse(file));
    }

    @Override
    public RasterFile openAlone(SourceFile file)
    {
        return open(file, parse(file).withoutLateAlpha());
    }

    private static GeoTiff parse(SourceFile file)
    {
        return file.header(GeoTiff.class, GeoTiff::parse, GeoTiff::retainedBytes);
    }

    private static RasterFile open(SourceFile file, GeoTiff tiff)
    {
        if (file.file() instanceof LoadedFile loaded) {
            return new TiffRasterFile(tiff, tiff.blocksFrom(loaded.content()));
        }
        return new TiffRasterFile(tiff, new CachedBlocks(file.file(), tiff, file.access()));
    }
}
