package io.trinoraster.core.zones;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * One point, line or polygon in a grid's pixel coordinates. Paths run in the direction in which GDAL walks them,
 * which decides its ties: lines backwards, and every ring clockwise in the CRS.
 *
 * @param paths a polygon's shell and then its holes
 */
record ShapePart(Kind kind, List<Path> paths, Envelope box)
{
    // Far beyond any grid, yet the product of two coordinates is finite
    private static final double FARTHEST = 1e150;

    enum Kind
    {
        POINT, LINE, POLYGON
    }

    record Path(double[] columns, double[] rows)
    {
        int size()
        {
            return columns.length;
        }
    }

    /**
     * The parts of a geometry that is in the grid's CRS.
     */
    static List<ShapePart> of(Geometry geometry, Grid grid)
    {
        ImmutableList.Builder<ShapePart> parts = ImmutableList.builder();
        collect(geometry, grid, parts);
        return parts.build();
    }

    private static void collect(Geometry geometry, Grid grid, ImmutableList.Builder<ShapePart> parts)
    {
        if (geometry.isEmpty()) {
            return;
        }
        Envelope box = new Envelope();
        switch (geometry) {
            case Point point -> parts.add(new ShapePart(Kind.POINT, ImmutableList.of(path(point.getCoordinateSequence(), false, grid, box)), box));
            case LineString line -> parts.add(new ShapePart(Kind.LINE, ImmutableList.of(path(line.getCoordinateSequence(), true, grid, box)), box));
            case Polygon polygon -> {
                ImmutableList.Builder<Path> rings = ImmutableList.builder();
                rings.add(ring(polygon.getExteriorRing(), grid, box));
                for (int hole = 0; hole < polygon.getNumInteriorRing(); hole++) {
                    rings.add(ring(polygon.getInteriorRingN(hole), grid, box));
                }
                parts.add(new ShapePart(Kind.POLYGON, rings.build(), box));
            }
            default -> {
                for (int index = 0; index < geometry.getNumGeometries(); index++) {
                    collect(geometry.getGeometryN(index), grid, parts);
                }
            }
        }
    }

    private static Path ring(LineString ring, Grid grid, Envelope box)
    {
        CoordinateSequence points = ring.getCoordinateSequence();
        return path(points, Area.ofRingSigned(points) < 0, grid, box);
    }

    private static Path path(CoordinateSequence points, boolean backwards, Grid grid, Envelope box)
    {
        int size = points.size();
        double[] columns = new double[size];
        double[] rows = new double[size];
        for (int i = 0; i < size; i++) {
            int source = backwards ? size - 1 - i : i;
            double x = points.getX(source);
            double y = points.getY(source);
            columns[i] = grid.column(x, y);
            rows[i] = grid.row(x, y);
            if (!(abs(columns[i]) < FARTHEST && abs(rows[i]) < FARTHEST)) {
                throw invalid("The geometry's point (%s, %s) has no place on the raster's grid", x, y);
            }
            box.expandToInclude(columns[i], rows[i]);
        }
        return new Path(columns, rows);
    }

    /**
     * The pixels of a window that this part could select.
     */
    Optional<Window> reach(Window window)
    {
        double left = max(floor(box.getMinX()), window.x());
        double top = max(floor(box.getMinY()), window.y());
        double right = min(floor(box.getMaxX()) + 1, window.endX());
        double bottom = min(floor(box.getMaxY()) + 1, window.endY());
        if (left >= right || top >= bottom) {
            return Optional.empty();
        }
        return Optional.of(new Window((int) left, (int) top, (int) (right - left), (int) (bottom - top)));
    }
}
