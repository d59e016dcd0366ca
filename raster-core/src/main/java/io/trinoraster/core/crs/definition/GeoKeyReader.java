package io.trinoraster.core.crs.definition;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.projection.Conversion;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.RasterException;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trinoraster.core.crs.definition.GeoKey.USER_DEFINED;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.min;

/**
 * Reads a CRS from GeoTIFF's keys, as GDAL does. A key that points outside its tag counts as absent.
 */
public final class GeoKeyReader
{
    // The text is stored with every raster
    private static final int MAX_NAME_LENGTH = 200;
    private static final Map<Integer, String> UNTRANSFORMABLE_METHODS = ImmutableMap.of(4, "Laborde_Oblique_Mercator", 19, "Gnomonic", 21, "Orthographic", 25, "VanDerGrinten");

    private final Map<Integer, Integer> codes = new HashMap<>();
    private final Map<Integer, List<Double>> numbers = new HashMap<>();
    private final Map<Integer, String> texts = new HashMap<>();

    public GeoKeyReader(GeoKeyDirectory keys)
    {
        int[] directory = keys.directory();
        for (int entry = 4; entry + 3 < directory.length && entry / 4 <= directory[3]; entry += 4) {
            int key = directory[entry];
            int tag = directory[entry + 1];
            int start = directory[entry + 3];
            long end = (long) start + directory[entry + 2];
            if (start < 0 || end < start || key > GeoKey.LAST) {
                continue;
            }
            if (tag == 0) {
                codes.put(key, start);
            }
            else if (tag == GeoKey.DOUBLES_TAG && start < end && end <= keys.doubles().length) {
                numbers.put(key, Doubles.asList(keys.doubles()).subList(start, (int) end));
            }
            else if (tag == GeoKey.ASCII_TAG && GeoKey.CITATIONS.contains(key) && start <= keys.ascii().length()) {
                texts.put(key, CharMatcher.anyOf("|\0").trimTrailingFrom(keys.ascii().substring(start, (int) min(end, keys.ascii().length()))));
            }
        }
    }

    public Crs crs()
    {
        int model = code(GeoKey.MODEL_TYPE);
        boolean hasProjection = code(GeoKey.PROJECTION) != 0 || code(GeoKey.METHOD) != 0;
        if (model != GeoKey.MODEL_GEOGRAPHIC && code(GeoKey.PROJECTED_CRS) != 0) {
            return projectedByCode(code(GeoKey.PROJECTED_CRS));
        }
        boolean geographic = model == GeoKey.MODEL_GEOGRAPHIC || (!codes.containsKey(GeoKey.MODEL_TYPE) && !hasProjection);
        if (geographic && code(GeoKey.GEOGRAPHIC_CRS) != 0) {
            return Crs.ofSrid(code(GeoKey.GEOGRAPHIC_CRS));
        }
        Optional<String> esriText = esriText();
        if (esriText.isPresent() && (model == 0 || !hasProjection)) {
            return Crs.ofText(esriText.get());
        }
        boolean hasDatum = code(GeoKey.GEOGRAPHIC_CRS) != 0 || code(GeoKey.DATUM) != 0 || code(GeoKey.ELLIPSOID) != 0 || numbers.containsKey(GeoKey.SEMI_MAJOR_AXIS);
        if (!hasDatum && !hasProjection) {
            return Crs.NONE;
        }
        try {
            if (!geographic && esriText.isEmpty() && code(GeoKey.METHOD) != 0 && ProjectionMethod.ofGeoTiffCode(code(GeoKey.METHOD)).isEmpty()) {
                return Crs.ofText(untransformable(code(GeoKey.METHOD)));
            }
            return Crs.ofText(WktWriter.write(geographic ? userGeographic() : userProjected(), 0));
        }
        catch (RasterException e) {
            if (e.kind() != RasterException.Kind.INVALID) {
                throw e;
            }
            // The pixels stay usable, and a spatial use fails with this name
            return Crs.ofText(esriText.orElseGet(() -> "LOCAL_CS[%s]".formatted(WktWriter.quote("%s (%s)".formatted(name(), e.getMessage())))));
        }
    }

    /**
     * A unit that contradicts the code wins.
     */
    private Crs projectedByCode(int code)
    {
        try {
            if (codes.containsKey(GeoKey.LINEAR_UNIT)) {
                CrsDefinition standard = Epsg.crs(code);
                double unit = linearUnit();
                if (!standard.isGeographic() && abs(unit / standard.unit() - 1) > 1e-9) {
                    return Crs.ofText(WktWriter.write(new CrsDefinition(standard.name(), standard.datum(), standard.conversion(), unit, standard.axes()), 0));
                }
            }
        }
        catch (RasterException e) {
            // A code that is unknown here is still the file's CRS
            if (e.kind() != RasterException.Kind.INVALID) {
                throw e;
            }
        }
        return Crs.ofSrid(code);
    }

    private Optional<String> esriText()
    {
        return GeoKey.CITATIONS.stream()
                .map(key -> texts.getOrDefault(key, ""))
                .filter(text -> text.contains(GeoKey.ESRI_TEXT_PREFIX))
                .map(text -> text.substring(text.indexOf(GeoKey.ESRI_TEXT_PREFIX) + GeoKey.ESRI_TEXT_PREFIX.length()))
                .findFirst();
    }

    private CrsDefinition userGeographic()
    {
        return new CrsDefinition(citation("GCS Name"), datum(), Optional.empty(), angularUnit(), CrsDefinition.Axes.EAST_NORTH);
    }

    private CrsDefinition userProjected()
    {
        return new CrsDefinition(name(), datum(), Optional.of(conversion()), linearUnit(), CrsDefinition.Axes.EAST_NORTH);
    }

