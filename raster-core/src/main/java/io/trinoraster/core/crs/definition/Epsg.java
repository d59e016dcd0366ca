package io.trinoraster.core.crs.definition;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Names;
import io.trinoraster.core.crs.projection.ProjectionMethod;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;

/**
 * Definitions by EPSG code. The systems of most imagery are built in, so that they never wait for the database to load.
 */
public final class Epsg
{
    private static final Supplier<EpsgDatabase> DATABASE = Suppliers.memoize(EpsgDatabase::new);
    private static final int METRE = 9001;
    private static final int DEGREE = 9102;
    private static final Map<Integer, String> HEIGHT_UNITS = ImmutableMap.of(METRE, "metre", 9002, "foot", 9003, "US survey foot");

    private Epsg() {}

    public static void load()
    {
        DATABASE.get();
    }

    /**
     * Whether the register lists latitude or northing first. Nothing else in this project follows that order.
     */
    public static boolean startsWithNorth(int code)
    {
        return DATABASE.get().startsWithNorth(code);
    }

    public static CrsDefinition crs(int code)
    {
        if (code == 4326) {
            return new CrsDefinition("WGS 84", Datum.WGS84, Optional.empty(), 1, CrsDefinition.Axes.EAST_NORTH);
        }
        if (code == 3857) {
            return onWgs84("Pseudo-Mercator", new Conversion(ProjectionMethod.WEB_MERCATOR, ImmutableMap.of(CENTRAL_MERIDIAN, 0.0, FALSE_EASTING, 0.0, FALSE_NORTHING, 0.0)));
        }
        int zone = code % 100;
        if ((code / 100 == 326 || code / 100 == 327) && zone >= 1 && zone <= 60) {
            boolean south = code / 100 == 327;
            return onWgs84("UTM zone " + zone + (south ? "S" : "N"), new Conversion(
                    ProjectionMethod.TRANSVERSE_MERCATOR,
                    ImmutableMap.of(LATITUDE_OF_ORIGIN, 0.0, CENTRAL_MERIDIAN, zone * 6.0 - 183, SCALE_FACTOR, 0.9996, FALSE_EASTING, 500_000.0, FALSE_NORTHING, south ? 1e7 : 0)));
        }
        return DATABASE.get().crs(code);
    }

    /**
     * The codes that may have this definition, likeliest first. The database loads only if the built-in ones are not enough.
     */
    public static Stream<Integer> candidates(CrsDefinition definition)
    {
        Datum datum = definition.datum();
        boolean onWgs84 = datum.code() == Datum.WGS84.code() || Names.normalize(datum.name()).matches("d?wgs(19)?84");
        int zone = definition.conversion().map(conversion -> (int) Math.round((conversion.value(CENTRAL_MERIDIAN) + 183) / 6)).orElse(0);
        Stream<Integer> builtIn = onWgs84 ? Stream.of(4326, 3857, 32600 + Math.clamp(zone, 1, 60), 32700 + Math.clamp(zone, 1, 60)) : Stream.empty();
        return Stream.concat(builtIn, Stream.of(definition).flatMap(wanted -> DATABASE.get().codesLike(wanted)));
    }

    private static CrsDefinition onWgs84(String name, Conversion conversion)
    {
        return new CrsDefinition("WGS 84 / " + name, Datum.WGS84, Optional.of(conversion), 1, CrsDefinition.Axes.EAST_NORTH);
    }

    /**
     * The shifts that EPSG knows for a datum, which it finds by code or else by name.
     */
    public static List<Shift> shifts(Datum datum)
    {
        if (datum.code() == Datum.WGS84.code()) {
            return ImmutableList.of();
        }
        return DATABASE.get().shifts(datum);
    }

    /**
     * The name of the unit of heights, from the code of a vertical CRS or else from that of a unit.
     */
    public static Optional<String> heightUnit(int verticalCrs, int unit)
    {
        int ofCrs = verticalCrs == 0 ? 0 : DATABASE.get().axisUnit(verticalCrs);
        return Optional.ofNullable(HEIGHT_UNITS.get(HEIGHT_UNITS.containsKey(ofCrs) ? ofCrs : unit));
    }

    static Datum datum(int code)
    {
        return DATABASE.get().datum(code);
    }

    static Ellipsoid ellipsoid(int code)
    {
        return DATABASE.get().ellipsoid(code);
    }

    static double primeMeridian(int code)
    {
        return DATABASE.get().primeMeridian(code);
    }

    /**
     * PROJ knows a datum only by the right name for its meridian.
     */
    static String primeMeridianName(double longitude)
    {
        return longitude == 0 ? "Greenwich" : DATABASE.get().primeMeridianName(longitude);
    }

    static Conversion conversion(int code)
    {
        return DATABASE.get().conversion(code);
    }

    /**
     * In metres or degrees.
     */
    static double unit(int code)
    {
        if (code == METRE || code == DEGREE) {
            return 1;
        }
        return DATABASE.get().unit(code);
    }
}
