package io.trinoraster.core.crs;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.definition.Datum;
import io.trinoraster.core.crs.definition.Epsg;
import io.trinoraster.core.crs.definition.Shift;
import io.trinoraster.core.crs.projection.Ellipsoid;
import org.locationtech.jts.geom.Coordinate;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.crs.Geometries.FACTORY;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.hypot;
import static java.lang.Math.max;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;
import static java.util.Comparator.comparingDouble;

/**
 * Moves longitude and latitude between a datum and WGS 84. Like PROJ without grid files, it takes for each point the most
 * accurate shift that applies there. A datum with no known shift keeps its coordinates.
 */
final class DatumShift
{
    private static final double[] ZERO_TERMS = new double[7];
    private static final double ARC_SECOND = toRadians(1.0 / 3600);

    private final Ellipsoid ellipsoid;
    private final Shift.Offset noOffset;
    private final List<Shift> choices;
    private final double[][] terms;
    private final int widest;
    private final double jump;

    DatumShift(Datum datum)
    {
        ellipsoid = datum.ellipsoid();
        noOffset = new Shift.Offset(0, 0, ellipsoid);
        List<Shift> known = datum.toWgs84().isEmpty() ? Epsg.shifts(datum) : ImmutableList.of(new Shift(Optional.empty(), datum.toWgs84(), 0, Longitudes.WORLD));
        boolean movesNothing = ellipsoid.matches(Ellipsoid.WGS84) && known.stream().allMatch(Shift::isZero);
        choices = known.stream()
                .filter(_ -> !movesNothing)
                .sorted(comparingDouble(Shift::accuracy).thenComparingDouble(shift -> shift.area().getArea()))
                .collect(toImmutableList());
        terms = choices.stream().map(shift -> Doubles.toArray(shift.terms())).toArray(double[][]::new);
        widest = IntStream.range(0, terms.length).boxed().max(comparingDouble(index -> choices.get(index).area().getArea())).orElse(0);
        jump = largestJump();
    }

    boolean isIdentity()
    {
        return terms.length == 0;
    }

    boolean matches(DatumShift other)
    {
        return choices.equals(other.choices) && (isIdentity() || ellipsoid.matches(other.ellipsoid));
    }

    /**
     * How far, in metres, neighbouring points can come apart where one shift's area ends.
     */
    double jump()
    {
        return jump;
    }

    void toWgs84(double[] xy, int offset)
    {
        if (!isIdentity()) {
            forward(xy, offset, choose(xy[offset], xy[offset + 1]));
        }
    }

    void fromWgs84(double[] xy, int offset)
    {
        if (!isIdentity()) {
            backward(xy, offset, choose(xy[offset], xy[offset + 1]));
        }
    }

    private void forward(double[] xy, int offset, int choice)
    {
        Shift.Offset step = choices.get(choice).offset().orElse(noOffset);
        xy[offset] += step.longitude();
        xy[offset + 1] += step.latitude();
        move(xy, offset, terms[choice], 1, step.target(), Ellipsoid.WGS84);
    }

    private void backward(double[] xy, int offset, int choice)
    {
        Shift.Offset step = choices.get(choice).offset().orElse(noOffset);
        move(xy, offset, terms[choice], -1, Ellipsoid.WGS84, step.target());
        xy[offset] -= step.longitude();
        xy[offset + 1] -= step.latitude();
    }

    private static void move(double[] xy, int offset, double[] shift, int direction, Ellipsoid from, Ellipsoid to)
    {
        double longitude = xy[offset];
        if (shift.length == 0 || (Arrays.equals(shift, ZERO_TERMS) && from.matches(to))) {
            return;
        }
        double[] place = new double[3];
        from.toGeocentric(longitude, xy[offset + 1], place);
        apply(shift, direction, place);
        xy[offset] = longitude + Longitudes.wrap(toDegrees(atan2(place[1], place[0])) - longitude);
        xy[offset + 1] = to.latitudeOf(place[0], place[1], place[2]);
    }

    private int choose(double longitude, double latitude)
    {
        for (int index = 0; index < terms.length; index++) {
            if (choices.get(index).appliesAt(longitude, latitude)) {
                return index;
            }
        }
        return widest;
    }

    private static void apply(double[] shift, int direction, double[] place)
    {
        double scale = 1 + shift[6] * 1e-6;
        if (direction < 0) {
            for (int axis = 0; axis < 3; axis++) {
                place[axis] = (place[axis] - shift[axis]) / scale;
            }
        }
        double x = place[0];
        double y = place[1];
        double z = place[2];
        double turn = direction * ARC_SECOND;
        place[0] += turn * (shift[4] * z - shift[5] * y);
        place[1] += turn * (shift[5] * x - shift[3] * z);
        place[2] += turn * (shift[3] * y - shift[4] * x);
        if (direction > 0) {
            for (int axis = 0; axis < 3; axis++) {
                place[axis] = place[axis] * scale + shift[axis];
            }
        }
    }

    /**
     * Twice the furthest that any shift strays from the widest one at the corners of its area.
     */
    private double largestJump()
    {
        double largest = 0;
        for (int index = 0; index < terms.length; index++) {
            for (Coordinate corner : FACTORY.toGeometry(choices.get(index).area()).getCoordinates()) {
                double[] xy = {corner.x, corner.y};
                forward(xy, 0, index);
                backward(xy, 0, widest);
                largest = max(largest, hypot((xy[0] - corner.x) * cos(toRadians(corner.y)), xy[1] - corner.y));
            }
        }
        return 2 * largest * ReferenceSystem.METRES_PER_DEGREE;
    }
}
