package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Overview;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Comparator.comparingInt;

/**
 * Pixels that stay in their file, read as the given type.
 */
public record OutDbPixels(FileReference reference, PixelType type)
        implements PixelSource
{
    private static final int REFERENCE_BYTES = 96;

    /**
     * The out-db raster of a whole overview.
     */
    public static Raster referTo(RasterFile file, int overview, Scaling scaling)
    {
        if (overview < 0 || (overview > 0 && overview > file.overviewCount())) {
            throw invalid("Overview %s does not exist: %s has 0, the full resolution, to %s", overview, file.name(), file.overviewCount());
        }
        Grid grid = file.grid(overview);
        PixelType type = file.pixelType(scaling);
        boolean sidecars = !file.standsAlone();
        List<Band> bands = new ArrayList<>();
        for (BandInfo info : file.bands(scaling)) {
            FileReference reference = new FileReference(file.name(), overview, grid.window(), bands.size() + 1, scaling == Scaling.APPLY, grid, file.crs(), sidecars, Optional.empty(), FileReference.CatalogValues.NONE);
            bands.add(new Band(info, new OutDbPixels(reference, type)));
        }
        return new Raster(grid, file.crs(), type, bands, file.tags());
    }

    /**
     * The window may reach beyond the reference's, as long as it stays inside the file.
     */
    @Override
    public Pixels read(Window window)
    {
        return OutDbReader.current().read(reference.crop(window), type);
    }

    @Override
    public PixelSource crop(Window window)
    {
        return new OutDbPixels(reference.crop(window), type);
    }

    @Override
    public boolean holdsPixels()
    {
        return false;
    }

    @Override
    public int descriptionBytes()
    {
        return REFERENCE_BYTES + reference.uri().length() + reference.fileCrs().text().map(String::length).orElse(0);
    }

    @Override
    public Optional<PixelSource> describeAs(PixelType wider)
    {
        return Optional.of(new OutDbPixels(reference, wider));
    }

    @Override
    public Optional<Overview> overview(double reduction)
    {
        RasterFile file = OutDbReader.current().open(reference);
        Grid own = reference.fileGrid();
        int overviews = file.overviewCount();
        // Reading a replaced file at the reference's own resolution is what reports it
        if (reference.overview() >= overviews || !own.matches(file.grid(reference.overview()))) {
            return Optional.empty();
        }
        return IntStream.rangeClosed(1, overviews).boxed()
                .filter(level -> file.grid(level).width() < own.width() && own.width() <= reduction * file.grid(level).width())
                .min(comparingInt(level -> file.grid(level).width()))
                .map(level -> Overview.covering(reference.window(), own, new OutDbPixels(reference.atOverview(level, file.grid(level)), type), file.grid(level)));
    }

    @Override
    public Optional<String> file()
    {
        return Optional.of(reference.uri());
    }

    @Override
    public List<PixelSource> fileReads(Window window)
    {
        return ImmutableList.of(crop(window));
    }

    @Override
    public Optional<Window> surroundings()
    {
        return Optional.of(reference.fileGrid().window().shift(-reference.window().x(), -reference.window().y()));
    }

    /**
     * The raster with the pixels of its out-db bands in place of the references.
     */
    public static Raster load(Raster raster)
    {
        long references = raster.bands().stream().filter(band -> band.source().file().isPresent()).count();
        if (references == 0) {
            return raster;
        }
        Limits.reserveResult(raster.grid().width(), raster.grid().height(), references, raster.pixelType());
        return raster.withBands(raster.pixelType(), raster.bands().stream()
                .map(band -> band.source().file().isPresent() ? new Band(band.info(), band.read(raster.grid().window())) : band)
                .collect(toImmutableList()));
    }
}
