package io.trinoraster.core.crs.definition;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.crs.projection.WorldShape;
import io.trinoraster.core.model.Crs;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

import static io.trinoraster.core.crs.definition.GeoKey.USER_DEFINED;
import static io.trinoraster.core.crs.projection.Parameter.AZIMUTH;
import static io.trinoraster.core.crs.projection.Parameter.RECTIFIED_GRID_ANGLE;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_2;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.toRadians;

/**
 * Writes a CRS as GeoTIFF's keys: by its code, else parameter by parameter, else as text in the way that GDAL and ArcGIS share.
 */
public final class GeoKeyWriter
{
    private final SortedMap<Integer, List<Integer>> entries = new TreeMap<>();
    private final List<Double> doubles = new ArrayList<>();
    private final StringBuilder ascii = new StringBuilder();

    private GeoKeyWriter() {}

    /**
     * The definition is absent for a CRS that cannot be transformed.
     */
    public static GeoKeyDirectory write(Crs crs, Optional<CrsDefinition> definition)
    {
        GeoKeyWriter writer = new GeoKeyWriter();
        writer.code(GeoKey.RASTER_TYPE, GeoKey.PIXEL_IS_AREA);
        if (crs.srid() > 0 && crs.srid() < USER_DEFINED) {
            boolean geographic = definition.filter(CrsDefinition::isGeographic).isPresent();
            writer.code(GeoKey.MODEL_TYPE, geographic ? GeoKey.MODEL_GEOGRAPHIC : GeoKey.MODEL_PROJECTED);
            writer.code(geographic ? GeoKey.GEOGRAPHIC_CRS : GeoKey.PROJECTED_CRS, crs.srid());
        }
        else if (definition.filter(GeoKeyWriter::fitsKeys).isPresent()) {
            writer.userDefined(definition.get());
        }
        else {
            String text = definition.map(known -> WktWriter.write(known, 0)).or(crs::text)
                    .orElseThrow(() -> invalid("A GeoTIFF cannot hold %s: its codes end at %s", crs, USER_DEFINED - 1));
            writer.code(GeoKey.MODEL_TYPE, USER_DEFINED);
            writer.text(GeoKey.PROJECTED_CITATION, GeoKey.ESRI_TEXT_PREFIX + text);
        }
        List<Integer> directory = Lists.newArrayList(1, 1, 0, writer.entries.size());
        writer.entries.values().forEach(directory::addAll);
        return new GeoKeyDirectory(Ints.toArray(directory), Doubles.toArray(writer.doubles), writer.ascii.toString());
    }

    private static boolean fitsKeys(CrsDefinition definition)
    {
        return definition.conversion()
                .map(conversion -> conversion.method().geoTiffCode() != 0 && (definition.axes() == CrsDefinition.Axes.EAST_NORTH || conversion.method() == ProjectionMethod.TRANSVERSE_MERCATOR_SOUTH))
                .orElse(true);
    }

    private void userDefined(CrsDefinition definition)
    {
        Datum datum = definition.datum();
        double angularUnit = definition.isGeographic() ? definition.unit() : 1;
        code(GeoKey.MODEL_TYPE, definition.isGeographic() ? GeoKey.MODEL_GEOGRAPHIC : GeoKey.MODEL_PROJECTED);
        code(GeoKey.GEOGRAPHIC_CRS, USER_DEFINED);
        text(GeoKey.GEOGRAPHIC_CITATION, "GCS Name = %s|Datum = %s|Ellipsoid = %s|Primem = %s|".formatted(
                definition.isGeographic() ? definition.name() : datum.name(),
                datum.name(),
                datum.ellipsoid().name(),
                Epsg.primeMeridianName(datum.primeMeridian())));
        code(GeoKey.DATUM, datum.code() > 0 && datum.code() < USER_DEFINED ? datum.code() : USER_DEFINED);
        unit(GeoKey.ANGULAR_UNIT, angularUnitCode(angularUnit), GeoKey.ANGULAR_UNIT_SIZE, toRadians(angularUnit));
        code(GeoKey.ELLIPSOID, USER_DEFINED);
        number(GeoKey.SEMI_MAJOR_AXIS, datum.ellipsoid().semiMajorAxis());
        if (datum.ellipsoid().inverseFlattening() == 0) {
            number(GeoKey.SEMI_MINOR_AXIS, datum.ellipsoid().semiMajorAxis());
        }
        else {
            number(GeoKey.INVERSE_FLATTENING, datum.ellipsoid().inverseFlattening());
        }
        number(GeoKey.PRIME_MERIDIAN_LONGITUDE, datum.primeMeridian() / angularUnit);
        if (!datum.toWgs84().isEmpty()) {
            numbers(GeoKey.TO_WGS84, datum.toWgs84());
        }
        definition.conversion().ifPresent(conversion -> projection(definition, conversion));
    }

    private static int angularUnitCode(double degrees)
    {
        if (degrees == 1) {
            return GeoKey.DEGREE;
        }
        return abs(degrees - 0.9) < 1e-9 ? GeoKey.GRAD : USER_DEFINED;
    }

    private void projection(CrsDefinition definition, Conversion conversion)
    {
        // GDAL swaps the axes of a system that is named so
        text(GeoKey.CITATION, definition.name().replace(" (N,E)", ""));
        code(GeoKey.PROJECTED_CRS, USER_DEFINED);
        code(GeoKey.PROJECTION, USER_DEFINED);
        code(GeoKey.METHOD, conversion.method().geoTiffCode());
        unit(GeoKey.LINEAR_UNIT, definition.unit() == 1 ? GeoKey.METRE : USER_DEFINED, GeoKey.LINEAR_UNIT_SIZE, definition.unit());
        Map<Parameter, Double> parameters = new EnumMap<>(Parameter.class);
        parameters.putAll(conversion.parameters());
        // Readers assume other defaults for these two
        if (parameters.containsKey(AZIMUTH)) {
            parameters.put(RECTIFIED_GRID_ANGLE, conversion.value(RECTIFIED_GRID_ANGLE));
        }
        if (conversion.method().worldShape() == WorldShape.FAN && parameters.containsKey(STANDARD_PARALLEL_1)) {
            parameters.put(STANDARD_PARALLEL_2, conversion.value(STANDARD_PARALLEL_2));
        }
        parameters.forEach((parameter, value) -> GeoKey.of(conversion.method(), parameter).stream()
                .findFirst()
                .ifPresent(key -> number(key, parameter.kind() == Parameter.Kind.LENGTH ? value / definition.unit() : value)));
    }

    private void unit(int key, int code, int sizeKey, double size)
    {
        code(key, code);
        if (code == USER_DEFINED) {
            number(sizeKey, size);
        }
    }

    private void code(int key, int value)
    {
        entries.put(key, ImmutableList.of(key, 0, 1, value));
    }

    private void number(int key, double value)
    {
        numbers(key, ImmutableList.of(value));
    }

    private void numbers(int key, List<Double> values)
    {
        entries.put(key, ImmutableList.of(key, GeoKey.DOUBLES_TAG, values.size(), doubles.size()));
        doubles.addAll(values);
    }

    private void text(int key, String value)
    {
        // Offsets count bytes
        String text = CharMatcher.inRange(' ', '~').negate().replaceFrom(value, ' ') + "|";
        entries.put(key, ImmutableList.of(key, GeoKey.ASCII_TAG, text.length(), ascii.length()));
        ascii.append(text);
    }
}
