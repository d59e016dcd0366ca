package io.trinoraster.core.proximity;

import java.util.List;

import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.sqrt;

/**
 * A ball in space that holds some places. A place is X, Y and Z in an array.
 */
record Ball(double x, double y, double z, double radius)
{
    /**
     * Skips the places whose X is NaN. Null if that is all.
     */
    static Ball around(double[] places, int from, int to)
    {
        double x = 0;
        double y = 0;
        double z = 0;
        int count = 0;
        for (int place = from; place < to; place++) {
            if (!isNaN(places[3 * place])) {
                x += places[3 * place];
                y += places[3 * place + 1];
                z += places[3 * place + 2];
                count++;
            }
        }
        if (count == 0) {
            return null;
        }
        Ball centre = new Ball(x / count, y / count, z / count, 0);
        double furthest = 0;
        for (int place = from; place < to; place++) {
            double squared = centre.squaredDistance(places, place);
            if (squared > furthest) {
                furthest = squared;
            }
        }
        return new Ball(centre.x, centre.y, centre.z, sqrt(furthest));
    }

    static Ball around(List<Ball> balls)
    {
        double x = 0;
        double y = 0;
        double z = 0;
        for (Ball ball : balls) {
            x += ball.x / balls.size();
            y += ball.y / balls.size();
            z += ball.z / balls.size();
        }
        Ball centre = new Ball(x, y, z, 0);
        double radius = 0;
        for (Ball ball : balls) {
            radius = max(radius, centre.distance(ball) + ball.radius);
        }
        return new Ball(x, y, z, radius);
    }

    static double squared(double x, double y, double z)
    {
        return x * x + y * y + z * z;
    }

    /**
     * From the centre.
     */
    double squaredDistance(double[] places, int place)
    {
        return squared(x - places[3 * place], y - places[3 * place + 1], z - places[3 * place + 2]);
    }

    /**
     * Between the centres.
     */
    double distance(Ball other)
    {
        return sqrt(squared(x - other.x, y - other.y, z - other.z));
    }
}
