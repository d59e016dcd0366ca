package io.trinoraster.core.sidecars;

import com.google.common.base.Suppliers;
import io.trinoraster.core.geotiff.GeoTiffFormat;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.ForwardingRasterFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.io.StoredBlock;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * A file without overviews of its own takes those of its {@code .ovr}, which is looked for only when they are asked for.
 */
final class OverviewFile
        extends ForwardingRasterFile
{
    private final Sidecars sidecars;
    private final Supplier<Optional<RasterFile>> overviews;

    private OverviewFile(RasterFile file, SourceFile source)
    {
        super(file);
        this.sidecars = source.sidecars();
        FileAccess access = source.access();
        this.overviews = Suppliers.memoize(() -> sidecars.appending(".ovr")
                .flatMap(found -> openTiff(new SourceFile(found, sidecars.of(found), access)))
                .map(found -> checked(file, found)));
    }

    static RasterFile add(RasterFile file, SourceFile source)
    {
        return file.overviewCount() > 0 ? file : new OverviewFile(file, source);
    }

    /**
     * As for GDAL, a file of another kind, such as a web server's page for a missing one, is no sidecar.
     */
    static Optional<RasterFile> openTiff(SourceFile sidecar)
    {
        GeoTiffFormat format = new GeoTiffFormat();
        return format.recognizes(sidecar) ? Optional.of(format.open(sidecar)) : Optional.empty();
    }

    private static RasterFile checked(RasterFile file, RasterFile overviews)
    {
        if (overviews.storedType() != file.storedType() || overviews.storedBands().size() != file.storedBands().size() || !file.grid(0).window().contains(overviews.grid(0).window())) {
            throw invalid("%s does not fit the size, bands or pixel type of its raster. Remove it, or make it anew with gdaladdo -ro", overviews.name());
        }
        return overviews;
    }

    @Override
    public boolean standsAlone()
    {
        return file.standsAlone() && sidecars.appending(".ovr").isEmpty();
    }

    @Override
    public int overviewCount()
    {
        return overviews.get().map(found -> found.overviewCount() + 1).orElse(0);
    }

    @Override
    public Grid grid(int overview)
    {
        if (overview == 0) {
            return file.grid(0);
        }
        Grid size = overviews.get().orElseThrow().grid(overview - 1);
        return RasterFile.overviewGrid(file.grid(0), size.width(), size.height());
    }

    @Override
    public List<Pixels> readStored(int overview, List<Integer> bands, Window window)
    {
        return overview == 0 ? file.readStored(0, bands, window) : overviews.get().orElseThrow().readStored(overview - 1, bands, window);
    }

    @Override
    public List<StoredBlock> blocksUnder(int overview, List<Integer> bands, Window window)
    {
        return overview == 0 ? file.blocksUnder(0, bands, window) : overviews.get().orElseThrow().blocksUnder(overview - 1, bands, window);
    }
}
