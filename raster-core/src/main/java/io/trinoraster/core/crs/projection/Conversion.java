package io.trinoraster.core.crs.projection;

import com.google.common.collect.Maps;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

import static io.trinoraster.core.crs.projection.Parameter.AZIMUTH;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.RECTIFIED_GRID_ANGLE;
import static io.trinoraster.core.crs.projection.Parameter.SATELLITE_HEIGHT;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_2;
import static io.trinoraster.core.crs.projection.ProjectionMethod.LAMBERT_CONIC_1SP;
import static io.trinoraster.core.crs.projection.ProjectionMethod.LAMBERT_CONIC_2SP;
import static io.trinoraster.core.crs.projection.ProjectionMethod.MERCATOR_1SP;
import static io.trinoraster.core.crs.projection.ProjectionMethod.MERCATOR_2SP;
import static io.trinoraster.core.crs.projection.ProjectionMethod.POLAR_STEREOGRAPHIC;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.isFinite;
import static java.lang.Math.abs;

/**
 * A projection method with its parameters, in degrees and metres.
 */
public record Conversion(ProjectionMethod method, Map<Parameter, Double> parameters)
{
    public Conversion
    {
        parameters.forEach((parameter, value) -> {
            if (!isFinite(value) || (parameter == SCALE_FACTOR && value <= 0)) {
                throw invalid("its %s is %s", parameter.textName(), value);
            }
        });
        parameters = Maps.immutableEnumMap(parameters);
    }

    /**
     * Settles the cases in which formats use one name for two methods, or two names for one parameter.
     */
    public static Conversion of(ProjectionMethod method, Map<Parameter, Double> given)
    {
        Map<Parameter, Double> parameters = new HashMap<>(given);
        Double parallel = given.get(STANDARD_PARALLEL_1);
        if (method == POLAR_STEREOGRAPHIC && parallel != null) {
            parameters.put(LATITUDE_OF_ORIGIN, parameters.remove(STANDARD_PARALLEL_1));
        }
        if (method == MERCATOR_1SP && parallel != null) {
            parameters.remove(SCALE_FACTOR);
            return new Conversion(MERCATOR_2SP, parameters);
        }
        if (method == MERCATOR_1SP && given.getOrDefault(LATITUDE_OF_ORIGIN, 0.0) != 0 && given.getOrDefault(SCALE_FACTOR, 1.0) == 1) {
            parameters.put(STANDARD_PARALLEL_1, parameters.remove(LATITUDE_OF_ORIGIN));
            return of(method, parameters);
        }
        if (method == LAMBERT_CONIC_2SP && parallel != null && parallel.equals(given.get(LATITUDE_OF_ORIGIN)) && parallel.equals(given.getOrDefault(STANDARD_PARALLEL_2, parallel))) {
            parameters.remove(STANDARD_PARALLEL_1);
            parameters.remove(STANDARD_PARALLEL_2);
            return new Conversion(LAMBERT_CONIC_1SP, parameters);
        }
        return new Conversion(method, parameters);
    }

    public double value(Parameter parameter)
    {
        Double value = parameters.get(parameter);
        if (value != null) {
            return value;
        }
        return switch (parameter) {
            case SCALE_FACTOR -> 1;
            case STANDARD_PARALLEL_2 -> value(STANDARD_PARALLEL_1);
            case RECTIFIED_GRID_ANGLE -> value(AZIMUTH);
            case LATITUDE_OF_ORIGIN, CENTRAL_MERIDIAN, STANDARD_PARALLEL_1, AZIMUTH, PSEUDO_STANDARD_PARALLEL_1, SATELLITE_HEIGHT, FALSE_EASTING, FALSE_NORTHING -> 0;
        };
    }

    /**
     * Whether both are the same but for the digits that text drops.
     */
    public boolean matches(Conversion other)
    {
        return method == other.method && Arrays.stream(Parameter.values())
                .allMatch(parameter -> abs(value(parameter) - other.value(parameter)) <= (parameter.kind() == Parameter.Kind.LENGTH ? 1e-3 : 1e-9));
    }

    public Projection projection(Ellipsoid ellipsoid)
    {
        return switch (method) {
            case TRANSVERSE_MERCATOR, TRANSVERSE_MERCATOR_SOUTH -> new TransverseMercator(this, ellipsoid);
            case MERCATOR_1SP, MERCATOR_2SP -> Cylindrical.mercator(this, ellipsoid);
            case WEB_MERCATOR -> Cylindrical.mercator(this, ellipsoid.sphere());
            case CYLINDRICAL_EQUAL_AREA -> Cylindrical.equalArea(this, ellipsoid);
            case EQUIRECTANGULAR -> Cylindrical.equidistant(this, ellipsoid);
            case ROTATED_POLE -> new RotatedPole(this, ellipsoid);
            case MILLER -> Cylindrical.miller(ellipsoid);
            case SINUSOIDAL -> new Sinusoidal(ellipsoid);
            case ROBINSON -> new Robinson(ellipsoid.semiMajorAxis());
            case MOLLWEIDE -> new Mollweide(ellipsoid.semiMajorAxis());
            case GEOSTATIONARY -> new Geostationary(ellipsoid, value(SATELLITE_HEIGHT), Geostationary.Sweep.Y);
            case GEOSTATIONARY_SWEEP_X -> new Geostationary(ellipsoid, value(SATELLITE_HEIGHT), Geostationary.Sweep.X);
            default -> GeoToolsMethods.projection(this, ellipsoid);
        };
    }
}
