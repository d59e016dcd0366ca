package io.trinoraster.core.cubes.cf;

import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.definition.CrsDefinition;
import io.trinoraster.core.crs.definition.Datum;
import io.trinoraster.core.crs.definition.WktWriter;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.model.Crs;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

import static io.trinoraster.core.crs.projection.Parameter.AZIMUTH;
import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.SATELLITE_HEIGHT;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_2;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;
import static java.lang.Math.max;
import static java.lang.Math.rint;
import static java.lang.Math.sqrt;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/**
 * The CRS that the parameters of a grid mapping describe, by appendix F of the CF conventions.
 */
record CfProjections(Attributes attributes)
{
    static final String ROTATED_POLE = "rotated_latitude_longitude";

    // Some weather files give the Earth's radius in kilometres
    private static final double SMALLEST_RADIUS = 100_000;

    /**
     * Empty for a mapping that is not supported.
     */
    Optional<Crs> crs(double unitMetres, double west, double east)
    {
        String name = attributes.keyword("grid_mapping_name");
        if (name.equals("latitude_longitude")) {
            return Optional.of(geographicCrs());
        }
        if (name.equals(ROTATED_POLE)) {
            return Optional.of(rotatedPole(west, east));
        }
        return method(name).map(method -> crs(name, Optional.of(Conversion.of(method, parameters(method, unitMetres))), 1));
    }

    /**
     * Models take the Earth for a sphere, but their longitudes and latitudes are the ones of the map.
     */
    Crs geographicCrs()
    {
        Datum datum = datum();
        return datum.primeMeridian() == 0 && datum.toWgs84().stream().allMatch(term -> term == 0) ? Crs.WGS84 : crs("unknown", Optional.empty(), 1);
    }

    private Optional<ProjectionMethod> method(String name)
    {
        boolean sweepsX = attributes.keyword("sweep_angle_axis").equals("x") || attributes.keyword("fixed_angle_axis").equals("y");
        return Optional.ofNullable(switch (name) {
            case "albers_conical_equal_area" -> ProjectionMethod.ALBERS;
            case "azimuthal_equidistant" -> ProjectionMethod.AZIMUTHAL_EQUIDISTANT;
            case "geostationary" -> sweepsX ? ProjectionMethod.GEOSTATIONARY_SWEEP_X : ProjectionMethod.GEOSTATIONARY;
            case "lambert_azimuthal_equal_area" -> ProjectionMethod.LAMBERT_AZIMUTHAL;
            case "lambert_conformal_conic" -> attributes.has("standard_parallel") ? ProjectionMethod.LAMBERT_CONIC_2SP : ProjectionMethod.LAMBERT_CONIC_1SP;
            case "lambert_cylindrical_equal_area", "cylindrical_equal_area" -> ProjectionMethod.CYLINDRICAL_EQUAL_AREA;
            case "mercator" -> ProjectionMethod.MERCATOR_1SP;
            case "oblique_mercator" -> ProjectionMethod.OBLIQUE_MERCATOR_CENTER;
            case "polar_stereographic" -> ProjectionMethod.POLAR_STEREOGRAPHIC;
            case "sinusoidal" -> ProjectionMethod.SINUSOIDAL;
            case "stereographic" -> abs(attributes.first("latitude_of_projection_origin").orElse(0)) == 90 ? ProjectionMethod.POLAR_STEREOGRAPHIC : ProjectionMethod.STEREOGRAPHIC;
            case "transverse_mercator" -> ProjectionMethod.TRANSVERSE_MERCATOR;
            default -> null;
        });
    }

