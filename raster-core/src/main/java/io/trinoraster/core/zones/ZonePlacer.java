package io.trinoraster.core.zones;

import io.trinoraster.core.crs.GeometryPlacement;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.Optional;
import java.util.function.UnaryOperator;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Lays geometries of any CRS on rasters, and prepares a geometry that comes again and again only once. Not thread-safe.
 */
public final class ZonePlacer
{
    private final UnaryOperator<Geometry> preparation;
    private Geometry last;
    private GeometryPlacement placement;

    public ZonePlacer()
    {
        this(UnaryOperator.identity());
    }

    public ZonePlacer(UnaryOperator<Geometry> preparation)
    {
        this.preparation = preparation;
    }

    /**
     * The zone, unless the geometry is disjoint from the raster.
     */
    public Optional<Zone> find(Raster raster, Geometry geometry)
    {
        if (geometry != last && (last == null || geometry.getSRID() != last.getSRID() || !geometry.equalsExact(last))) {
            placement = GeometryPlacement.of(geometry, preparation);
            last = geometry;
        }
        return Optional.of(new Zone(placement.into(raster.grid(), raster.crs()), raster.grid())).filter(Zone::meetsGrid);
    }

    public Zone require(Raster raster, Geometry geometry)
    {
        Grid grid = raster.grid();
        return find(raster, geometry).orElseThrow(() -> invalid(
                "The geometry (SRID %s, %s) does not intersect the raster (%s, from (%s, %s) to (%s, %s))",
                geometry.getSRID(),
                describeExtent(geometry.getEnvelopeInternal()),
                raster.crs(),
                grid.upperLeftX(),
                grid.upperLeftY(),
                grid.worldX(grid.width(), grid.height()),
                grid.worldY(grid.width(), grid.height())));
    }

    private static String describeExtent(Envelope box)
    {
        if (box.isNull()) {
            return "empty";
        }
        return "from (%s, %s) to (%s, %s)".formatted(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY());
    }
}
