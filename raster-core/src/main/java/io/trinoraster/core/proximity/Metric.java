package io.trinoraster.core.proximity;

import io.trinoraster.core.crs.projection.Ellipsoid;

import static java.lang.Math.asin;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;

/**
 * Turns the straight line between two places into the distance along the ground.
 */
interface Metric
{
    Metric FLAT = (levelSquared, fromZ, toZ) -> sqrt(levelSquared + (toZ - fromZ) * (toZ - fromZ));

    /**
     * @param levelSquared the square of the line's part that is at right angles to the z axis
     */
    double distance(double levelSquared, double fromZ, double toZ);

    /**
     * For geocentric places, by Lambert's formula for long lines.
     */
    static Metric on(Ellipsoid ellipsoid)
    {
        double major = ellipsoid.semiMajorAxis();
        double perDiameterSquared = 1 / (4 * major * major);
        double perAxis = 1 / (2 * ellipsoid.semiMinorAxis());
        double flattening = 1 - ellipsoid.semiMinorAxis() / major;
        return (levelSquared, fromZ, toZ) -> {
            double mean = (toZ + fromZ) * perAxis;
            double spread = (toZ - fromZ) * perAxis;
            double haversine = min(1 - 1e-15, levelSquared * perDiameterSquared + spread * spread);
            if (haversine == 0) {
                return 0;
            }
            double halfChord = sqrt(haversine);
            // The series spares the arc sine up to 400 km
            double angle = 2 * (haversine < 1e-3 ? halfChord * (1 + haversine * (1.0 / 6 + haversine * 3 / 40)) : asin(halfChord));
            double sine = 2 * halfChord * sqrt(1 - haversine);
            return major * (angle - flattening / 2 * ((angle - sine) * mean * mean / (1 - haversine) + (angle + sine) * spread * spread / haversine));
        };
    }
}
