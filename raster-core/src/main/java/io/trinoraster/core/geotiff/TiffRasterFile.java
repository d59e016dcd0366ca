package io.trinoraster.core.geotiff;

import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.StoredBlock;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;

record TiffRasterFile(GeoTiff tiff, BlockProvider blocks)
        implements RasterFile
{
    @Override
    public String name()
    {
        return tiff.name();
    }

    @Override
    public Crs crs()
    {
        return tiff.crs();
    }

    @Override
    public Map<String, String> tags()
    {
        return tiff.tags();
    }

    @Override
    public int overviewCount()
    {
        return tiff.overviewCount();
    }

    @Override
    public Grid grid(int overview)
    {
        return tiff.grid(overview);
    }

    @Override
    public int blockWidth()
    {
        return tiff.blockSize(0).width();
    }

    @Override
    public PixelType storedType()
    {
        return tiff.pixelType();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return tiff.description().bands();
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        return tiff.read(overview, bands, window, blocks);
    }

    @Override
    public List<StoredBlock> blocksUnder(int overview, List<Integer> bands, Window window)
    {
        return tiff.blocksUnder(overview, bands, window).stream().flatMap(block -> blocks.stored(block).stream()).collect(toImmutableList());
    }

    @Override
    public long workingBytes()
    {
        // One block at a time, decompressed and then as bands
        return 2 * tiff.blockBytes();
    }

    @Override
    public boolean hasGrid()
    {
        return tiff.georeference().grid().isPresent();
    }

    @Override
    public Optional<OtherPlacement> otherPlacement()
    {
        return tiff.georeference().otherPlacement();
    }

    @Override
    public boolean standsAlone()
    {
        return hasGrid() && !crs().isNone() && !tiff.description().hasLateAlpha();
    }
}
