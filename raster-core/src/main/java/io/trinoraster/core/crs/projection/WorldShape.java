package io.trinoraster.core.crs.projection;

/**
 * What a projection makes of the whole Earth, which decides how outlines behave at the antimeridian and the poles.
 */
public enum WorldShape
{
    /**
     * A strip that repeats every 360 degrees.
     */
    CYLINDER,
    /**
     * A convex figure, cut open along the meridian opposite the central one.
     */
    OVAL,
    /**
     * Cut open too, but with gaps: cones and interrupted maps.
     */
    FAN,
    /**
     * Not cut along a meridian, so that a line can circle a pole.
     */
    PLANE;

    public boolean isCutOpen()
    {
        return this == OVAL || this == FAN;
    }
}
