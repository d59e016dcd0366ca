package io.trinoraster.core.crs;

import com.google.common.base.Ascii;
import io.trinoraster.core.crs.definition.CrsDefinition;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Projection;
import io.trinoraster.core.crs.projection.WorldShape;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Double.isFinite;
import static java.lang.Double.isNaN;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;

/**
 * A CRS made ready to move points. Its methods work in place on the pair at an offset, and make both NaN if the point cannot move. Thread-safe.
 */
final class ReferenceSystem
{
    static final double METRES_PER_DEGREE = 111_320;

    private static final int MAX_NAME_LENGTH = 160;
    private static final int MAX_RESOLVED = 1000;
    // Read several times for each row, so it keeps no order of use, and starts afresh when it is full
    private static final Map<Crs, Resolution> RESOLVED = new ConcurrentHashMap<>();

    private record Resolution(Optional<ReferenceSystem> system, String problem) {}

    private final CrsDefinition definition;
    private final DatumShift shift;
    // Null for longitude and latitude
    private final Projection projection;
    private final WorldShape worldShape;
    private final double centralMeridian;
    private final double falseEasting;
    private final double falseNorthing;
    private final double period;
    private final Coordinate northPole;
    private final Coordinate southPole;

    private ReferenceSystem(CrsDefinition definition)
    {
        this.definition = definition;
        Optional<Conversion> conversion = definition.conversion();
        projection = conversion.map(present -> present.projection(definition.datum().ellipsoid())).orElse(null);
        shift = new DatumShift(definition.datum());
        worldShape = conversion.map(present -> present.method().worldShape()).orElse(WorldShape.CYLINDER);
        centralMeridian = definition.datum().primeMeridian() + conversion.map(present -> present.value(CENTRAL_MERIDIAN)).orElse(0.0);
        falseEasting = conversion.map(present -> present.value(FALSE_EASTING)).orElse(0.0);
        falseNorthing = conversion.map(present -> present.value(FALSE_NORTHING)).orElse(0.0);
        double[] turn = {centralMeridian - 180, 0, centralMeridian + 180, 0};
        project(turn, 0);
        project(turn, 2);
        period = worldShape == WorldShape.CYLINDER ? abs(turn[2] - turn[0]) : 0;
        northPole = pole(90);
        southPole = pole(-90);
    }

    static ReferenceSystem of(Crs crs)
    {
        if (crs.isNone()) {
            throw invalid("The raster has no CRS: give it one with RS_SetSRID");
        }
        Resolution resolution = resolve(crs);
        return resolution.system().orElseThrow(() -> invalid("The CRS %s cannot be transformed: %s", name(crs), resolution.problem()));
    }

    /**
     * Absent for no CRS, and for one that cannot be transformed.
     */
    static Optional<ReferenceSystem> find(Crs crs)
    {
        return crs.isNone() ? Optional.empty() : resolve(crs).system();
    }

    static String name(Crs crs)
    {
        return Ascii.truncate(crs.toString(), MAX_NAME_LENGTH, "...");
    }

    private static Resolution resolve(Crs crs)
    {
        Resolution resolution = RESOLVED.get(crs);
        if (resolution == null) {
            try {
                resolution = new Resolution(Optional.of(new ReferenceSystem(CrsDefinition.of(crs))), "");
            }
            catch (RasterException e) {
                if (e.kind() != RasterException.Kind.INVALID) {
                    throw e;
                }
                resolution = new Resolution(Optional.empty(), e.getMessage());
            }
            if (RESOLVED.size() >= MAX_RESOLVED) {
                RESOLVED.clear();
            }
            RESOLVED.put(crs, resolution);
        }
        return resolution;
    }

    private Coordinate pole(double latitude)
    {
        double[] xy = {centralMeridian, worldShape == WorldShape.CYLINDER ? NaN : latitude};
        fromLonLat(xy, 0);
        return new Coordinate(xy[0], xy[1]);
    }

    CrsDefinition definition()
    {
        return definition;
    }

    DatumShift shift()
    {
        return shift;
    }

    boolean isGeographic()
    {
        return projection == null;
    }

