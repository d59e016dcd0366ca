package io.trinoraster.core.grids;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.geom.util.AffineTransformation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.ceil;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;

/**
 * The tiles of a grid that some shapes reach. A polygon must share more than an edge with a tile.
 * For points and lines, a tile's top and left edges belong to it.
 */
final class Cover
{
    record Key(int x, int y) {}

    // In pixels of the grid: what is this close to an edge lies on it
    static final double GEOMETRY_TOLERANCE = 1e-6;
    // As for grids that match, in the finer of the two sizes of pixel
    private static final double RASTER_TOLERANCE = 1e-3;
    private static final int MAX_KEY = Integer.MAX_VALUE / 2;

    private final Grid first;
    private final int margin;
    private final double tolerance;
    // In pixels of the grid, as the shapes are
    private final Envelope world;
    private final List<PreparedGeometry> shapes = new ArrayList<>();

    Cover(TileGrid grid, List<Geometry> placed, int margin, double tolerance)
    {
        this.first = grid.first();
        this.margin = margin;
        this.tolerance = tolerance;
        double turn = CoordinateSystems.period(grid.crs()) / first.scaleX();
        double west = turn == 0 ? -Double.MAX_VALUE : first.column(grid.westEdge().orElseThrow(), 0);
        world = new Envelope(west, turn == 0 ? Double.MAX_VALUE : west + turn, -Double.MAX_VALUE, Double.MAX_VALUE);
        for (Geometry shape : placed) {
            Geometry inPixels = AffineTransformation.translationInstance(-first.upperLeftX(), -first.upperLeftY()).transform(shape);
            inPixels.apply(AffineTransformation.scaleInstance(1 / first.scaleX(), 1 / first.scaleY()));
            Envelope box = inPixels.getEnvelopeInternal();
            if (turn == 0) {
                shapes.add(PreparedGeometryFactory.prepare(inPixels));
                continue;
            }
            if (box.getWidth() > 4 * turn || abs(box.getMinX() - west) > 4 * turn) {
                throw invalid("Coordinates within %s cannot be meant in %s. Correct their SRID", shape.getEnvelopeInternal(), grid.crs());
            }
            for (int copy = (int) ceil((west - box.getMaxX() - tolerance) / turn); box.getMinX() + copy * turn <= world.getMaxX(); copy++) {
                shapes.add(PreparedGeometryFactory.prepare(AffineTransformation.translationInstance(copy * turn, 0).transform(inPixels)));
            }
        }
    }

    static Cover of(TileGrid grid, Raster raster, KeyRanges keys, int margin)
    {
        List<Geometry> shapes = keys.isEmpty() ? ImmutableList.of() : new GridShapes(grid, keys).of(raster);
        double gridPixels = shapes.stream().mapToDouble(Geometry::getArea).sum() / abs(grid.first().determinant());
        return new Cover(grid, shapes, margin, RASTER_TOLERANCE * min(1, sqrt(gridPixels / raster.grid().size())));
    }

    /**
     * A rectangle of keys that holds all that are reached and wanted.
     */
    Optional<Window> span(KeyRanges keys)
    {
        Envelope box = new Envelope();
        shapes.forEach(shape -> box.expandToInclude(shape.getGeometry().getEnvelopeInternal()));
        box.expandBy(margin + tolerance);
        Envelope shown = box.intersection(world);
        if (shown.isNull() || keys.isEmpty()) {
            return Optional.empty();
        }
        double left = floor(shown.getMinX() / first.width());
        double right = floor(shown.getMaxX() / first.width());
        double top = floor(shown.getMinY() / first.height());
        double bottom = floor(shown.getMaxY() / first.height());
        if (!(max(max(-left, right), max(-top, bottom)) < MAX_KEY)) {
            throw invalid("A tile's key would pass %s. Use a grid with larger tiles or a nearer origin", MAX_KEY);
        }
        left = max(left, keys.x().getFirst().first());
        right = min(right, keys.x().getLast().last());
        top = max(top, keys.y().getFirst().first());
        bottom = min(bottom, keys.y().getLast().last());
        return left > right || top > bottom ? Optional.empty() : Optional.of(new Window((int) left, (int) top, (int) (right - left + 1), (int) (bottom - top + 1)));
    }

    /**
     * Row by row. Rectangles of keys are halved while anything reaches them, so the time follows the tiles found and not their box.
     */
    Iterator<Key> keys(Window span, KeyRanges wanted)
    {
        record Search(Window keys, List<PreparedGeometry> shapes) {}

        Deque<Search> searches = new ArrayDeque<>(ImmutableList.of(new Search(span, shapes)));
        return new AbstractIterator<>()
        {
            @Override
            protected Key computeNext()
            {
                while (!searches.isEmpty()) {
                    Cancellation.poll();
                    Search search = searches.pop();
                    Window keys = search.keys();
                    List<PreparedGeometry> reaching = wanted.meets(keys) ? search.shapes().stream().filter(shape -> reaches(shape, keys)).toList() : ImmutableList.of();
                    if (!reaching.isEmpty()) {
                        if (keys.size() == 1) {
                            return new Key(keys.x(), keys.y());
                        }
                        halves(keys).reversed().forEach(half -> searches.push(new Search(half, reaching)));
                    }
                }
                return endOfData();
            }
        };
    }

    /**
     * Rows are parted before columns.
     */
    private static List<Window> halves(Window keys)
    {
        if (keys.height() > 1) {
            int half = keys.height() / 2;
            return ImmutableList.of(new Window(keys.x(), keys.y(), keys.width(), half), new Window(keys.x(), keys.y() + half, keys.width(), keys.height() - half));
        }
        int half = keys.width() / 2;
        return ImmutableList.of(new Window(keys.x(), keys.y(), half, 1), new Window(keys.x() + half, keys.y(), keys.width() - half, 1));
    }

    private boolean reaches(PreparedGeometry shape, Window keys)
    {
        double inset = shape.getGeometry().getDimension() == 2 ? tolerance : -tolerance;
        double left = (double) keys.x() * first.width();
        double right = (double) keys.endX() * first.width();
        // A margin does not make tiles where the Earth has ended
        if (right - tolerance <= world.getMinX() || left + tolerance >= world.getMaxX()) {
            return false;
        }
        Envelope box = new Envelope(
                max(left - margin, world.getMinX()) + inset,
                min(right + margin, world.getMaxX()) - tolerance,
                (double) keys.y() * first.height() - margin + inset,
                (double) keys.endY() * first.height() + margin - tolerance);
        Envelope own = shape.getGeometry().getEnvelopeInternal();
        return box.intersects(own) && (box.covers(own) || shape.intersects(GridShapes.FACTORY.toGeometry(box)));
    }
}
