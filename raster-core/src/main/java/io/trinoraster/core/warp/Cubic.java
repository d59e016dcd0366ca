package io.trinoraster.core.warp;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

import static io.trinoraster.core.warp.SourcePositions.SNAP;
import static io.trinoraster.core.warp.SourcePositions.snap;
import static java.lang.Math.abs;
import static java.lang.Math.fma;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * A source column or row along a line of the target, which runs from 0 to 1.
 */
record Cubic(double constant, double linear, double square, double cube)
{
    private static final double ROUNDING = 1e-6;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;

    /**
     * Through values at 0, 1/3, 2/3 and 1, from Newton's forward differences.
     */
    static Cubic through(double first, double second, double third, double fourth)
    {
        double slope = second - first;
        double bend = third - second - slope;
        double twist = fourth - third - (third - second) - bend;
        return new Cubic(first, 3 * slope - 1.5 * bend + twist, 4.5 * (bend - twist), 4.5 * twist);
    }

    /**
     * Between 0 and 1 the cubic keeps this close to its chord.
     */
    private double sag()
    {
        return abs(square) / 4 + abs(cube) / 2 + ROUNDING;
    }

    double lowerBound()
    {
        return min(constant, at(1)) - sag();
    }

    double upperBound()
    {
        return max(constant, at(1)) + sag();
    }

    void evaluate(double[] places, double[] results, int offset)
    {
        int i = 0;
        for (; i < DOUBLES.loopBound(places.length); i += DOUBLES.length()) {
            DoubleVector x = DoubleVector.fromArray(DOUBLES, places, i);
            x.fma(x.fma(x.fma(cube, square), x.broadcast(linear)), x.broadcast(constant)).add(SNAP).sub(SNAP).intoArray(results, offset + i);
        }
        for (; i < places.length; i++) {
            results[offset + i] = snap(at(places[i]));
        }
    }

    double at(double x)
    {
        return fma(x, fma(x, fma(x, cube, square), linear), constant);
    }
}