    /**
     * Whether the coordinates are WGS 84's longitude and latitude as they stand.
     */
    boolean isLonLat()
    {
        return isGeographic() && shift.isIdentity() && centralMeridian == 0 && definition.unit() == 1;
    }

    WorldShape worldShape()
    {
        return worldShape;
    }

    double centralMeridian()
    {
        return centralMeridian;
    }

    /**
     * The longitudes and latitudes around the central meridian.
     */
    Envelope world()
    {
        return new Envelope(centralMeridian - 180, centralMeridian + 180, -90, 90);
    }

    double period()
    {
        return period;
    }

    /**
     * NaN where the pole is not a point of the plane.
     */
    Coordinate northPole()
    {
        return northPole;
    }

    Coordinate southPole()
    {
        return southPole;
    }

    /**
     * The false origin, around which the world maps and the azimuthal ones are symmetric.
     */
    Coordinate origin()
    {
        return new Coordinate(falseEasting / definition.unit(), falseNorthing / definition.unit());
    }

    /**
     * Roughly, for tolerances.
     */
    double degreesPerUnit()
    {
        return isGeographic() ? definition.unit() : definition.unit() / METRES_PER_DEGREE;
    }

    boolean matches(ReferenceSystem other)
    {
        CrsDefinition those = other.definition;
        if (isGeographic() != other.isGeographic() || !shift.matches(other.shift) || definition.axes() != those.axes()) {
            return false;
        }
        return abs(definition.unit() / those.unit() - 1) < 1e-11
                && abs(centralMeridian - other.centralMeridian) < 1e-9
                && definition.datum().ellipsoid().matches(those.datum().ellipsoid())
                && (isGeographic() || definition.conversion().orElseThrow().matches(those.conversion().orElseThrow()));
    }

    /**
     * To WGS 84. Longitudes are not wrapped: they run on from the central meridian.
     */
    void toLonLat(double[] xy, int offset)
    {
        unproject(xy, offset);
        shift.toWgs84(xy, offset);
    }

    /**
     * From WGS 84, taking the longitude as it is, so that lines stay whole.
     */
    void fromLonLat(double[] xy, int offset)
    {
        shift.fromWgs84(xy, offset);
        project(xy, offset);
    }

    /**
     * To longitude from Greenwich and latitude, on this system's datum.
     */
    void unproject(double[] xy, int offset)
    {
        double x = xy[offset] * definition.unit();
        double y = xy[offset + 1] * definition.unit();
        switch (definition.axes()) {
            case EAST_NORTH -> set(xy, offset, x - falseEasting, y - falseNorthing);
            case WEST_SOUTH -> set(xy, offset, falseEasting - x, falseNorthing - y);
            case SOUTH_WEST -> set(xy, offset, falseEasting - y, falseNorthing - x);
        }
        if (projection != null && !isNaN(xy[offset])) {
            projection.inverse(xy, offset);
        }
        set(xy, offset, xy[offset] + centralMeridian, latitude(xy[offset + 1]));
    }

    void project(double[] xy, int offset)
    {
        double longitude = xy[offset] - centralMeridian;
        set(xy, offset, worldShape == WorldShape.PLANE ? Longitudes.wrap(longitude) : longitude, latitude(xy[offset + 1]));
        if (projection != null && !isNaN(xy[offset])) {
            projection.forward(xy, offset);
        }
        double east = xy[offset];
        double north = xy[offset + 1];
        double unit = definition.unit();
        switch (definition.axes()) {
            case EAST_NORTH -> set(xy, offset, (falseEasting + east) / unit, (falseNorthing + north) / unit);
            case WEST_SOUTH -> set(xy, offset, (falseEasting - east) / unit, (falseNorthing - north) / unit);
            case SOUTH_WEST -> set(xy, offset, (falseNorthing - north) / unit, (falseEasting - east) / unit);
        }
    }

    private static double latitude(double degrees)
    {
        return abs(degrees) <= 90 + 1e-7 ? clamp(degrees, -90, 90) : NaN;
    }

    private static void set(double[] xy, int offset, double x, double y)
    {
        boolean valid = isFinite(x) && isFinite(y);
        xy[offset] = valid ? x : NaN;
        xy[offset + 1] = valid ? y : NaN;
    }
}
