package io.trinoraster.core.crs.projection;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A parameter of a projection, under its names in WKT1 (first), Esri's WKT, EPSG and WKT2.
 */
public enum Parameter
{
    LATITUDE_OF_ORIGIN(Kind.ANGLE, "latitude_of_origin", "latitude_of_center", "Latitude of natural origin", "Latitude of false origin", "Latitude of projection centre", "Latitude of standard parallel"),
    CENTRAL_MERIDIAN(Kind.ANGLE, "central_meridian", "longitude_of_center", "Longitude of natural origin", "Longitude of false origin", "Longitude of projection centre", "Longitude of origin"),
    STANDARD_PARALLEL_1(Kind.ANGLE, "standard_parallel_1", "Latitude of 1st standard parallel"),
    STANDARD_PARALLEL_2(Kind.ANGLE, "standard_parallel_2", "Latitude of 2nd standard parallel"),
    AZIMUTH(Kind.ANGLE, "azimuth", "Azimuth of initial line", "Azimuth at projection centre", "Co-latitude of cone axis"),
    RECTIFIED_GRID_ANGLE(Kind.ANGLE, "rectified_grid_angle", "Angle from Rectified to Skew Grid", "XY_Plane_Rotation"),
    PSEUDO_STANDARD_PARALLEL_1(Kind.ANGLE, "pseudo_standard_parallel_1", "Latitude of pseudo standard parallel"),
    SCALE_FACTOR(Kind.RATIO, "scale_factor", "Scale factor at natural origin", "Scale factor on initial line", "Scale factor at projection centre", "Scale factor on pseudo standard parallel"),
    SATELLITE_HEIGHT(Kind.LENGTH, "satellite_height", "Height"),
    FALSE_EASTING(Kind.LENGTH, "false_easting", "Easting at false origin", "Easting at projection centre"),
    FALSE_NORTHING(Kind.LENGTH, "false_northing", "Northing at false origin", "Northing at projection centre");

    public enum Kind
    {
        ANGLE, LENGTH, RATIO
    }

    private static final Map<String, Parameter> BY_NAME = Names.index(values(), parameter -> parameter.names);

    private final Kind kind;
    private final List<String> names;

    Parameter(Kind kind, String... names)
    {
        this.kind = kind;
        this.names = ImmutableList.copyOf(names);
    }

    public static Optional<Parameter> named(String name)
    {
        return Optional.ofNullable(BY_NAME.get(Names.normalize(name)));
    }

    public Kind kind()
    {
        return kind;
    }

    public String textName()
    {
        return names.getFirst();
    }
}
