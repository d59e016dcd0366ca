package io.trinoraster.core.vectorize;

import io.trinoraster.core.lookup.BandRows;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Double.isFinite;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.min;
import static java.lang.Math.rint;

/**
 * Lines of equal value by marching squares between pixel centres. As in gdal_contour, a square with an invalid corner
 * is cut in four, so that lines run on to the edge of the valid pixels.
 */
public final class Contours
{
    public record Contour(double level, Geometry line) {}

    // GDAL takes a value this close to a level to be on it
    private static final double ON_LEVEL = 1e-6;
    private static final int MAX_LEVEL = 1_000_000_000;

    private final ContourLines lines = new ContourLines();
    private final double interval;
    private final double base;
    private final double tolerance;

    private Contours(double interval, double base)
    {
        this.interval = interval;
        this.base = base;
        tolerance = min(ON_LEVEL / interval, 1e-4);
    }

    /**
     * In the order of their levels.
     */
    public static List<Contour> trace(Raster raster, Band band, double interval, double base)
    {
        if (!(interval > 0) || !isFinite(interval) || !isFinite(base)) {
            throw invalid("Contours need a finite interval above 0 and a finite base, not %s and %s", interval, base);
        }
        Contours contours = new Contours(interval, base);
        contours.march(raster, band);
        PixelGeometry geometry = new PixelGeometry(raster);
        List<Contour> result = new ArrayList<>();
        contours.lines.drain((level, vertices) -> {
            Arrays.setAll(vertices, index -> geometry.coordinate(vertices[index].x, vertices[index].y));
            Geometry line = geometry.export(geometry.factory().createLineString(vertices));
            if (!line.isEmpty()) {
                result.add(new Contour(base + level * interval, line));
            }
        });
        result.sort(Comparator.comparingDouble(Contour::level));
        return result;
    }

    private void march(Raster raster, Band band)
    {
        int width = raster.grid().width();
        BandRows rows = new BandRows(raster, band);
        Limits.reserveResult("A row of " + width + " pixels", 24.0 * width);
        // With an invalid pixel at each end, so that index i has its centre at column i - 0.5
        double[] above = new double[width + 2];
        double[] below = new double[width + 2];
        Arrays.fill(above, NaN);
        int[] topEdges = new int[width + 1];
        for (int row = 0; row <= raster.grid().height(); row++) {
            Arrays.fill(below, NaN);
            if (row < raster.grid().height()) {
                rows.readNext(below, 1);
                toLevels(below);
            }
            int left = 0;
            for (int column = 0; column <= width; column++) {
                int top = topEdges[column];
                int right = lines.addEdge(column + 0.5, row - 0.5, above[column + 1], column + 0.5, row + 0.5, below[column + 1]);
                int bottom = lines.addEdge(column - 0.5, row + 0.5, below[column], column + 0.5, row + 0.5, below[column + 1]);
                if (!isNaN(above[column] + above[column + 1] + below[column] + below[column + 1])) {
                    lines.addSquare(above[column], above[column + 1], below[column], below[column + 1], top, left, right, bottom);
                }
                else {
                    addQuarters(column, row, above[column], above[column + 1], below[column], below[column + 1], top, left, right, bottom);
                }
                topEdges[column] = bottom;
                left = right;
            }
            System.arraycopy(below, 0, above, 0, below.length);
        }
    }

    private void toLevels(double[] values)
    {
        for (int i = 0; i < values.length; i++) {
            double level = isFinite(values[i]) ? (values[i] - base) / interval : NaN;
            if (abs(level) > MAX_LEVEL) {
                throw invalid("The value %s is more than %s intervals of %s from the base. If it stands for missing data, declare it with RS_SetBandNoDataValue", values[i], MAX_LEVEL, interval);
            }
            values[i] = snap(level);
        }
    }

    private double snap(double level)
    {
        return abs(level - rint(level)) < tolerance ? rint(level) : level;
    }

    private void addQuarters(int column, int row, double upperLeft, double upperRight, double lowerLeft, double lowerRight, int top, int left, int right, int bottom)
    {
        double centre = meanOfValid(upperLeft, upperRight, lowerLeft, lowerRight);
        if (isNaN(centre)) {
            return;
        }
        double north = meanOfValid(upperLeft, upperRight);
        double west = meanOfValid(upperLeft, lowerLeft);
        double east = meanOfValid(upperRight, lowerRight);
        double south = meanOfValid(lowerLeft, lowerRight);
        int up = lines.addEdge(column, row - 0.5, north, column, row, centre);
        int leftward = lines.addEdge(column - 0.5, row, west, column, row, centre);
        int rightward = lines.addEdge(column + 0.5, row, east, column, row, centre);
        int down = lines.addEdge(column, row + 0.5, south, column, row, centre);
        if (!isNaN(upperLeft)) {
            lines.addSquare(upperLeft, north, west, centre, top, left, up, leftward);
        }
        if (!isNaN(upperRight)) {
            lines.addSquare(north, upperRight, centre, east, top, up, right, rightward);
        }
        if (!isNaN(lowerLeft)) {
            lines.addSquare(west, centre, lowerLeft, south, leftward, left, down, bottom);
        }
        if (!isNaN(lowerRight)) {
            lines.addSquare(centre, east, south, lowerRight, rightward, down, right, bottom);
        }
    }

    private double meanOfValid(double... values)
    {
        double sum = 0;
        int count = 0;
        for (double value : values) {
            if (!isNaN(value)) {
                sum += value;
                count++;
            }
        }
        return snap(sum / count);
    }
}
