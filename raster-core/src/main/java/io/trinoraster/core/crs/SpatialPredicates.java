package io.trinoraster.core.crs;

import io.trinoraster.core.crs.Shape.OfGeometry;
import io.trinoraster.core.crs.Shape.OfRaster;
import io.trinoraster.core.crs.Shape.Prepared;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.operation.relateng.RelatePredicate;
import org.locationtech.jts.operation.relateng.TopologyPredicate;

import java.util.function.Supplier;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isNaN;

/**
 * Compares a raster's footprint with a geometry or with another footprint. In one CRS the test is direct, a point moves into
 * the raster's CRS, and anything else meets in longitude and latitude. At least one side is a raster.
 */
public final class SpatialPredicates
{
    private SpatialPredicates() {}

    /**
     * Touching counts.
     */
    public static boolean intersects(Shape left, Shape right)
    {
        if (left.isEmpty() || right.isEmpty()) {
            return false;
        }
        if (left instanceof OfGeometry) {
            return intersects((OfRaster) right, left);
        }
        return intersects((OfRaster) left, right);
    }

    private static boolean intersects(OfRaster raster, Shape other)
    {
        if (other instanceof OfGeometry geometry && geometry.plainGeometry() instanceof Point point) {
            return locate(point, raster) != Location.EXTERIOR;
        }
        boolean plainly = comparePlainly(raster, other);
        Prepared first = plainly ? raster.plain() : raster.lonLat();
        Prepared second = plainly ? other.plain() : other.lonLat();
        if (plainly && !raster.grid().isSkewed() && first.geometry().getEnvelopeInternal().covers(second.geometry().getEnvelopeInternal())) {
            return true;
        }
        if (!plainly && spansLatitudesAllRound(raster, second.geometry().getEnvelopeInternal())) {
            return true;
        }
        return relate(first, second, RelatePredicate::intersects, RelatePredicate::intersects)
                || (!plainly && (meetAtAntimeridian(first, second) || meetAtAntimeridian(second, first)));
    }

    // As a global grid does, wherever its longitudes start
    private static boolean spansLatitudesAllRound(OfRaster raster, Envelope box)
    {
        Envelope own = Footprints.envelope(raster.grid());
        return raster.crs().equals(Crs.WGS84) && !raster.grid().isSkewed() && own.getWidth() >= 360 && !box.isNull() && own.getMinY() <= box.getMinY() && own.getMaxY() >= box.getMaxY();
    }

    public static boolean contains(Shape outer, Shape inner)
    {
        if (outer.isEmpty() || inner.isEmpty()) {
            return false;
        }
        if (outer instanceof OfRaster raster && inner instanceof OfGeometry geometry && geometry.plainGeometry() instanceof Point point) {
            return locate(point, raster) == Location.INTERIOR;
        }
        boolean plainly = outer instanceof OfRaster raster ? comparePlainly(raster, inner) : comparePlainly((OfRaster) inner, outer);
        return relate(plainly ? outer.plain() : outer.lonLat(), plainly ? inner.plain() : inner.lonLat(), RelatePredicate::contains, RelatePredicate::within);
    }

    public static boolean within(Shape inner, Shape outer)
    {
        return contains(outer, inner);
    }

    /**
     * By the shortest way on the WGS 84 ellipsoid. A raster without a CRS counts as longitude and latitude.
     */
    public static boolean withinDistance(Shape left, Shape right, double metres)
    {
        SearchBoxes.checkDistance(metres);
        if (left.isEmpty() || right.isEmpty()) {
            return false;
        }
        return intersects(left, right) || left.distance().isWithin(right.distance(), metres);
    }

    /**
     * Uses the index of the side with more vertices.
     */
    private static boolean relate(Prepared first, Prepared second, Supplier<TopologyPredicate> predicate, Supplier<TopologyPredicate> converse)
    {
        if (!first.geometry().getEnvelopeInternal().intersects(second.geometry().getEnvelopeInternal())) {
            return false;
        }
        if (first.vertices() > second.vertices()) {
            return first.evaluate(second.geometry(), predicate.get());
        }
        return second.evaluate(first.geometry(), converse.get());
    }

    private static boolean meetAtAntimeridian(Prepared western, Prepared eastern)
    {
        return western.geometry().getEnvelopeInternal().getMaxX() == 180
                && eastern.geometry().getEnvelopeInternal().getMinX() == -180
                && western.evaluate(Geometries.shiftX(eastern.geometry(), 360), RelatePredicate.intersects());
    }

    private static int locate(Point point, OfRaster raster)
    {
        Grid grid = raster.grid();
        double[] xy = GeometryPlacement.locate(point, grid, raster.crs());
        if (isNaN(xy[0])) {
            return Location.EXTERIOR;
        }
        // The corners decide, not the inverse of the grid, so that a raster touches its own corners whatever the rounding
        int location = PointLocation.locateInRing(new Coordinate(xy[0], xy[1]), Footprints.corners(grid));
        if (location == Location.BOUNDARY && !grid.isSkewed()) {
            Envelope envelope = Footprints.envelope(grid);
            double period = CoordinateSystems.period(raster.crs());
            boolean circlesEarth = period != 0 && envelope.getWidth() >= period;
            return circlesEarth && xy[1] > envelope.getMinY() && xy[1] < envelope.getMaxY() ? Location.INTERIOR : location;
        }
        return location;
    }

    private static boolean comparePlainly(OfRaster raster, Shape other)
    {
        return switch (other) {
            case OfGeometry geometry -> {
                GeometryPlacement.checkComparable(geometry.plainGeometry(), raster.grid(), raster.crs());
                yield raster.crs().isNone() || geometry.placement().comparesPlainly(raster.grid(), raster.crs());
            }
            case OfRaster second -> {
                if (raster.crs().isNone() || second.crs().isNone()) {
                    Crs named = raster.crs().isNone() ? second.crs() : raster.crs();
                    if (!named.isNone() && !named.equals(Crs.WGS84)) {
                        throw invalid("One raster is in %s, but the other has no CRS: give it one with RS_SetSRID", ReferenceSystem.name(named));
                    }
                    yield true;
                }
                yield CoordinateSystems.same(raster.crs(), second.crs()) && GeometryPlacement.needsNoTurn(Footprints.envelope(second.grid()), raster.grid(), raster.crs());
            }
        };
    }
}
