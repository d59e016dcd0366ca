package io.trinoraster.core.geolocation;

import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.cos;
import static java.lang.Math.floor;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sin;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toIntExact;
import static java.lang.Math.toRadians;

/**
 * Places a raster by the longitude and latitude of each pixel's centre, as gdalwarp does with geolocation arrays.
 * Between centres it interpolates bilinearly, and beyond the outer ones it extrapolates to the raster's edge.
 * It does so on the sphere, so that neither the antimeridian nor a pole is special.
 */
public final class GeolocationArrays
        implements Geolocation
{
    // The index holds the boxes of square patches of cells, in levels of which each has half the side of the one below
    private static final int PATCH_SIDE = 4;
    private static final int BOX_LENGTH = 6;
    private static final int NEWTON_STEPS = 8;
    private static final double CONVERGED = 1e-9;
    private static final double EDGE_TOLERANCE = 1e-7;
    private static final int WALK_STEPS = 4;

    private final int width;
    private final int height;
    // Unit vectors, with a ring of extrapolated centres around the real ones. A cell lies between four of them
    private final double[] nodes;
    private final int stride;
    private final List<Level> levels = new ArrayList<>();

    private record Level(int width, int height, float[] boxes) {}

    /**
     * The arrays are row-major, in degrees, with NaN where a pixel has no place.
     */
    public GeolocationArrays(int width, int height, double[] longitudes, double[] latitudes)
    {
        checkArgument(longitudes.length == (long) width * height && latitudes.length == longitudes.length, "arrays do not match the size");
        if (width < 2 || height < 2) {
            throw invalid("Longitudes and latitudes of %s x %s pixels do not say how large the pixels are", width, height);
        }
        this.width = width;
        this.height = height;
        stride = width + 2;
        MemoryBudget.reserve(3L * Double.BYTES * stride * (height + 2));
        nodes = new double[toIntExact(3L * stride * (height + 2))];
        for (int row = 0; row < height; row++) {
            Cancellation.poll();
            for (int column = 0; column < width; column++) {
                toVector(longitudes[row * width + column], latitudes[row * width + column], nodes, 3 * ((row + 1) * stride + column + 1));
            }
            extrapolate((row + 1) * stride, 1);
            extrapolate((row + 1) * stride + width + 1, -1);
        }
        for (int column = 0; column < stride; column++) {
            extrapolate(column, stride);
            extrapolate((height + 1) * stride + column, -stride);
        }
        levels.add(patches());
        while (levels.getLast().width() > 1 || levels.getLast().height() > 1) {
            levels.add(coarser(levels.getLast()));
        }
    }

    public long retainedBytes()
    {
        return (long) nodes.length * Double.BYTES + levels.stream().mapToLong(level -> (long) level.boxes().length * Float.BYTES).sum();
    }

    @Override
    public Crs crs()
    {
        return Crs.WGS84;
    }

    @Override
    public void toWorld(double[] points)
    {
        double[] vector = new double[3];
        for (int i = 0; i < points.length; i += 2) {
            int column = clamp((long) floor(points[i] + 0.5), 0, width);
            int row = clamp((long) floor(points[i + 1] + 0.5), 0, height);
            double across = points[i] + 0.5 - column;
            double down = points[i + 1] + 0.5 - row;
            for (int axis = 0; axis < 3; axis++) {
                int first = 3 * (row * stride + column) + axis;
                vector[axis] = between(between(nodes[first], nodes[first + 3], across), between(nodes[first + 3 * stride], nodes[first + 3 * stride + 3], across), down);
            }
            points[i] = toDegrees(atan2(vector[1], vector[0]));
            points[i + 1] = toDegrees(atan2(vector[2], hypot(vector[0], vector[1])));
        }
    }

    @Override
    public void toPixels(double[] points)
    {
        Search search = new Search();
        for (int i = 0; i < points.length; i += 2) {
            boolean found = search.find(points[i], points[i + 1]);
            points[i] = found ? search.column : NaN;
            points[i + 1] = found ? search.row : NaN;
        }
    }

    private static double between(double from, double to, double fraction)
    {
        // A pixel's centre has its place even if its neighbour has none
        return fraction == 0 ? from : from + fraction * (to - from);
    }

    private static void toVector(double longitude, double latitude, double[] vectors, int offset)
    {
        // Fill values such as -999 are no place
        double radians = abs(latitude) <= 90 && abs(longitude) <= 720 ? toRadians(latitude) : NaN;
        vectors[offset] = cos(radians) * cos(toRadians(longitude));
        vectors[offset + 1] = cos(radians) * sin(toRadians(longitude));
        vectors[offset + 2] = sin(radians);
    }

    /**
     * Goes on along the great circle through the next two nodes, by the step between them.
     */
    private void extrapolate(int node, int inward)
    {
        int near = 3 * (node + inward);
        int far = 3 * (node + 2 * inward);
        double cosine = nodes[near] * nodes[far] + nodes[near + 1] * nodes[far + 1] + nodes[near + 2] * nodes[far + 2];
        for (int axis = 0; axis < 3; axis++) {
            nodes[3 * node + axis] = 2 * cosine * nodes[near + axis] - nodes[far + axis];
        }
    }

    private Level patches()
    {
        Level level = emptyLevel(ceilDiv(width + 1, PATCH_SIDE), ceilDiv(height + 1, PATCH_SIDE));
        for (int row = 0; row <= height; row++) {
            Cancellation.poll();
            for (int column = 0; column <= width; column++) {
                int first = 3 * (row * stride + column);
                int[] corners = {first, first + 3, first + 3 * stride, first + 3 * stride + 3};
                // The sphere bulges over a cell by less than this
                double bulge = max(distanceSquared(corners[0], corners[3]), distanceSquared(corners[1], corners[2])) / 2;
                int box = BOX_LENGTH * (row / PATCH_SIDE * level.width() + column / PATCH_SIDE);
                for (int i = 0; i < 3 * corners.length && !isNaN(bulge); i++) {
                    double coordinate = nodes[corners[i / 3] + i % 3];
                    include(level.boxes(), box + 2 * (i % 3), Math.nextDown((float) (coordinate - bulge)), Math.nextUp((float) (coordinate + bulge)));
                }
            }
        }
        return level;
    }

    private double distanceSquared(int from, int to)
    {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            sum += (nodes[to + axis] - nodes[from + axis]) * (nodes[to + axis] - nodes[from + axis]);
        }
        return sum;
    }

    private static Level coarser(Level fine)
    {
        Level level = emptyLevel(ceilDiv(fine.width(), 2), ceilDiv(fine.height(), 2));
        for (int i = 0; i < fine.boxes().length; i += 2) {
            int patch = i / BOX_LENGTH;
            include(level.boxes(), BOX_LENGTH * (patch / fine.width() / 2 * level.width() + patch % fine.width() / 2) + i % BOX_LENGTH, fine.boxes()[i], fine.boxes()[i + 1]);
        }
        return level;
    }

    private static Level emptyLevel(int width, int height)
    {
        float[] boxes = new float[BOX_LENGTH * width * height];
        for (int i = 0; i < boxes.length; i += 2) {
            boxes[i] = Float.POSITIVE_INFINITY;
            boxes[i + 1] = Float.NEGATIVE_INFINITY;
        }
        return new Level(width, height, boxes);
    }

    private static void include(float[] boxes, int range, float low, float high)
    {
        boxes[range] = min(boxes[range], low);
        boxes[range + 1] = max(boxes[range + 1], high);
    }

    /**
     * Finds one point after another. It first walks from the cell of the last one, which is usually near.
     */
    private final class Search
    {
        private final double[] point = new double[3];
        private final double[] east = new double[3];
        private final double[] north = new double[3];
        // Where the point would be by the last cell that was tried
        private double column = NaN;
        private double row = NaN;

        boolean find(double longitude, double latitude)
        {
            toVector(longitude, latitude, point, 0);
            if (isNaN(point[0])) {
                return false;
            }
            east[0] = -sin(toRadians(longitude));
            east[1] = cos(toRadians(longitude));
            north[0] = -point[2] * east[1];
            north[1] = point[2] * east[0];
            north[2] = point[0] * east[1] - point[1] * east[0];
            for (int step = 0; step < WALK_STEPS && column >= 0 && column <= width && row >= 0 && row <= height; step++) {
                if (tryCell((int) (column + 0.5), (int) (row + 0.5)) && isOnRaster()) {
                    return true;
                }
            }
            // What lies just past the edge has a position too, unless the raster comes around to it again
            return descend(levels.size() - 1, 0, 0, this::isOnRaster) || descend(levels.size() - 1, 0, 0, () -> true);
        }

        private boolean isOnRaster()
        {
            return column >= 0 && column <= width && row >= 0 && row <= height;
        }

        private boolean descend(int depth, int x, int y, BooleanSupplier accepted)
        {
            Level level = levels.get(depth);
            if (x >= level.width() || y >= level.height()) {
                return false;
            }
            for (int axis = 0; axis < 3; axis++) {
                int range = BOX_LENGTH * (y * level.width() + x) + 2 * axis;
                if (point[axis] < level.boxes()[range] || point[axis] > level.boxes()[range + 1]) {
                    return false;
                }
            }
            int side = depth == 0 ? PATCH_SIDE : 2;
            for (int i = 0; i < side * side; i++) {
                int innerX = side * x + i % side;
                int innerY = side * y + i / side;
                if (depth == 0 ? innerX <= width && innerY <= height && tryCell(innerX, innerY) && accepted.getAsBoolean() : descend(depth - 1, innerX, innerY, accepted)) {
                    return true;
                }
            }
            return false;
        }

        /**
         * Solves for the place in a cell that has no part east or north of the point, by Newton's method.
         */
        private boolean tryCell(int cellColumn, int cellRow)
        {
            int first = 3 * (cellRow * stride + cellColumn);
            int below = first + 3 * stride;
            double x = along(east, first);
            double xAcross = along(east, first + 3) - x;
            double xDown = along(east, below) - x;
            double xTwist = along(east, below + 3) - x - xAcross - xDown;
            double y = along(north, first);
            double yAcross = along(north, first + 3) - y;
            double yDown = along(north, below) - y;
            double yTwist = along(north, below + 3) - y - yAcross - yDown;
            double across = 0.5;
            double down = 0.5;
            double change = 1;
            for (int step = 0; step < NEWTON_STEPS && change > CONVERGED; step++) {
                double errorX = x + xAcross * across + (xDown + xTwist * across) * down;
                double errorY = y + yAcross * across + (yDown + yTwist * across) * down;
                double determinant = (xAcross + xTwist * down) * (yDown + yTwist * across) - (xDown + xTwist * across) * (yAcross + yTwist * down);
                double stepAcross = (errorX * (yDown + yTwist * across) - errorY * (xDown + xTwist * across)) / determinant;
                double stepDown = (errorY * (xAcross + xTwist * down) - errorX * (yAcross + yTwist * down)) / determinant;
                across -= stepAcross;
                down -= stepDown;
                change = abs(stepAcross) + abs(stepDown);
            }
            column = cellColumn - 0.5 + across;
            row = cellRow - 0.5 + down;
            return change < EDGE_TOLERANCE && max(abs(across - 0.5), abs(down - 0.5)) <= 0.5 + EDGE_TOLERANCE && along(point, first) > 0;
        }

        private double along(double[] direction, int node)
        {
            return direction[0] * nodes[node] + direction[1] * nodes[node + 1] + direction[2] * nodes[node + 2];
        }
    }
}
