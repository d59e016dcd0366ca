package io.trinoraster.core.crs.projection;

import com.google.common.collect.ImmutableList;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trinoraster.core.crs.projection.WorldShape.CYLINDER;
import static io.trinoraster.core.crs.projection.WorldShape.FAN;
import static io.trinoraster.core.crs.projection.WorldShape.OVAL;
import static io.trinoraster.core.crs.projection.WorldShape.PLANE;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The supported projections, each with its GeoTIFF code (0 if it has none) and its names in WKT1 (first), Esri's WKT, EPSG and WKT2.
 */
public enum ProjectionMethod
{
    TRANSVERSE_MERCATOR(PLANE, 1, "Transverse_Mercator", "Gauss_Kruger"),
    TRANSVERSE_MERCATOR_SOUTH(PLANE, 27, "Transverse_Mercator_South_Orientated"),
    OBLIQUE_MERCATOR_NATURAL_ORIGIN(PLANE, 3, "Hotine_Oblique_Mercator", "Hotine Oblique Mercator (variant A)", "Hotine_Oblique_Mercator_Azimuth_Natural_Origin", "Rectified_Skew_Orthomorphic_Natural_Origin"),
    OBLIQUE_MERCATOR_CENTER(PLANE, 9815, "Hotine_Oblique_Mercator_Azimuth_Center", "Hotine Oblique Mercator (variant B)", "Oblique_Mercator", "Rectified_Skew_Orthomorphic_Center"),
    MERCATOR_1SP(CYLINDER, 7, "Mercator_1SP", "Mercator (variant A)"),
    MERCATOR_2SP(CYLINDER, 7, "Mercator_2SP", "Mercator (variant B)", "Mercator"),
    WEB_MERCATOR(CYLINDER, 0, "Mercator_Auxiliary_Sphere", "Popular Visualisation Pseudo Mercator"),
    CYLINDRICAL_EQUAL_AREA(CYLINDER, 28, "Cylindrical_Equal_Area", "Lambert Cylindrical Equal Area", "Lambert Cylindrical Equal Area (Spherical)", "Behrmann"),
    EQUIRECTANGULAR(CYLINDER, 17, "Equirectangular", "Equidistant Cylindrical", "Equidistant Cylindrical (Spherical)", "Plate_Carree"),
    MILLER(CYLINDER, 20, "Miller_Cylindrical"),
    LAMBERT_CONIC_2SP(FAN, 8, "Lambert_Conformal_Conic_2SP", "Lambert Conic Conformal (2SP)", "Lambert_Conformal_Conic"),
    LAMBERT_CONIC_1SP(FAN, 9, "Lambert_Conformal_Conic_1SP", "Lambert Conic Conformal (1SP)"),
    LAMBERT_CONIC_BELGIUM(FAN, 0, "Lambert_Conformal_Conic_2SP_Belgium", "Lambert Conic Conformal (2SP Belgium)"),
    ALBERS(FAN, 11, "Albers_Conic_Equal_Area", "Albers Equal Area", "Albers"),
    EQUIDISTANT_CONIC(FAN, 13, "Equidistant_Conic"),
    POLYCONIC(FAN, 22, "Polyconic", "American Polyconic"),
    KROVAK(FAN, 0, "Krovak", "Krovak (North Orientated)"),
    HOMOLOSINE(FAN, 0, "Interrupted_Goode_Homolosine"),
    LAMBERT_AZIMUTHAL(PLANE, 10, "Lambert_Azimuthal_Equal_Area", "Lambert Azimuthal Equal Area (Spherical)"),
    AZIMUTHAL_EQUIDISTANT(PLANE, 12, "Azimuthal_Equidistant", "Modified Azimuthal Equidistant"),
    STEREOGRAPHIC(PLANE, 14, "Stereographic"),
    POLAR_STEREOGRAPHIC(PLANE, 15, "Polar_Stereographic", "Polar Stereographic (variant A)", "Polar Stereographic (variant B)", "Stereographic_North_Pole", "Stereographic_South_Pole"),
    OBLIQUE_STEREOGRAPHIC(PLANE, 16, "Oblique_Stereographic", "Double_Stereographic"),
    CASSINI(PLANE, 18, "Cassini_Soldner", "Cassini"),
    NEW_ZEALAND(PLANE, 26, "New_Zealand_Map_Grid"),
    GEOSTATIONARY(PLANE, 0, "Geostationary_Satellite", "Geostationary Satellite (Sweep Y)"),
    GEOSTATIONARY_SWEEP_X(PLANE, 0, "Geostationary_Satellite", "Geostationary Satellite (Sweep X)"),
    ROTATED_POLE(PLANE, 0, "Rotated_Pole"),
    SINUSOIDAL(OVAL, 24, "Sinusoidal"),
    MOLLWEIDE(OVAL, 0, "Mollweide"),
    ROBINSON(OVAL, 23, "Robinson"),
    ECKERT_IV(OVAL, 0, "Eckert_IV"),
    EQUAL_EARTH(OVAL, 0, "Equal_Earth");

    private static final Map<String, ProjectionMethod> BY_NAME = Names.index(values(), method -> method.names);

    private final WorldShape worldShape;
    private final int geoTiffCode;
    private final List<String> names;

    ProjectionMethod(WorldShape worldShape, int geoTiffCode, String... names)
    {
        this.worldShape = worldShape;
        this.geoTiffCode = geoTiffCode;
        this.names = ImmutableList.copyOf(names);
    }

    public static ProjectionMethod named(String name)
    {
        ProjectionMethod method = BY_NAME.get(Names.normalize(name));
        if (method == null) {
            throw invalid("the projection %s is not supported", name);
        }
        return method;
    }

    public static Optional<ProjectionMethod> ofGeoTiffCode(int code)
    {
        return Arrays.stream(values()).filter(method -> code != 0 && method.geoTiffCode == code).findFirst();
    }

    public WorldShape worldShape()
    {
        return worldShape;
    }

    public int geoTiffCode()
    {
        return geoTiffCode;
    }

    public String textName()
    {
        return names.getFirst();
    }
}