    /**
     * The whole definition, so that it reaches the files that are written from this one.
     */
    private String untransformable(int method)
    {
        // The transverse Mercator stands in, as its parameters have the plain keys and names
        Conversion standIn = new Conversion(ProjectionMethod.TRANSVERSE_MERCATOR, parameters(ProjectionMethod.TRANSVERSE_MERCATOR));
        CrsDefinition definition = new CrsDefinition(name(), datum(), Optional.of(standIn), linearUnit(), CrsDefinition.Axes.EAST_NORTH);
        return WktWriter.writeUnder(UNTRANSFORMABLE_METHODS.getOrDefault(method, "GeoTIFF method " + method), definition);
    }

    private Conversion conversion()
    {
        if (code(GeoKey.METHOD) == 0 && code(GeoKey.PROJECTION) != 0) {
            return Epsg.conversion(code(GeoKey.PROJECTION));
        }
        ProjectionMethod method = ProjectionMethod.ofGeoTiffCode(code(GeoKey.METHOD))
                .orElseThrow(() -> invalid("GeoTIFF's projection method %s is not supported", code(GeoKey.METHOD)));
        return Conversion.of(method, parameters(method));
    }

    private Map<Parameter, Double> parameters(ProjectionMethod method)
    {
        Map<Parameter, Double> parameters = new HashMap<>();
        for (Parameter parameter : Parameter.values()) {
            // Lengths are in the unit of the coordinates, but angles always in degrees
            double unit = parameter.kind() == Parameter.Kind.LENGTH ? linearUnit() : 1;
            GeoKey.of(method, parameter).stream()
                    .flatMap(key -> number(key).stream())
                    .findFirst()
                    .ifPresent(value -> parameters.put(parameter, value * unit));
        }
        return parameters;
    }

    private Datum datum()
    {
        List<Double> shift = numbers.getOrDefault(GeoKey.TO_WGS84, ImmutableList.of());
        if (code(GeoKey.GEOGRAPHIC_CRS) != 0) {
            Datum standard = Epsg.crs(code(GeoKey.GEOGRAPHIC_CRS)).datum();
            return new Datum(standard.name(), standard.code(), standard.ellipsoid(), standard.primeMeridian(), shift);
        }
        if (code(GeoKey.DATUM) != 0) {
            Datum standard = Epsg.datum(code(GeoKey.DATUM));
            return new Datum(standard.name(), standard.code(), standard.ellipsoid(), primeMeridian().orElse(standard.primeMeridian()), shift);
        }
        return new Datum(citation("Datum"), 0, ellipsoid(), primeMeridian().orElse(0.0), shift);
    }

    private Ellipsoid ellipsoid()
    {
        Optional<Double> semiMajorAxis = number(GeoKey.SEMI_MAJOR_AXIS);
        if (code(GeoKey.ELLIPSOID) != 0) {
            return Epsg.ellipsoid(code(GeoKey.ELLIPSOID));
        }
        if (semiMajorAxis.isEmpty()) {
            return Ellipsoid.WGS84;
        }
        double unit = code(GeoKey.ELLIPSOID_UNIT) == 0 ? 1 : Epsg.unit(code(GeoKey.ELLIPSOID_UNIT));
        return number(GeoKey.INVERSE_FLATTENING)
                .map(inverseFlattening -> new Ellipsoid(citation("Ellipsoid"), semiMajorAxis.get() * unit, inverseFlattening))
                .orElseGet(() -> Ellipsoid.ofAxes(citation("Ellipsoid"), semiMajorAxis.get() * unit, number(GeoKey.SEMI_MINOR_AXIS).orElse(semiMajorAxis.get()) * unit));
    }

    private Optional<Double> primeMeridian()
    {
        if (code(GeoKey.PRIME_MERIDIAN) != 0) {
            return Optional.of(Epsg.primeMeridian(code(GeoKey.PRIME_MERIDIAN)));
        }
        return number(GeoKey.PRIME_MERIDIAN_LONGITUDE).map(longitude -> longitude * angularUnit());
    }

    private double angularUnit()
    {
        return code(GeoKey.ANGULAR_UNIT) != 0 ? Epsg.unit(code(GeoKey.ANGULAR_UNIT)) : number(GeoKey.ANGULAR_UNIT_SIZE).map(Math::toDegrees).orElse(1.0);
    }

    private double linearUnit()
    {
        return code(GeoKey.LINEAR_UNIT) != 0 ? Epsg.unit(code(GeoKey.LINEAR_UNIT)) : number(GeoKey.LINEAR_UNIT_SIZE).orElse(1.0);
    }

    private String name()
    {
        return shorten(texts.getOrDefault(GeoKey.CITATION, texts.getOrDefault(GeoKey.PROJECTED_CITATION, "unknown")));
    }

    /**
     * GDAL keeps the names of a user-defined system as "Datum = name|Ellipsoid = name".
     */
    private String citation(String field)
    {
        return Splitter.on('|').splitToStream(texts.getOrDefault(GeoKey.GEOGRAPHIC_CITATION, ""))
                .filter(part -> part.startsWith(field + " = "))
                .map(part -> shorten(part.substring(field.length() + " = ".length())))
                .findFirst()
                .orElse("unknown");
    }

    private static String shorten(String name)
    {
        return Ascii.truncate(name, MAX_NAME_LENGTH, "...");
    }

    /**
     * 0 where the key is absent or user-defined.
     */
    private int code(int key)
    {
        int code = codes.getOrDefault(key, 0);
        return code == USER_DEFINED ? 0 : code;
    }

    private Optional<Double> number(int key)
    {
        return Optional.ofNullable(numbers.get(key)).map(List::getFirst);
    }
}
