package io.trinoraster.core.crs;

import io.trinoraster.core.crs.projection.WorldShape;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Coordinate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.rint;
import static java.lang.Math.sqrt;

/**
 * Moves a path of straight edges through a mapping that bends them, adding vertices until the result keeps within a tolerance of the true curve.
 * Vertices that cannot move are left out.
 */
final class Tracer
{
    static final int MAX_ADDED_VERTICES = 2_000_000;

    private static final int MAX_DEPTH = 18;
    // On longer edges the midpoint can lie on the chord by chance
    private static final double LONGEST_EDGE_DEGREES = 1;

    /**
     * Which side of the mapping is in degrees.
     */
    enum Direction
    {
        FROM_LON_LAT,
        TO_LON_LAT,
        /**
         * To longitudes that may jump by 360, which the result does not.
         */
        TO_WRAPPING_LON_LAT,
    }

    private final Consumer<double[]> mapping;
    private final Direction direction;
    private final double tolerance;
    private final double[] point = new double[2];
    private List<Coordinate> result;
    private int added;
    private boolean lostVertices;

    Tracer(Consumer<double[]> mapping, Direction direction, double tolerance)
    {
        this.mapping = mapping;
        this.direction = direction;
        this.tolerance = tolerance;
    }

    static Tracer toLonLat(ReferenceSystem system, Consumer<double[]> mapping, double degrees)
    {
        return new Tracer(mapping, system.worldShape() == WorldShape.PLANE ? Direction.TO_WRAPPING_LON_LAT : Direction.TO_LON_LAT, degrees);
    }

    boolean lostVertices()
    {
        return lostVertices;
    }

    Coordinate[] trace(Coordinate[] path)
    {
        result = new ArrayList<>();
        Coordinate previous = null;
        for (int index = 0; index < path.length; index++) {
            Coordinate moved = move(path[index]);
            if (index > 0) {
                divide(path[index - 1], previous, path[index], moved, 0);
            }
            add(moved);
            previous = moved;
        }
        return result.toArray(Coordinate[]::new);
    }

    private void divide(Coordinate start, Coordinate movedStart, Coordinate end, Coordinate movedEnd, int depth)
    {
        if (depth == MAX_DEPTH) {
            return;
        }
        Coordinate middle = new Coordinate((start.x + end.x) / 2, (start.y + end.y) / 2);
        Coordinate movedMiddle = move(middle);
        if (isNaN(movedStart.x) && isNaN(movedMiddle.x) && isNaN(movedEnd.x)) {
            return;
        }
        Coordinate nearEnd = near(movedEnd, movedStart);
        double degrees = direction == Direction.FROM_LON_LAT ? start.distance(end) : movedStart.distance(nearEnd);
        if (degrees <= LONGEST_EDGE_DEGREES && distanceToChord(near(movedMiddle, movedStart), movedStart, nearEnd) <= tolerance) {
            return;
        }
        if (++added % 1024 == 0) {
            Cancellation.poll();
        }
        if (added > MAX_ADDED_VERTICES) {
            throw new RasterException(RasterException.Kind.TOO_LARGE, "A geometry needs more than %s added vertices to follow its edges in another CRS. Cut it into parts".formatted(MAX_ADDED_VERTICES));
        }
        divide(start, movedStart, middle, movedMiddle, depth + 1);
        add(movedMiddle);
        divide(middle, movedMiddle, end, movedEnd, depth + 1);
    }

    /**
     * NaN if any of the three is.
     */
    private static double distanceToChord(Coordinate point, Coordinate start, Coordinate end)
    {
        double alongX = end.x - start.x;
        double alongY = end.y - start.y;
        double share = clamp(((point.x - start.x) * alongX + (point.y - start.y) * alongY) / max(alongX * alongX + alongY * alongY, Double.MIN_NORMAL), 0, 1);
        double x = start.x + share * alongX - point.x;
        double y = start.y + share * alongY - point.y;
        return sqrt(x * x + y * y);
    }

    private Coordinate move(Coordinate vertex)
    {
        point[0] = vertex.x;
        point[1] = vertex.y;
        mapping.accept(point);
        lostVertices |= isNaN(point[0]);
        return new Coordinate(point[0], point[1]);
    }

    private void add(Coordinate vertex)
    {
        if (!isNaN(vertex.x)) {
            result.add(result.isEmpty() ? vertex : near(vertex, result.getLast()));
        }
    }

    private Coordinate near(Coordinate vertex, Coordinate neighbour)
    {
        if (direction != Direction.TO_WRAPPING_LON_LAT || !(abs(vertex.x - neighbour.x) > 180)) {
            return vertex;
        }
        return new Coordinate(vertex.x - 360 * rint((vertex.x - neighbour.x) / 360), vertex.y);
    }
}
