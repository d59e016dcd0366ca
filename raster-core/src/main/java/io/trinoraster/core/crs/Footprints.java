package io.trinoraster.core.crs;

import io.trinoraster.core.crs.projection.WorldShape;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateArrays;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Double.isFinite;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * Where a grid lies, in its own CRS and on the Earth.
 */
public final class Footprints
{
    private static final double BOUNDS_TOLERANCE_IN_SIZES = 1e-3;
    private static final double OUTLINE_TOLERANCE_IN_PIXELS = 1e-3;
    private static final double FINEST_TOLERANCE_DEGREES = 1e-8;
    private static final int ANCHOR_SAMPLES = 16;
    private static final int BISECTIONS = 40;

    private Footprints() {}

    public static Envelope envelope(Grid grid)
    {
        return CoordinateArrays.envelope(corners(grid));
    }

    /**
     * The axis-aligned box, clockwise from its lower left corner.
     */
    public static Polygon envelope(Grid grid, Crs crs)
    {
        // Far from the origin a side can round to nothing, of which JTS would make a line
        Envelope box = envelope(grid);
        return withSrid(FACTORY.createPolygon(new Coordinate[] {
                new Coordinate(box.getMinX(), box.getMinY()),
                new Coordinate(box.getMinX(), box.getMaxY()),
                new Coordinate(box.getMaxX(), box.getMaxY()),
                new Coordinate(box.getMaxX(), box.getMinY()),
                new Coordinate(box.getMinX(), box.getMinY()),
        }), crs);
    }

    /**
     * The four outer corners, from that of the first pixel along the first row.
     */
    public static Polygon convexHull(Grid grid, Crs crs)
    {
        return withSrid(FACTORY.createPolygon(corners(grid)), crs);
    }

    /**
     * The part of the Earth that the grid covers, in EPSG:4326 and cut at the antimeridian. Without a CRS it is the plain outline.
     */
    public static Geometry outline(Grid grid, Crs crs)
    {
        if (crs.isNone()) {
            return convexHull(grid, crs);
        }
        ReferenceSystem system = ReferenceSystem.of(crs);
        if (system.isLonLat() && (Longitudes.WORLD.covers(envelope(grid)) || !fitsEarth(grid, system))) {
            return convexHull(grid, Crs.WGS84);
        }
        checkFitsEarth(grid, system, crs);
        Edge edge = edge(grid, system, OUTLINE_TOLERANCE_IN_PIXELS * pixelSize(grid) * system.degreesPerUnit());
        return withSrid(LonLatShapes.enclosed(corners(grid), edge.ring(), system), Crs.WGS84);
    }

    public static GeoBounds bounds(Raster raster)
    {
        return raster.bounds(Footprints::bounds);
    }

    /**
     * Never too small, and never fails: a CRS that cannot be transformed gives unknown bounds.
     */
    public static GeoBounds bounds(Grid grid, Crs crs)
    {
        Optional<ReferenceSystem> system = ReferenceSystem.find(crs);
        if (system.isEmpty() || !fitsEarth(grid, system.get())) {
            return GeoBounds.UNKNOWN;
        }
        Envelope extent = extent(grid, system.get());
        double shift = 360 * rint((extent.getMinX() + extent.getMaxX()) / 720);
        double west = extent.getMinX() - shift;
        double east = extent.getMaxX() - shift;
        boolean crosses = west < -180 || east > 180;
        return new GeoBounds(crosses ? -180 : west, clamp(extent.getMinY(), -90, 90), crosses ? 180 : east, clamp(extent.getMaxY(), -90, 90));
    }

    /**
     * A box of WGS 84's longitudes and latitudes that holds the grid. It may pass 180 degrees.
     */
    static Envelope extent(Grid grid, ReferenceSystem system)
    {
        Envelope envelope = envelope(grid);
        if (system.isLonLat()) {
            return envelope;
        }
        double tolerance = max(FINEST_TOLERANCE_DEGREES, BOUNDS_TOLERANCE_IN_SIZES * min(1, envelope.maxExtent() * system.degreesPerUnit()));
        Edge edge = edge(grid, system, tolerance);
        if (edge.ring().length == 0 || (edge.leavesEarth() && system.worldShape() == WorldShape.FAN)) {
            return system.world();
        }
        Envelope extent = CoordinateArrays.envelope(edge.ring());
        // Longitudes and latitudes change without bound at a satellite's horizon
        extent.expandBy(edge.leavesEarth() ? 0.5 : 2 * tolerance);
        extent = Longitudes.grow(extent, system.shift().jump());
        Envelope world = system.world();
        if (covers(grid, system.northPole())) {
            extent.expandToInclude(new Envelope(world.getMinX(), world.getMaxX(), 90, 90));
        }
        if (covers(grid, system.southPole())) {
            extent.expandToInclude(new Envelope(world.getMinX(), world.getMaxX(), -90, -90));
        }
        return extent;
    }

