package io.trinoraster.core.io;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;

import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * A file that no affine grid places. It can be warped onto a grid, and refuses every other use.
 */
public final class UnplacedFile
        extends ForwardingRasterFile
{
    private final OtherPlacement placement;

    private UnplacedFile(RasterFile file, OtherPlacement placement)
    {
        super(file);
        this.placement = placement;
    }

    public static RasterFile ifUnplaced(RasterFile file)
    {
        return file.hasGrid() ? file : file.otherPlacement().<RasterFile>map(placement -> new UnplacedFile(file, placement)).orElse(file);
    }

    @Override
    public Grid grid(int overview)
    {
        throw invalid(
                "Cannot read %s as it is: it is placed only by %s, which are no grid. Warp it with the argument grid of read_rasters, as in grid => RS_Grid(4326, 0.001, 256)",
                name(),
                placement.kind());
    }

    public Geolocation geolocation()
    {
        try {
            return placement.mapping().get();
        }
        catch (RasterException e) {
            throw new RasterException(e.kind(), "Cannot place %s by its %s: %s".formatted(name(), placement.kind(), e.getMessage()), e);
        }
    }

    /**
     * The image in its own rows and columns, read as its windows are asked for.
     */
    public Raster image(Scaling scaling)
    {
        List<BandInfo> infos = bands(scaling);
        List<Band> bands = IntStream.range(0, infos.size())
                .mapToObj(band -> new Band(infos.get(band), window -> read(0, band, window, scaling)))
                .collect(toImmutableList());
        return new Raster(file.grid(0), Crs.NONE, pixelType(scaling), bands, tags());
    }
}
