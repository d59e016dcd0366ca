package io.trinoraster.core.crs.definition;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.projection.Ellipsoid;
import org.locationtech.jts.geom.Envelope;

import java.util.List;
import java.util.Optional;

import static java.lang.Double.POSITIVE_INFINITY;
import static java.lang.Math.floor;

/**
 * One shift of a datum to WGS 84, and where it applies: perhaps an offset, and then a Helmert transformation.
 *
 * @param terms as in WKT1's TOWGS84: metres, arc-seconds of the position vector, and parts per million.
 *         None at all leave longitude and latitude as they are
 * @param area in degrees; it reaches past 180 across the antimeridian
 */
public record Shift(Optional<Offset> offset, List<Double> terms, double accuracy, Envelope area)
{
    static final Shift NONE = new Shift(Optional.empty(), ImmutableList.of(), POSITIVE_INFINITY, new Envelope(-180, 180, -90, 90));

    /**
     * Degrees to add, after which the place is on another ellipsoid.
     */
    public record Offset(double longitude, double latitude, Ellipsoid target) {}

    public boolean appliesAt(double longitude, double latitude)
    {
        double wrapped = longitude - 360 * floor((longitude - area.getMinX()) / 360);
        return area.contains(wrapped, latitude);
    }

    public boolean isZero()
    {
        return offset.isEmpty() && terms.stream().allMatch(term -> term == 0);
    }
}
