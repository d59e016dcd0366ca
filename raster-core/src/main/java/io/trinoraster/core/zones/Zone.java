package io.trinoraster.core.zones;

import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.algorithm.RayCrossingCounter;
import org.locationtech.jts.algorithm.RectangleLineIntersector;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.List;
import java.util.function.Consumer;

import static java.lang.Math.ceil;
import static java.lang.Math.clamp;
import static java.lang.Math.floor;

/**
 * A geometry laid on a raster's grid.
 */
public final class Zone
{
    // A box that misses a pixel's edge only by rounding gains no column or row
    private static final double SNAP = 1e-6;

    private final Geometry geometry;
    private final Grid grid;
    private final List<ShapePart> parts;

    /**
     * Takes a geometry in the grid's CRS.
     */
    Zone(Geometry geometry, Grid grid)
    {
        this.geometry = geometry;
        this.grid = grid;
        this.parts = ShapePart.of(geometry, grid);
    }

    /**
     * Gives the selected pixels in pieces of bounded size that do not overlap.
     */
    public void select(SelectionRule rule, Consumer<PixelRuns> action)
    {
        ShapePieces.forEach(parts, grid.window(), (piece, near) -> Rasterizer.select(near, rule, piece).ifPresent(action));
    }

    List<ShapePart> parts()
    {
        return parts;
    }

    Grid grid()
    {
        return grid;
    }

    boolean isUprightRectangle()
    {
        return !grid.isSkewed() && geometry.getNumGeometries() == 1 && geometry.getGeometryN(0).isRectangle();
    }

    /**
     * The geometry's box, snapped outward to whole pixels and cut to the grid.
     */
    Window box()
    {
        Envelope box = new Envelope();
        parts.forEach(part -> box.expandToInclude(part.box()));
        int left = clamp((long) floor(box.getMinX() + SNAP), 0, grid.width() - 1);
        int top = clamp((long) floor(box.getMinY() + SNAP), 0, grid.height() - 1);
        int right = clamp((long) ceil(box.getMaxX() - SNAP), left + 1, grid.width());
        int bottom = clamp((long) ceil(box.getMaxY() - SNAP), top + 1, grid.height());
        return new Window(left, top, right - left, bottom - top);
    }

    boolean meetsGrid()
    {
        Envelope extent = new Envelope(0, grid.width(), 0, grid.height());
        return parts.stream().anyMatch(part -> part.box().intersects(extent) && (hasVertexIn(part, extent) || crossesOrSurrounds(part, extent)));
    }

    private static boolean hasVertexIn(ShapePart part, Envelope extent)
    {
        ShapePart.Path path = part.paths().getFirst();
        for (int i = 0; i < path.size(); i++) {
            if (extent.contains(path.columns()[i], path.rows()[i])) {
                return true;
            }
        }
        return false;
    }

    private static boolean crossesOrSurrounds(ShapePart part, Envelope extent)
    {
        RectangleLineIntersector rectangle = new RectangleLineIntersector(extent);
        RayCrossingCounter corner = new RayCrossingCounter(new Coordinate(0, 0));
        for (ShapePart.Path path : part.paths()) {
            for (int i = 1; i < path.size(); i++) {
                Coordinate start = new Coordinate(path.columns()[i - 1], path.rows()[i - 1]);
                Coordinate end = new Coordinate(path.columns()[i], path.rows()[i]);
                if (rectangle.intersects(start, end)) {
                    return true;
                }
                corner.countSegment(start, end);
            }
        }
        return part.kind() == ShapePart.Kind.POLYGON && corner.isPointInPolygon();
    }
}
