package io.trinoraster.core.crs.definition;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Names;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.model.Crs;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

/**
 * Puts a CRS together from the names that the headers of ArcInfo and ENVI use.
 */
public final class NamedSystems
{
    private static final int WGS84 = 4326;
    private static final int NAD27 = 4267;
    private static final int NAD83 = 4269;
    // Each datum by the code of its geographic CRS
    private static final Map<String, Integer> DATUMS = ImmutableMap.<String, Integer>builder()
            .put("wgs84", WGS84)
            .put("wgs72", 4322)
            .put("nad27", NAD27)
            .put("northamerica1927", NAD27)
            .put("nad83", NAD83)
            .put("northamerica1983", NAD83)
            .put("eur", 4230)
            .put("ed50", 4230)
            .put("european1950", 4230)
            .put("gda94", 4283)
            .put("geocentricdatumofaustralia1994", 4283)
            .put("australiangeodetic1984", 4203)
            .put("sad69brazil", 4291)
            .put("ordnancesurveyofgreatbritain36", 4277)
            .buildOrThrow();
    private static final Map<String, Integer> ELLIPSOIDS = ImmutableMap.of(
            "wgs84", 7030, "grs80", 7019, "grs1980", 7019, "clarke1866", 7008, "int1909", 7022, "international1909", 7022, "airy", 7001, "bessel", 7004, "krasovsky", 7024);
    private static final Map<Integer, Integer> UTM_NORTH_CODES = ImmutableMap.of(NAD27, 26700, NAD83, 26900);
    private static final int LAST_AMERICAN_ZONE = 22;
    // EPSG numbers the projection of a state plane zone after its FIPS code, but for these
    private static final Map<Integer, Integer> ODD_NAD27_ZONES = ImmutableMap.of(407, 10408, 2111, 6197, 2112, 6198, 2113, 6199, 3104, 4454, 3702, 4436, 4100, 15302, 5300, 15301);
    private static final Map<Integer, Integer> ODD_NAD83_ZONES = ImmutableMap.of(1601, 15303);

    private final int code;
    private final Datum datum;

    private NamedSystems(int code, Datum datum)
    {
        this.code = code;
        this.datum = datum;
    }

    public static Optional<NamedSystems> onDatum(String name)
    {
        return Optional.ofNullable(DATUMS.get(Names.normalize(name))).map(code -> new NamedSystems(code, Epsg.crs(code).datum()));
    }

    public static Optional<NamedSystems> onEllipsoid(String name)
    {
        return Optional.ofNullable(ELLIPSOIDS.get(Names.normalize(name))).map(code -> onEllipsoid(Epsg.ellipsoid(code)));
    }

    public static NamedSystems onEllipsoid(Ellipsoid ellipsoid)
    {
        return new NamedSystems(0, new Datum("unknown", 0, ellipsoid, 0, ImmutableList.of()));
    }

    /**
     * @param unit in degrees
     */
    public Crs geographic(double unit)
    {
        return code != 0 && unit == 1 ? Crs.ofSrid(code) : text(datum.name(), Optional.empty(), unit);
    }

    /**
     * @param zone negative in the south
     * @param unit in metres, as for all projections
     */
    public Crs utm(int zone, double unit)
    {
        if (zone == 0 || zone < -60 || zone > 60) {
            throw invalid("there is no UTM zone %s", zone);
        }
        int onWgs84 = zone > 0 ? 32600 + zone : 32700 - zone;
        if (unit == 1 && code == WGS84) {
            return Crs.ofSrid(onWgs84);
        }
        if (unit == 1 && UTM_NORTH_CODES.containsKey(code) && zone > 0 && zone <= LAST_AMERICAN_ZONE) {
            return Crs.ofSrid(UTM_NORTH_CODES.get(code) + zone);
        }
        return text("UTM zone " + abs(zone) + (zone > 0 ? "N" : "S"), Epsg.crs(onWgs84).conversion(), unit);
    }

    public Crs statePlane(int fipsZone, double unit)
    {
        if (code != NAD27 && code != NAD83) {
            throw invalid("a state plane zone needs the datum NAD27 or NAD83");
        }
        int conversion = code == NAD27 ? ODD_NAD27_ZONES.getOrDefault(fipsZone, 10_000 + fipsZone) : ODD_NAD83_ZONES.getOrDefault(fipsZone, 10_030 + fipsZone);
        return text("State plane zone " + fipsZone, Optional.of(Epsg.conversion(conversion)), unit);
    }

    /**
     * @param values in degrees and metres, one for each of the parameters
     */
    public Crs projected(ProjectionMethod method, List<Parameter> parameters, List<Double> values, double unit)
    {
        if (values.size() < parameters.size()) {
            throw invalid("%s takes %s parameters, not %s", method.textName(), parameters.size(), values.size());
        }
        Map<Parameter, Double> given = IntStream.range(0, parameters.size()).boxed().collect(toImmutableMap(parameters::get, values::get));
        return text(method.textName(), Optional.of(Conversion.of(method, given)), unit);
    }

    private Crs text(String name, Optional<Conversion> conversion, double unit)
    {
        return Crs.ofText(WktWriter.write(new CrsDefinition(name, datum, conversion, unit, CrsDefinition.Axes.EAST_NORTH), 0));
    }
}
