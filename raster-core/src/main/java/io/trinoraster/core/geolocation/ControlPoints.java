package io.trinoraster.core.geolocation;

import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;

import java.util.Arrays;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

/**
 * Places an image as gdalwarp does by default: each direction is a polynomial of least squares,
 * of the second degree with six points or more, and else of the first.
 */
public final class ControlPoints
        implements Geolocation
{
    private static final int POINT_LENGTH = 4;
    private static final int LINEAR_TERMS = 3;
    private static final int QUADRATIC_TERMS = 6;

    private final Crs crs;
    private final Polynomial toWorld;
    private final Polynomial toPixels;
    private final double period;

    private ControlPoints(Crs crs, Polynomial toWorld, Polynomial toPixels, double period)
    {
        this.crs = crs;
        this.toWorld = toWorld;
        this.toPixels = toPixels;
        this.period = period;
    }

    /**
     * @param points column, row, x and y of each
     */
    public static ControlPoints fit(double[] points, Crs crs)
    {
        int count = points.length / POINT_LENGTH;
        if (count < LINEAR_TERMS) {
            throw invalid("it takes 3 points, and there are %s", count);
        }
        if (!Arrays.stream(points).allMatch(Double::isFinite)) {
            throw invalid("one of them is not a number");
        }
        if (crs.isNone()) {
            throw invalid("they have no CRS. Give one with gdal_edit.py -a_srs");
        }
        double[] columns = coordinate(points, 0);
        double[] rows = coordinate(points, 1);
        double[] xs = coordinate(points, 2);
        double[] ys = coordinate(points, 3);
        double period = CoordinateSystems.isGeographic(crs) ? CoordinateSystems.period(crs) : 0;
        if (period != 0 && Arrays.stream(xs).allMatch(x -> abs(x) > period / 4)) {
            // A scene across the antimeridian has points on both sides
            double first = xs[0];
            xs = Arrays.stream(xs).map(x -> nearest(x, first, period)).toArray();
        }
        int terms = count >= QUADRATIC_TERMS ? QUADRATIC_TERMS : LINEAR_TERMS;
        return new ControlPoints(crs, Polynomial.fit(columns, rows, xs, ys, terms), Polynomial.fit(xs, ys, columns, rows, terms), period);
    }

    private static double[] coordinate(double[] points, int index)
    {
        return IntStream.range(0, points.length / POINT_LENGTH).mapToDouble(point -> points[point * POINT_LENGTH + index]).toArray();
    }

    private static double nearest(double x, double target, double period)
    {
        return x - period * Math.rint((x - target) / period);
    }

    @Override
    public Crs crs()
    {
        return crs;
    }

    @Override
    public void toWorld(double[] xyPairs)
    {
        toWorld.apply(xyPairs);
    }

    @Override
    public void toPixels(double[] xyPairs)
    {
        for (int i = 0; i < xyPairs.length && period != 0; i += 2) {
            xyPairs[i] = nearest(xyPairs[i], toPixels.x().mean(), period);
        }
        toPixels.apply(xyPairs);
    }

    // Centred and scaled coordinates keep the equations well conditioned
    private record Axis(double mean, double range)
    {
        static Axis of(double[] values)
        {
            return new Axis(Arrays.stream(values).average().orElseThrow(), Doubles.max(values) - Doubles.min(values));
        }

        double normalize(double value)
        {
            return (value - mean) / range;
        }
    }

    private static final class Polynomial
    {
        private static final double SINGULAR = 1e-12;

        private final Axis x;
        private final Axis y;
        private final double[] first = new double[QUADRATIC_TERMS];
        private final double[] second = new double[QUADRATIC_TERMS];

        private Polynomial(Axis x, Axis y)
        {
            this.x = x;
            this.y = y;
        }

        static Polynomial fit(double[] xs, double[] ys, double[] firsts, double[] seconds, int terms)
        {
            Polynomial result = new Polynomial(Axis.of(xs), Axis.of(ys));
            // The normal equations, with both right-hand sides as two more columns
            double[][] equations = new double[terms][QUADRATIC_TERMS + 2];
            for (int point = 0; point < xs.length; point++) {
                double u = result.x.normalize(xs[point]);
                double v = result.y.normalize(ys[point]);
                double[] values = {1, u, v, u * u, u * v, v * v, firsts[point], seconds[point]};
                for (int row = 0; row < terms; row++) {
                    for (int column = 0; column < values.length; column++) {
                        equations[row][column] += values[row] * values[column] / xs.length;
                    }
                }
            }
            eliminate(equations);
            for (int row = 0; row < terms; row++) {
                result.first[row] = equations[row][QUADRATIC_TERMS] / equations[row][row];
                result.second[row] = equations[row][QUADRATIC_TERMS + 1] / equations[row][row];
            }
            return result;
        }

        // The matrix is positive definite, so it needs no pivoting
        private static void eliminate(double[][] equations)
        {
            for (int pivot = 0; pivot < equations.length; pivot++) {
                if (!(equations[pivot][pivot] > SINGULAR)) {
                    throw invalid("they lie on too few lines to give a polynomial. Try gdalwarp -order 1");
                }
                for (int row = 0; row < equations.length; row++) {
                    double factor = row == pivot ? 0 : equations[row][pivot] / equations[pivot][pivot];
                    for (int column = 0; column < equations[row].length; column++) {
                        equations[row][column] -= factor * equations[pivot][column];
                    }
                }
            }
        }

        Axis x()
        {
            return x;
        }

        void apply(double[] xyPairs)
        {
            for (int i = 0; i < xyPairs.length; i += 2) {
                double u = x.normalize(xyPairs[i]);
                double v = y.normalize(xyPairs[i + 1]);
                xyPairs[i] = value(first, u, v);
                xyPairs[i + 1] = value(second, u, v);
            }
        }

        private static double value(double[] terms, double u, double v)
        {
            return terms[0] + u * (terms[1] + u * terms[3] + v * terms[4]) + v * (terms[2] + v * terms[5]);
        }
    }
}