    private Map<Parameter, Double> parameters(ProjectionMethod method, double unitMetres)
    {
        Map<Parameter, Double> parameters = new EnumMap<>(Parameter.class);
        parameters.put(CENTRAL_MERIDIAN, Math.IEEEremainder(required("longitude_of_central_meridian", "straight_vertical_longitude_from_pole", "longitude_of_projection_origin"), 360));
        first("latitude_of_projection_origin").ifPresent(value -> parameters.put(LATITUDE_OF_ORIGIN, value));
        first("scale_factor_at_projection_origin", "scale_factor_at_central_meridian").ifPresent(value -> parameters.put(SCALE_FACTOR, value));
        first("azimuth_of_central_line").ifPresent(value -> parameters.put(AZIMUTH, value));
        parameters.put(FALSE_EASTING, first("false_easting").orElse(0) * unitMetres);
        parameters.put(FALSE_NORTHING, first("false_northing").orElse(0) * unitMetres);
        double[] parallels = attributes.all("standard_parallel");
        if (parallels.length > 0) {
            parameters.put(STANDARD_PARALLEL_1, parallels[0]);
        }
        if (method == ProjectionMethod.ALBERS || method == ProjectionMethod.LAMBERT_CONIC_2SP) {
            parameters.put(STANDARD_PARALLEL_2, parallels.length > 1 ? parallels[1] : required("standard_parallel"));
        }
        if (method == ProjectionMethod.POLAR_STEREOGRAPHIC && parallels.length > 0) {
            // The pole says which hemisphere is meant
            parameters.put(STANDARD_PARALLEL_1, Math.copySign(parallels[0], parameters.getOrDefault(LATITUDE_OF_ORIGIN, parallels[0])));
        }
        if (method == ProjectionMethod.CYLINDRICAL_EQUAL_AREA && parameters.containsKey(SCALE_FACTOR)) {
            double scale = parameters.remove(SCALE_FACTOR);
            parameters.putIfAbsent(STANDARD_PARALLEL_1, toDegrees(Math.asin(sqrt((1 - scale * scale) / (1 - scale * scale * datum().ellipsoid().eccentricitySquared())))));
        }
        if (method == ProjectionMethod.GEOSTATIONARY || method == ProjectionMethod.GEOSTATIONARY_SWEEP_X) {
            parameters.put(SATELLITE_HEIGHT, required("perspective_point_height"));
            parameters.remove(LATITUDE_OF_ORIGIN);
        }
        return parameters;
    }

    private Crs rotatedPole(double west, double east)
    {
        double metresPerDegree = toRadians(datum().ellipsoid().semiMajorAxis());
        // Rotated longitudes start over opposite this one, which must not be inside the grid
        double middle = max(abs(west), abs(east)) < 179 ? 0 : rint((west + east) / 2);
        Map<Parameter, Double> parameters = ImmutableMap.of(
                CENTRAL_MERIDIAN, Math.IEEEremainder(required("grid_north_pole_longitude") + 180, 360),
                LATITUDE_OF_ORIGIN, 90 - required("grid_north_pole_latitude"),
                AZIMUTH, first("north_pole_grid_longitude").orElse(0) - middle,
                FALSE_EASTING, middle * metresPerDegree);
        return crs(ROTATED_POLE, Optional.of(new Conversion(ProjectionMethod.ROTATED_POLE, parameters)), metresPerDegree);
    }

    private Crs crs(String name, Optional<Conversion> conversion, double unit)
    {
        return Crs.ofText(WktWriter.write(new CrsDefinition(name, datum(), conversion, unit, CrsDefinition.Axes.EAST_NORTH), 0));
    }

    private Datum datum()
    {
        Ellipsoid ellipsoid = ellipsoid();
        double primeMeridian = first("longitude_of_prime_meridian").orElse(0);
        double[] shift = attributes.all("towgs84");
        if (ellipsoid.matches(Ellipsoid.WGS84) && primeMeridian == 0 && shift.length == 0) {
            return Datum.WGS84;
        }
        return new Datum(attributes.text("horizontal_datum_name").orElse("unknown"), 0, ellipsoid, primeMeridian, Doubles.asList(shift.length == 6 ? Arrays.copyOf(shift, 7) : shift));
    }

    private Ellipsoid ellipsoid()
    {
        OptionalDouble radius = first("semi_major_axis", "earth_radius");
        if (radius.isEmpty()) {
            return Ellipsoid.WGS84;
        }
        double factor = radius.getAsDouble() < SMALLEST_RADIUS ? 1000 : 1;
        OptionalDouble flattening = first("inverse_flattening");
        if (flattening.isPresent()) {
            return new Ellipsoid("unknown", radius.getAsDouble() * factor, isFinite(flattening.getAsDouble()) ? flattening.getAsDouble() : 0);
        }
        return Ellipsoid.ofAxes("unknown", radius.getAsDouble() * factor, first("semi_minor_axis").orElse(radius.getAsDouble()) * factor);
    }

    private OptionalDouble first(String... names)
    {
        return Arrays.stream(names).flatMapToDouble(name -> attributes.first(name).stream()).findFirst();
    }

    private double required(String... names)
    {
        return first(names).orElseThrow(() -> new IllegalArgumentException("its grid mapping %s lacks %s".formatted(attributes.keyword("grid_mapping_name"), String.join(" or ", names))));
    }
}