    /**
     * False for a grid whose coordinates cannot be meant in its CRS, such as metres labelled as degrees.
     */
    static boolean fitsEarth(Grid grid, ReferenceSystem system)
    {
        Envelope envelope = envelope(grid);
        if (!isFinite(envelope.getArea())) {
            return false;
        }
        double furthestX = max(abs(envelope.getMinX()), abs(envelope.getMaxX()));
        double furthestY = max(abs(envelope.getMinY()), abs(envelope.getMaxY()));
        if (system.period() != 0 && (envelope.getWidth() > 2 * system.period() || furthestX > 3 * system.period())) {
            return false;
        }
        return !system.isGeographic() || furthestY * system.degreesPerUnit() <= Latitudes.FURTHEST_DEGREES;
    }

    /**
     * Fails for a raster without a CRS, or with one that cannot be its own, such as metres labelled as degrees.
     */
    public static void checkFitsEarth(Grid grid, Crs crs)
    {
        checkFitsEarth(grid, ReferenceSystem.of(crs), crs);
    }

    static void checkFitsEarth(Grid grid, ReferenceSystem system, Crs crs)
    {
        if (!fitsEarth(grid, system)) {
            throw invalid("A raster within %s cannot be in its CRS, %s. Correct that with RS_SetSRID", envelope(grid), ReferenceSystem.name(crs));
        }
    }

    /**
     * Whether a point of the grid's CRS lies in it or on its edge.
     */
    private static boolean covers(Grid grid, Coordinate point)
    {
        double column = grid.column(point.x, point.y);
        double row = grid.row(point.x, point.y);
        return column >= 0 && column <= grid.width() && row >= 0 && row <= grid.height();
    }

    static double pixelSize(Grid grid)
    {
        return min(hypot(grid.scaleX(), grid.skewY()), hypot(grid.scaleY(), grid.skewX()));
    }

    /**
     * The edge in longitude and latitude. Where the grid reaches off the Earth, it follows the edge of the Earth.
     */
    private record Edge(Coordinate[] ring, boolean leavesEarth) {}

    private static Edge edge(Grid grid, ReferenceSystem system, double degrees)
    {
        double tolerance = max(degrees, FINEST_TOLERANCE_DEGREES);
        double highest = system.isGeographic() ? 90 / system.degreesPerUnit() : POSITIVE_INFINITY;
        Tracer tracer = Tracer.toLonLat(system, xy -> {
            xy[1] = clamp(xy[1], -highest, highest);
            system.toLonLat(xy, 0);
        }, tolerance);
        Coordinate[] ring = tracer.trace(corners(grid));
        if (!tracer.lostVertices()) {
            return new Edge(ring, false);
        }
        return new Edge(anchor(grid, system)
                .map(anchor -> Tracer.toLonLat(system, xy -> toLonLatTowards(anchor, system, xy), max(tolerance, 1e-5)).trace(corners(grid)))
                .orElse(new Coordinate[0]), true);
    }

    /**
     * A point of the grid that is well on the Earth, if any is.
     */
    private static Optional<Coordinate> anchor(Grid grid, ReferenceSystem system)
    {
        List<Coordinate> samples = new ArrayList<>();
        Coordinate origin = system.origin();
        samples.add(world(grid, clamp(grid.column(origin.x, origin.y), 0, grid.width()), clamp(grid.row(origin.x, origin.y), 0, grid.height())));
        for (int column = 0; column <= ANCHOR_SAMPLES; column++) {
            for (int row = 0; row <= ANCHOR_SAMPLES; row++) {
                samples.add(world(grid, (double) grid.width() * column / ANCHOR_SAMPLES, (double) grid.height() * row / ANCHOR_SAMPLES));
            }
        }
        samples.removeIf(sample -> !isOnEarth(system, sample.x, sample.y));
        if (samples.isEmpty()) {
            return Optional.empty();
        }
        Coordinate mean = FACTORY.createMultiPointFromCoords(samples.toArray(Coordinate[]::new)).getCentroid().getCoordinate();
        return Optional.of(isOnEarth(system, mean.x, mean.y) ? mean : samples.getFirst());
    }

    /**
     * Moves the last point on the Earth on the way from the anchor.
     */
    private static void toLonLatTowards(Coordinate anchor, ReferenceSystem system, double[] xy)
    {
        if (!isOnEarth(system, xy[0], xy[1])) {
            double stepX = xy[0] - anchor.x;
            double stepY = xy[1] - anchor.y;
            xy[0] = anchor.x;
            xy[1] = anchor.y;
            for (int bisection = 0; bisection < BISECTIONS; bisection++) {
                stepX /= 2;
                stepY /= 2;
                if (isOnEarth(system, xy[0] + stepX, xy[1] + stepY)) {
                    xy[0] += stepX;
                    xy[1] += stepY;
                }
            }
        }
        system.toLonLat(xy, 0);
    }

    private static boolean isOnEarth(ReferenceSystem system, double x, double y)
    {
        double[] xy = {x, y};
        system.unproject(xy, 0);
        return !isNaN(xy[0]);
    }

    static Coordinate[] corners(Grid grid)
    {
        return new Coordinate[] {world(grid, 0, 0), world(grid, grid.width(), 0), world(grid, grid.width(), grid.height()), world(grid, 0, grid.height()), world(grid, 0, 0)};
    }

    private static Coordinate world(Grid grid, double column, double row)
    {
        return new Coordinate(grid.worldX(column, row), grid.worldY(column, row));
    }

    private static <T extends Geometry> T withSrid(T geometry, Crs crs)
    {
        geometry.setSRID(crs.srid());
        return geometry;
    }
}
