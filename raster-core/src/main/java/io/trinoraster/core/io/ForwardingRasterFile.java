package io.trinoraster.core.io;

import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * Another file, but for what a subclass overrides.
 */
public abstract class ForwardingRasterFile
        implements RasterFile
{
    protected final RasterFile file;

    protected ForwardingRasterFile(RasterFile file)
    {
        this.file = requireNonNull(file, "file is null");
    }

    @Override
    public String name()
    {
        return file.name();
    }

    @Override
    public Crs crs()
    {
        return file.crs();
    }

    @Override
    public Map<String, String> tags()
    {
        return file.tags();
    }

    @Override
    public int overviewCount()
    {
        return file.overviewCount();
    }

    @Override
    public Grid grid(int overview)
    {
        return file.grid(overview);
    }

    @Override
    public boolean hasGrid()
    {
        return file.hasGrid();
    }

    @Override
    public Optional<OtherPlacement> otherPlacement()
    {
        return file.otherPlacement();
    }

    @Override
    public int blockWidth()
    {
        return file.blockWidth();
    }

    @Override
    public long workingBytes()
    {
        return file.workingBytes();
    }

    @Override
    public PixelType storedType()
    {
        return file.storedType();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return file.storedBands();
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        return file.readStored(overview, bands, window);
    }

    @Override
    public List<StoredBlock> blocksUnder(int overview, List<Integer> bands, Window window)
    {
        return file.blocksUnder(overview, bands, window);
    }
}
