package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.RasterException;

import java.util.Optional;

import static io.trinoraster.core.model.PixelType.FLOAT64;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;

/**
 * Reads the references that a {@link CatalogEntry} made. This may be the first sight of the file, so it is held against the catalog's word.
 */
final class CatalogReads
{
    private CatalogReads() {}

    /**
     * An archive's files stand alone, so only one that does not know its place is worth the requests for sidecars.
     */
    static RasterFile open(OutDbReader reader, String uri)
    {
        OutsideFile file = reader.access().store().open(uri);
        RasterFile alone = reader.open(file, Optional.of(ImmutableList.of()));
        return hasGrid(alone) && !alone.crs().isNone() ? alone : reader.open(file);
    }

    static boolean hasGrid(RasterFile file)
    {
        Grid grid = file.grid(0);
        return !grid.equals(Grid.unreferenced(grid.width(), grid.height()));
    }

    static Pixels read(RasterFile file, FileReference reference, PixelType type)
    {
        checkHeader(file, reference, type);
        BandInfo band = reference.catalogValues().over(file.storedBands().get(reference.band() - 1));
        if (reference.rescaled() && type != FLOAT64 && Scaling.changes(band)) {
            throw differs(file, "it has the scale %s and the offset %s, which the catalog leaves out".formatted(band.scale(), band.offset()));
        }
        Pixels stored = file.readStored(reference.overview(), ImmutableList.of(reference.band() - 1), reference.window()).getFirst().withNoData(band.noData());
        if (reference.rescaled() && type == FLOAT64) {
            return Scaling.apply(stored, band);
        }
        return (reference.catalogValues().statesNoData() ? stored : masked(stored)).widen(type);
    }

    // The band's header was made without the file's nodata value, so only a mask can keep those pixels invalid
    private static Pixels masked(Pixels stored)
    {
        if (Double.isNaN(stored.noDataSample())) {
            return stored;
        }
        boolean[] mask = new boolean[stored.size()];
        for (int i = 0; i < mask.length; i++) {
            mask[i] = stored.isValid(i);
        }
        return Pixels.wrap(stored.type(), stored.width(), stored.height(), stored.samples(), mask);
    }

    private static void checkHeader(RasterFile file, FileReference reference, PixelType type)
    {
        if (reference.overview() > 0 && reference.overview() > file.overviewCount()) {
            throw differs(file, "it has no overview " + reference.overview());
        }
        Grid grid = file.grid(reference.overview());
        if (!(hasGrid(file) ? reference.fileGrid().matches(grid) : reference.fileGrid().window().equals(grid.window()))) {
            throw differs(file, "its grid is %s, not %s".formatted(grid, reference.fileGrid()));
        }
        if (!file.crs().isNone() && !CoordinateSystems.same(file.crs(), reference.fileCrs())) {
            throw differs(file, "its CRS is %s, not %s".formatted(file.crs(), reference.fileCrs()));
        }
        if (reference.band() > file.storedBands().size()) {
            throw differs(file, "it has no band " + reference.band());
        }
        if (file.storedType().widen(type) != type) {
            throw differs(file, "its pixels are %s, not %s".formatted(file.storedType().plainName(), type.plainName()));
        }
    }

    private static RasterException differs(RasterFile file, String difference)
    {
        return new RasterException(READ_FAILED, "%s is not as its catalog described it: %s. Read the catalog again, with open_files => true".formatted(file.name(), difference));
    }
}
