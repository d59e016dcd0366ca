package io.trinoraster.core.outdb;

import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A window of one band of a file outside the table.
 *
 * @param overview 0 for full resolution
 * @param band the band's number in the file, from 1
 * @param rescaled whether the scale and offset apply to the samples
 * @param fileGrid with the CRS, the whole overview's grid when the reference was made; a file that has another now is not read
 * @param sidecars false to read the file without its .aux.xml, .msk, .ovr and, but for an ASCII grid, .prj: in references of format version 1, and to spare the look-ups where it had none
 */
public record FileReference(String uri, int overview, Window window, int band, boolean rescaled, Grid fileGrid, Crs fileCrs, boolean sidecars, Optional<CubeStep> cubeStep, CatalogValues catalogValues)
{
    /**
     * @param step from 0, in row-major order over the variable's dimensions that are not the map's
     */
    public record CubeStep(String variable, long step) {}

    /**
     * What a catalog said of the band. Each stands in place of the file's own value.
     * A reference from a catalog always has {@code noData}, which is NaN if the catalog gave none.
     */
    public record CatalogValues(OptionalDouble noData, OptionalDouble scale, OptionalDouble offset)
    {
        public static final CatalogValues NONE = new CatalogValues(OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty());

        boolean statesNoData()
        {
            return !Double.isNaN(noData.orElse(Double.NaN));
        }

        BandInfo over(BandInfo own)
        {
            OptionalDouble merged = statesNoData() ? noData : own.noData();
            return new BandInfo(merged, scale.orElse(own.scale()), offset.orElse(own.offset()), own.name(), own.unit(), own.colorTable());
        }
    }

    /**
     * A whole band of a plain raster file.
     */
    public FileReference(String uri, int overview, int band, boolean rescaled, Grid fileGrid, Crs fileCrs)
    {
        this(uri, overview, fileGrid.window(), band, rescaled, fileGrid, fileCrs, true, Optional.empty(), CatalogValues.NONE);
    }

    public boolean isFromCatalog()
    {
        return !catalogValues.equals(CatalogValues.NONE);
    }

    /**
     * The reference to a window given relative to this one's.
     */
    public FileReference crop(Window part)
    {
        return new FileReference(uri, overview, part.shift(window.x(), window.y()), band, rescaled, fileGrid, fileCrs, sidecars, cubeStep, catalogValues);
    }

    /**
     * The whole of another overview of the same band.
     */
    FileReference atOverview(int level, Grid grid)
    {
        return new FileReference(uri, level, grid.window(), band, rescaled, grid, fileCrs, sidecars, cubeStep, catalogValues);
    }
}
