package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import org.locationtech.jts.geom.Envelope;

import static java.lang.Math.abs;
import static java.lang.Math.max;

/**
 * Tells metres that are labelled as degrees.
 */
public final class Latitudes
{
    // Global grids often centre their outer pixels on the poles, so their outlines pass them
    static final double FURTHEST_DEGREES = 100;

    private Latitudes() {}

    /**
     * Whether the CRS has latitudes, and no place on Earth has those of the box. SRID 0 means longitude and latitude.
     */
    public static boolean areImpossible(Envelope box, int srid)
    {
        double furthest = max(abs(box.getMinY()), abs(box.getMaxY()));
        return furthest > FURTHEST_DEGREES && ReferenceSystem.find(srid == 0 ? Crs.WGS84 : Crs.ofSrid(srid))
                .filter(system -> system.isGeographic() && furthest * system.degreesPerUnit() > FURTHEST_DEGREES)
                .isPresent();
    }
}
