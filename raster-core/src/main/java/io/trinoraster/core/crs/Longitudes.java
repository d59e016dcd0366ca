package io.trinoraster.core.crs;

import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.MultiPolygon;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.ceil;
import static java.lang.Math.clamp;
import static java.lang.Math.cos;
import static java.lang.Math.floor;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;
import static java.lang.Math.toRadians;

/**
 * Longitudes 360 degrees apart are the same place.
 */
final class Longitudes
{
    static final Envelope WORLD = new Envelope(-180, 180, -90, 90);
    static final int MAX_SPAN = 1080;

    private Longitudes() {}

    /**
     * Into -180 to 180. Both ends stay as they are.
     */
    static double wrap(double longitude)
    {
        return abs(longitude) <= 180 ? longitude : longitude - 360 * rint(longitude / 360);
    }

    /**
     * Rounds to 2^-40 of a degree.
     */
    static double snap(double longitude)
    {
        return rint(longitude * 0x1p40) * 0x1p-40;
    }

    /**
     * The multiples of 360 that move some of one range of longitudes onto some of another.
     */
    static double[] shifts(Envelope from, Envelope onto)
    {
        if (!(from.getWidth() <= MAX_SPAN && onto.getWidth() <= MAX_SPAN)) {
            throw invalid("A geometry spans %s degrees of longitude, more than %s. If its coordinates are not degrees, give it its CRS with ST_SetSRID", max(from.getWidth(), onto.getWidth()), MAX_SPAN);
        }
        double first = ceil((onto.getMinX() - from.getMaxX()) / 360);
        double last = floor((onto.getMaxX() - from.getMinX()) / 360);
        double[] shifts = new double[(int) clamp(last - first + 1, 0, 2 * MAX_SPAN / 360 + 1)];
        Arrays.setAll(shifts, index -> 360 * (first + index));
        return shifts;
    }

    /**
     * The same places between -180 and 180, cut in two where they cross the antimeridian.
     */
    static Geometry wrap(Geometry geometry)
    {
        Envelope envelope = geometry.getEnvelopeInternal();
        if (envelope.isNull() || (envelope.getMinX() >= -180 && envelope.getMaxX() <= 180)) {
            return geometry;
        }
        Envelope strip = new Envelope(-180, 180, envelope.getMinY() - 1, envelope.getMaxY() + 1);
        List<Geometry> pieces = new ArrayList<>();
        for (double shift : shifts(envelope, strip)) {
            pieces.add(Geometries.intersection(Geometries.shiftX(geometry, shift), FACTORY.toGeometry(strip)));
        }
        Geometry wrapped = Geometries.collect(pieces);
        return wrapped instanceof MultiPolygon ? OverlayNGRobust.union(wrapped) : wrapped;
    }

    /**
     * A box grown by a distance on the ground. Near a pole it takes in all longitudes.
     */
    static Envelope grow(Envelope box, double metres)
    {
        if (metres == 0) {
            return box;
        }
        // No degree of latitude is shorter than this
        double degrees = metres / 110_500;
        double furthest = max(abs(box.getMinY()), abs(box.getMaxY())) + degrees;
        Envelope grown = box.copy();
        grown.expandBy(furthest >= 90 ? 180 : min(180, degrees / cos(toRadians(furthest))), min(degrees, 180));
        return grown;
    }
}
