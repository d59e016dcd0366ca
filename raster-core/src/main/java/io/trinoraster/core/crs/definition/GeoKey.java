package io.trinoraster.core.crs.definition;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;

import java.util.Comparator;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.crs.projection.Parameter.AZIMUTH;
import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.PSEUDO_STANDARD_PARALLEL_1;
import static io.trinoraster.core.crs.projection.Parameter.RECTIFIED_GRID_ANGLE;
import static io.trinoraster.core.crs.projection.Parameter.SATELLITE_HEIGHT;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_2;

/**
 * The numbers of GeoTIFF's keys and of their fixed values.
 */
final class GeoKey
{
    static final int MODEL_TYPE = 1024;
    static final int RASTER_TYPE = 1025;
    static final int CITATION = 1026;
    static final int GEOGRAPHIC_CRS = 2048;
    static final int GEOGRAPHIC_CITATION = 2049;
    static final int DATUM = 2050;
    static final int PRIME_MERIDIAN = 2051;
    static final int ELLIPSOID_UNIT = 2052;
    static final int ANGULAR_UNIT = 2054;
    static final int ANGULAR_UNIT_SIZE = 2055;
    static final int ELLIPSOID = 2056;
    static final int SEMI_MAJOR_AXIS = 2057;
    static final int SEMI_MINOR_AXIS = 2058;
    static final int INVERSE_FLATTENING = 2059;
    static final int PRIME_MERIDIAN_LONGITUDE = 2061;
    static final int TO_WGS84 = 2062;
    static final int PROJECTED_CRS = 3072;
    static final int PROJECTED_CITATION = 3073;
    static final int PROJECTION = 3074;
    static final int METHOD = 3075;
    static final int LINEAR_UNIT = 3076;
    static final int LINEAR_UNIT_SIZE = 3077;

    static final int LAST = 4099;
    static final List<Integer> CITATIONS = ImmutableList.of(PROJECTED_CITATION, CITATION, GEOGRAPHIC_CITATION);

    static final int MODEL_PROJECTED = 1;
    static final int MODEL_GEOGRAPHIC = 2;
    static final int PIXEL_IS_AREA = 1;
    static final int METRE = 9001;
    static final int DEGREE = 9102;
    static final int GRAD = 9105;
    static final int USER_DEFINED = 32767;
    static final int DOUBLES_TAG = 34736;
    static final int ASCII_TAG = 34737;
    static final String ESRI_TEXT_PREFIX = "ESRI PE String = ";

    private GeoKey() {}

    /**
     * The keys that may hold a parameter. The first is the one that the method calls for, but writers mix them up.
     */
    static List<Integer> of(ProjectionMethod method, Parameter parameter)
    {
        List<Integer> keys = switch (parameter) {
            case LATITUDE_OF_ORIGIN -> ImmutableList.of(3081, 3085, 3089);
            case CENTRAL_MERIDIAN -> ImmutableList.of(3080, 3084, 3088, 3095);
            case FALSE_EASTING -> ImmutableList.of(3082, 3086, 3090);
            case FALSE_NORTHING -> ImmutableList.of(3083, 3087, 3091);
            case SCALE_FACTOR -> ImmutableList.of(3092, 3093);
            case STANDARD_PARALLEL_1 -> ImmutableList.of(3078);
            case STANDARD_PARALLEL_2 -> ImmutableList.of(3079);
            case AZIMUTH -> ImmutableList.of(3094);
            case RECTIFIED_GRID_ANGLE -> ImmutableList.of(3096);
            case PSEUDO_STANDARD_PARALLEL_1, SATELLITE_HEIGHT -> ImmutableList.of();
        };
        List<Integer> preferred = switch (method) {
            case LAMBERT_CONIC_2SP -> ImmutableList.of(3084, 3085, 3086, 3087);
            case POLAR_STEREOGRAPHIC -> ImmutableList.of(3095);
            case OBLIQUE_MERCATOR_CENTER, OBLIQUE_MERCATOR_NATURAL_ORIGIN -> ImmutableList.of(3088, 3089, 3093);
            case LAMBERT_AZIMUTHAL, AZIMUTHAL_EQUIDISTANT, STEREOGRAPHIC, EQUIRECTANGULAR, SINUSOIDAL, MILLER, ROBINSON -> ImmutableList.of(3088, 3089);
            default -> ImmutableList.of();
        };
        return keys.stream().sorted(Comparator.comparing(key -> !preferred.contains(key))).collect(toImmutableList());
    }
}
