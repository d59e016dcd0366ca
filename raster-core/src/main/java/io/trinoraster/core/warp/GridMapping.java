package io.trinoraster.core.warp;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Envelope;

import java.util.Optional;

import static java.lang.Math.abs;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * The exact map from positions in one grid to positions in another, both in pixels.
 */
final class GridMapping
{
    private static final int REACH_STEPS = 8;
    // As a share of their box: samples that bend more say little of what lies between them
    private static final double SMOOTH = 0.05;

    private final Grid from;
    private final Geolocation fromPlaces;
    private final Grid to;
    private final Geolocation toPlaces;
    private final CrsTransform transform;

    GridMapping(Grid from, Crs fromCrs, Grid to, Crs toCrs)
    {
        this(from, new AffineGeolocation(from, fromCrs), to, new AffineGeolocation(to, toCrs));
    }

    /**
     * Of the grids, only the sizes count.
     */
    GridMapping(Grid from, Geolocation fromPlaces, Grid to, Geolocation toPlaces)
    {
        this.from = from;
        this.fromPlaces = fromPlaces;
        this.to = to;
        this.toPlaces = toPlaces;
        transform = CrsTransform.between(fromPlaces.crs(), toPlaces.crs());
    }

    Grid from()
    {
        return from;
    }

    Grid to()
    {
        return to;
    }

    GridMapping inverse()
    {
        return new GridMapping(to, toPlaces, from, fromPlaces);
    }

    /**
     * The mapping under which the centre of a pixel goes where its first corner does under this one.
     */
    GridMapping ofCorners()
    {
        Grid moved = new Grid(from.width(), from.height(), from.worldX(-0.5, -0.5), from.worldY(-0.5, -0.5), from.scaleX(), from.scaleY(), from.skewX(), from.skewY());
        return new GridMapping(moved, new AffineGeolocation(moved, fromPlaces.crs()), to, toPlaces);
    }

    /**
     * Whether straight lines stay straight.
     */
    boolean isAffine()
    {
        return fromPlaces instanceof AffineGeolocation && toPlaces instanceof AffineGeolocation && CoordinateSystems.same(fromPlaces.crs(), toPlaces.crs());
    }

    /**
     * After how many columns of the second grid places repeat, or 0.
     */
    double columnsPerTurn()
    {
        return toPlaces instanceof AffineGeolocation affine && !to.isSkewed() ? affine.period() / abs(to.scaleX()) : 0;
    }

    /**
     * Where the first grid lies in the second, if its pixels are pixels of that one's lattice and meet it in no other turn of the Earth.
     */
    Optional<Window> alignedWindow()
    {
        if (!isAffine()) {
            return Optional.empty();
        }
        double turn = columnsPerTurn();
        return to.windowOf(from).filter(window -> turn == 0 || max(window.endX(), to.width()) - min(window.x(), 0) <= max(to.width(), rint(turn)));
    }

    /**
     * A window of the second grid that holds all of it that is within so many of its pixels of the first.
     */
    Optional<Window> reach(double margin)
    {
        if (!(fromPlaces instanceof AffineGeolocation)) {
            return Optional.of(to.window());
        }
        int steps = SamplePoints.FEW_STEPS;
        double[] points = map(SamplePoints.mesh(from, steps));
        if (!SamplePoints.isNearlyStraight(points)) {
            steps = REACH_STEPS;
            points = map(SamplePoints.mesh(from, steps));
        }
        Envelope box = SamplePoints.box(points);
        double bend = SamplePoints.largestBend(points, steps);
        // Off the Earth, over the seam or around a pole
        if (!(bend <= SMOOTH * box.maxExtent()) || (CoordinateSystems.period(toPlaces.crs()) > 0 && box.getWidth() > columnsPerTurn() / 2)) {
            return Optional.of(to.window());
        }
        box.expandBy(margin + bend);
        if (columnsPerTurn() > 0 && (box.getMinX() + columnsPerTurn() < to.width() || box.getMaxX() > columnsPerTurn())) {
            box.init(0, to.width(), box.getMinY(), box.getMaxY());
        }
        return pixelsUnder(box);
    }

    /**
     * The pixels of the second grid that the points of a box fall in.
     */
    Optional<Window> pixelsUnder(Envelope box)
    {
        double left = max(0, floor(box.getMinX()));
        double top = max(0, floor(box.getMinY()));
        double right = min(to.width(), floor(box.getMaxX()) + 1);
        double bottom = min(to.height(), floor(box.getMaxY()) + 1);
        if (box.isNull() || left >= right || top >= bottom) {
            return Optional.empty();
        }
        return Optional.of(new Window((int) left, (int) top, (int) (right - left), (int) (bottom - top)));
    }

    /**
     * Maps pairs of column and row in place, to NaN where a point has no counterpart, and returns the array.
     */
    double[] map(double... points)
    {
        fromPlaces.toWorld(points);
        transform.transform(points, points.length / 2);
        toPlaces.toPixels(points);
        return points;
    }

    boolean isInside(double column, double row)
    {
        return column >= 0 && column < to.width() && row >= 0 && row < to.height();
    }

    static void toWorld(Grid grid, double[] points)
    {
        for (int i = 0; i < points.length; i += 2) {
            double column = points[i];
            points[i] = grid.worldX(column, points[i + 1]);
            points[i + 1] = grid.worldY(column, points[i + 1]);
        }
    }
}
