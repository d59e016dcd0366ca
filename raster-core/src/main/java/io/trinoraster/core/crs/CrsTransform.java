package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;

/**
 * Moves points from one CRS to another. x is always longitude or easting. Thread-safe, and cheap to make.
 */
public final class CrsTransform
{
    private static final CrsTransform IDENTITY = new CrsTransform(null, null);

    private final ReferenceSystem source;
    private final ReferenceSystem target;
    private final boolean changesDatum;

    private CrsTransform(ReferenceSystem source, ReferenceSystem target)
    {
        this.source = source;
        this.target = target;
        changesDatum = source != null && !source.shift().matches(target.shift());
    }

    /**
     * Fails, naming the CRS, if the two differ and one of them cannot be transformed.
     */
    public static CrsTransform between(Crs from, Crs to)
    {
        if (CoordinateSystems.same(from, to)) {
            return IDENTITY;
        }
        return new CrsTransform(ReferenceSystem.of(from), ReferenceSystem.of(to));
    }

    /**
     * Moves x0, y0, x1, y1 and so on in place. A point that cannot move becomes NaN.
     * Points that move come out within 180 degrees of the target's central meridian.
     */
    public void transform(double[] xy, int pointCount)
    {
        if (this == IDENTITY) {
            return;
        }
        for (int offset = 0; offset < 2 * pointCount; offset += 2) {
            source.unproject(xy, offset);
            if (changesDatum) {
                source.shift().toWgs84(xy, offset);
                target.shift().fromWgs84(xy, offset);
            }
            xy[offset] = target.centralMeridian() + Longitudes.wrap(xy[offset] - target.centralMeridian());
            target.project(xy, offset);
        }
    }
}
