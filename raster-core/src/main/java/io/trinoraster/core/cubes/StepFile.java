package io.trinoraster.core.cubes;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One step of a layer as a file of one band.
 */
record StepFile(Layer layer, Function<Window, Pixels> reader)
        implements RasterFile
{
    @Override
    public String name()
    {
        return layer.file();
    }

    @Override
    public Crs crs()
    {
        return layer.crs();
    }

    @Override
    public Map<String, String> tags()
    {
        return layer.tags();
    }

    @Override
    public Grid grid(int overview)
    {
        return layer.grid();
    }

    @Override
    public int blockWidth()
    {
        return layer.chunkWidth();
    }

    @Override
    public PixelType storedType()
    {
        return layer.rules().type().pixelType();
    }

    @Override
    public List<BandInfo> storedBands()
    {
        return ImmutableList.of(layer.rules().band(layer.name()));
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        return Collections.nCopies(bands.size(), reader.apply(window));
    }
}
