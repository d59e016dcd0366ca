package io.trinoraster.core.sidecars;

import io.trinoraster.core.crs.ProjectionText;
import io.trinoraster.core.io.ForwardingRasterFile;
import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.io.WorldFile;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;

import java.util.Optional;

/**
 * A file under the georeference that its sidecars give it.
 */
final class PlacedFile
        extends ForwardingRasterFile
{
    private final Optional<Grid> grid;
    private final Crs crs;
    private final Optional<OtherPlacement> otherPlacement;

    private PlacedFile(RasterFile file, Optional<Grid> grid, Crs crs, Optional<OtherPlacement> otherPlacement)
    {
        super(file);
        this.grid = grid;
        this.crs = crs;
        this.otherPlacement = otherPlacement;
    }

    /**
     * In GDAL's order: the {@code .aux.xml}, the file itself, and then the others, which are looked for only if they are needed.
     */
    static RasterFile of(RasterFile file, SourceFile source, AuxiliaryXml auxiliary)
    {
        Optional<Grid> grid = auxiliary.grid(file.grid(0).width(), file.grid(0).height()).or(() -> ownOrWorldGrid(file, source));
        Crs crs = auxiliary.crs().orElse(file.crs());
        if (grid.isPresent()) {
            Optional<OutsideFile> projection = crs.isNone() ? source.sidecars().withEnding(".prj") : Optional.empty();
            return new PlacedFile(file, grid, projection.map(found -> source.sidecar(found, Crs.class, ProjectionText::parse)).orElse(crs), Optional.empty());
        }
        if (auxiliary.hasEsriLinks()) {
            throw source.refusal("it is placed only by ArcGIS's links in its .aux.xml. Rectify it there, or with gdalwarp");
        }
        Optional<OtherPlacement> otherPlacement = auxiliary.controlPoints()
                .or(file::otherPlacement)
                .or(auxiliary::rationalPolynomials)
                .or(() -> source.sidecars().withEnding(".rpb").map(found -> source.sidecar(found, OtherPlacement.class, RpcText::parseRpb)))
                .or(() -> source.sidecars().withEnding("_rpc.txt").map(found -> source.sidecar(found, OtherPlacement.class, RpcText::parseLines)));
        return new PlacedFile(file, grid, crs, otherPlacement);
    }

    static RasterFile byWorldFile(RasterFile file, SourceFile source)
    {
        return new PlacedFile(file, ownOrWorldGrid(file, source), file.crs(), file.otherPlacement());
    }

    private static Optional<Grid> ownOrWorldGrid(RasterFile file, SourceFile source)
    {
        Grid own = file.grid(0);
        if (file.hasGrid()) {
            return Optional.of(own);
        }
        return source.sidecars().worldFile().map(found -> source.sidecar(found, WorldFile.class, text -> WorldFile.parse(found.name(), text)).grid(own.width(), own.height()));
    }

    @Override
    public Crs crs()
    {
        return crs;
    }

    @Override
    public boolean hasGrid()
    {
        return grid.isPresent();
    }

    @Override
    public Grid grid(int overview)
    {
        Grid own = file.grid(overview);
        if (grid.isEmpty() || grid.get().equals(file.grid(0))) {
            return own;
        }
        return RasterFile.overviewGrid(grid.get(), own.width(), own.height());
    }

    @Override
    public Optional<OtherPlacement> otherPlacement()
    {
        return otherPlacement;
    }

    @Override
    public boolean standsAlone()
    {
        return file.standsAlone();
    }
}
