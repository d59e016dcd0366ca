package io.trinoraster.core.crs.definition;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.model.Crs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static com.google.common.base.Ascii.toLowerCase;
import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_2;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

/**
 * A {@code .prj} of ArcInfo's keywords, such as {@code Projection UTM} and {@code Zone 13}.
 */
public final class ArcInfoProjection
{
    private static final double US_FOOT = 1200.0 / 3937;
    private static final int BRITISH_GRID = 27700;
    private static final double SOUTHERN_SHIFT = 1e7;
    private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();
    private static final List<Parameter> CONIC = ImmutableList.of(STANDARD_PARALLEL_1, STANDARD_PARALLEL_2, CENTRAL_MERIDIAN, LATITUDE_OF_ORIGIN, FALSE_EASTING, FALSE_NORTHING);
    private static final List<Parameter> CENTERED = ImmutableList.of(CENTRAL_MERIDIAN, LATITUDE_OF_ORIGIN, FALSE_EASTING, FALSE_NORTHING);
    private static final List<Parameter> TRANSVERSE = ImmutableList.of(SCALE_FACTOR, CENTRAL_MERIDIAN, LATITUDE_OF_ORIGIN, FALSE_EASTING, FALSE_NORTHING);
    private static final List<Parameter> MERCATOR = ImmutableList.of(CENTRAL_MERIDIAN, STANDARD_PARALLEL_1, FALSE_EASTING, FALSE_NORTHING);

    private final Map<String, String> keywords = new HashMap<>();
    private final List<Double> parameters = new ArrayList<>();

    private ArcInfoProjection(String text)
    {
        for (String line : text.lines().toList()) {
            List<String> words = WORDS.splitToList(toLowerCase(line).replaceFirst("/\\*.*", ""));
            if (words.isEmpty()) {
                continue;
            }
            if (keywords.containsKey("parameters")) {
                parameters.add(parameter(words));
            }
            else {
                keywords.put(words.getFirst(), words.getLast());
            }
        }
    }

    public static boolean recognizes(String text)
    {
        return text.matches("(?is)projection\\s.*");
    }

    public static Crs parse(String text)
    {
        return new ArcInfoProjection(text).crs();
    }

    // One number, or degrees, minutes and seconds
    private static double parameter(List<String> words)
    {
        double value = 0;
        for (String word : words.reversed()) {
            value = value / 60 + abs(number(word));
        }
        return words.getFirst().startsWith("-") ? -value : value;
    }

    private static double number(String word)
    {
        Double value = Doubles.tryParse(word);
        if (value == null) {
            throw invalid("'%s' is not a number", word);
        }
        return value;
    }

    private Crs crs()
    {
        String projection = keywords.get("projection");
        double yShift = number(keywords.getOrDefault("yshift", "0"));
        boolean south = projection.equals("utm") && yShift == SOUTHERN_SHIFT;
        if (number(keywords.getOrDefault("xshift", "0")) != 0 || (yShift != 0 && !south)) {
            throw invalid("Xshift and Yshift are not supported");
        }
        NamedSystems systems = systems();
        return switch (projection) {
            case "geographic" -> systems.geographic(angularUnit());
            case "utm" -> systems.utm(south ? -abs(zone("zone")) : zone("zone"), unit());
            case "stateplane" -> systems.statePlane(zone("fipszone"), unit());
            case "greatbritain_grid", "greatbritian_grid" -> Crs.ofSrid(BRITISH_GRID);
            case "albers" -> systems.projected(ProjectionMethod.ALBERS, CONIC, parameters, unit());
            case "lambert" -> systems.projected(ProjectionMethod.LAMBERT_CONIC_2SP, CONIC, parameters, unit());
            case "lambert_azimuthal" -> azimuthal(systems);
            case "transverse" -> systems.projected(ProjectionMethod.TRANSVERSE_MERCATOR, TRANSVERSE, parameters, unit());
            case "mercator" -> systems.projected(ProjectionMethod.MERCATOR_2SP, MERCATOR, parameters, unit());
            case "polar" -> systems.projected(ProjectionMethod.POLAR_STEREOGRAPHIC, CENTERED, parameters, unit());
            case "polyconic" -> systems.projected(ProjectionMethod.POLYCONIC, CENTERED, parameters, unit());
            default -> throw invalid("the projection %s is not supported", projection);
        };
    }

    // The radius of a sphere may come first
    private Crs azimuthal(NamedSystems systems)
    {
        if (parameters.size() <= CENTERED.size()) {
            return systems.projected(ProjectionMethod.LAMBERT_AZIMUTHAL, CENTERED, parameters, unit());
        }
        return NamedSystems.onEllipsoid(new Ellipsoid("sphere", parameters.getFirst(), 0))
                .projected(ProjectionMethod.LAMBERT_AZIMUTHAL, CENTERED, parameters.subList(1, parameters.size()), unit());
    }

    private NamedSystems systems()
    {
        return NamedSystems.onDatum(keywords.getOrDefault("datum", keywords.containsKey("spheroid") ? "" : "wgs84"))
                .or(() -> NamedSystems.onEllipsoid(keywords.getOrDefault("spheroid", "")))
                .orElseThrow(() -> invalid("its datum and spheroid are not known"));
    }

    private int zone(String keyword)
    {
        return (int) number(keywords.getOrDefault(keyword, "no " + keyword));
    }

    private double angularUnit()
    {
        return switch (keywords.getOrDefault("units", "dd")) {
            case "dd", "degrees" -> 1;
            case "ds" -> 1.0 / 3600;
            default -> throw invalid("its unit is not supported");
        };
    }

    private double unit()
    {
        String unit = keywords.getOrDefault("units", "meters");
        return switch (unit) {
            case "meters" -> 1;
            case "feet" -> US_FOOT;
            default -> 1 / number(unit);
        };
    }
}
