package io.trinoraster.core.cubes.cf;

import io.trinoraster.core.cubes.arrays.NumberType;

import java.util.Optional;
import java.util.stream.IntStream;

import static java.lang.Math.abs;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Evenly spaced coordinates of pixel centres.
 *
 * @param step 0 for a single centre, which does not tell it
 */
record Spacing(double first, double step, int count)
{
    // Of a pixel. Gaussian latitudes stray by a hundredth, and coordinates that were rounded for print by more
    static final double TOLERANCE = 0.05;
    private static final double TURN = 360;

    /**
     * Empty if no grid can stand for them.
     */
    static Optional<Spacing> of(double[] centers, NumberType type)
    {
        return of(centers, precision(centers, type));
    }

    /**
     * The same for longitudes, which may start over at 180 or 360.
     */
    static Optional<Spacing> ofLongitudes(double[] centers, NumberType type)
    {
        double precision = precision(centers, type);
        return of(unwrap(centers, 1), precision).or(() -> of(unwrap(centers, -1), precision)).map(Spacing::nearGreenwich);
    }

    private static Optional<Spacing> of(double[] centers, double precision)
    {
        Spacing spacing = new Spacing(centers[0], centers.length == 1 ? 0 : (centers[centers.length - 1] - centers[0]) / (centers.length - 1), centers.length);
        boolean even = IntStream.range(0, centers.length).allMatch(i -> abs(centers[i] - spacing.at(i)) <= spacing.tolerance(precision));
        return Optional.of(spacing).filter(_ -> even && (spacing.step != 0 || centers.length == 1));
    }

    // A float32 cannot place the fine pixels of a large grid any better
    static double precision(double[] centers, NumberType type)
    {
        return type == NumberType.FLOAT ? 2 * Math.ulp((float) max(abs(centers[0]), abs(centers[centers.length - 1]))) : 0;
    }

    private static double[] unwrap(double[] longitudes, int direction)
    {
        double[] result = longitudes.clone();
        double turns = 0;
        for (int i = 1; i < result.length; i++) {
            turns += (longitudes[i] - longitudes[i - 1]) * direction < -TURN / 2 ? direction : 0;
            result[i] += turns * TURN;
        }
        return result;
    }

    // As in GDAL, a grid that lies wholly past 180 gets western longitudes
    private Spacing nearGreenwich()
    {
        return min(first, at(count - 1)) > TURN / 2 ? new Spacing(first - TURN, step, count) : this;
    }

    double tolerance(double precision)
    {
        return TOLERANCE * abs(step) + precision;
    }

    double at(double index)
    {
        return first + index * step;
    }

    Spacing withStep(double newStep)
    {
        return new Spacing(first, newStep, count);
    }

    Spacing times(double factor)
    {
        return new Spacing(first * factor, step * factor, count);
    }
}
