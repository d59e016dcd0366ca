package io.trinoraster.core.formats.raw;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.crs.ProjectionText;
import io.trinoraster.core.crs.definition.NamedSystems;
import io.trinoraster.core.crs.projection.Ellipsoid;
import io.trinoraster.core.crs.projection.Parameter;
import io.trinoraster.core.crs.projection.ProjectionMethod;
import io.trinoraster.core.geolocation.RationalPolynomials;
import io.trinoraster.core.io.NumberText;
import io.trinoraster.core.io.OtherPlacement;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.RasterException;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Ascii.truncate;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.crs.projection.Parameter.CENTRAL_MERIDIAN;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_EASTING;
import static io.trinoraster.core.crs.projection.Parameter.FALSE_NORTHING;
import static io.trinoraster.core.crs.projection.Parameter.LATITUDE_OF_ORIGIN;
import static io.trinoraster.core.crs.projection.Parameter.SCALE_FACTOR;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_1;
import static io.trinoraster.core.crs.projection.Parameter.STANDARD_PARALLEL_2;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.cos;
import static java.lang.Math.min;
import static java.lang.Math.sin;
import static java.lang.Math.toRadians;

/**
 * Where an ENVI header puts its image.
 */
record EnviPlacement(HeaderFields fields)
{
    private static final String MAP_INFO = "map info";
    private static final String PROJECTION_INFO = "projection info";
    private static final int MAP_TERMS = 7;
    // After the kind of projection and the ellipsoid's axes
    private static final int FIRST_PARAMETER = 3;
    private static final List<Parameter> CENTERED = ImmutableList.of(LATITUDE_OF_ORIGIN, CENTRAL_MERIDIAN, FALSE_EASTING, FALSE_NORTHING);
    private static final List<Parameter> TRANSVERSE = ImmutableList.<Parameter>builder().addAll(CENTERED).add(SCALE_FACTOR).build();
    private static final List<Parameter> CONIC = ImmutableList.<Parameter>builder().addAll(CENTERED).add(STANDARD_PARALLEL_1, STANDARD_PARALLEL_2).build();
    private static final Map<String, Double> UNITS = ImmutableMap.of("meters", 1.0, "km", 1000.0, "feet", 0.3048, "degrees", 1.0, "minutes", 1.0 / 60, "seconds", 1.0 / 3600);

    Optional<Grid> grid(int width, int height)
    {
        if (!fields.has(MAP_INFO)) {
            return Optional.empty();
        }
        List<String> terms = terms(MAP_INFO);
        if (terms.size() < MAP_TERMS) {
            throw invalid("its map info has fewer than %s terms", MAP_TERMS);
        }
        double[] numbers = terms.subList(1, MAP_TERMS).stream().mapToDouble(term -> HeaderFields.parse(MAP_INFO, term)).toArray();
        double pixelWidth = numbers[4];
        double pixelHeight = numbers[5];
        // The reference pixel counts from 1, at the corner
        double left = numbers[2] - (numbers[0] - 1) * pixelWidth;
        double top = numbers[3] + (numbers[1] - 1) * pixelHeight;
        double degrees = HeaderFields.parse("rotation", option("rotation").orElse("0"));
        if (degrees == 0 || abs(degrees) == 180) {
            // GDAL writes a south-up grid as a half turn
            return Optional.of(new Grid(width, height, left, top, pixelWidth, degrees == 0 ? -pixelHeight : pixelHeight, 0, 0));
        }
        double angle = toRadians(degrees);
        return Optional.of(new Grid(width, height, left, top, cos(angle) * pixelWidth, -cos(angle) * pixelHeight, sin(angle) * pixelWidth, sin(angle) * pixelHeight));
    }

    Crs crs()
    {
        if (fields.has("coordinate system string")) {
            return ProjectionText.parse(fields.text("coordinate system string", ""));
        }
        List<String> terms = terms(MAP_INFO);
        if (terms.size() < MAP_TERMS || terms.getFirst().equalsIgnoreCase("Arbitrary")) {
            return Crs.NONE;
        }
        try {
            return named(toLowerCase(terms.getFirst()), terms.subList(MAP_TERMS, terms.size()));
        }
        catch (RasterException e) {
            if (e.kind() != RasterException.Kind.INVALID) {
                throw e;
            }
            // The pixels stay usable, and a spatial use fails with this name
            return Crs.ofText("LOCAL_CS[\"%s\"]".formatted(truncate("%s (%s)".formatted(terms.getFirst(), e.getMessage()), 200, "...").replace('"', ' ')));
        }
    }

    private Crs named(String projection, List<String> terms)
    {
        double unit = Optional.ofNullable(UNITS.get(toLowerCase(option("units").orElse("meters")))).orElseThrow(() -> invalid("its unit is not supported"));
        if (projection.equals("utm") && terms.size() > 1) {
            int zone = (int) HeaderFields.parse(MAP_INFO, terms.getFirst());
            return datum(terms.size() > 2 ? terms.get(2) : "NAD27").utm(terms.get(1).equalsIgnoreCase("South") ? -zone : zone, unit);
        }
        if (projection.startsWith("geographic lat")) {
            return datum(terms.isEmpty() ? "WGS84" : terms.getFirst()).geographic(unit);
        }
        if (projection.startsWith("state plane") && !terms.isEmpty()) {
            // The zones are laid out in US survey feet
            return datum(projection.contains("27") ? "NAD27" : "NAD83").statePlane((int) HeaderFields.parse(MAP_INFO, terms.getFirst()), unit == 0.3048 ? 1200.0 / 3937 : unit);
        }
        return byParameters(terms(PROJECTION_INFO), unit);
    }

    private static Crs byParameters(List<String> terms, double unit)
    {
        List<Double> numbers = terms.stream().map(NumberText::parse).takeWhile(OptionalDouble::isPresent).map(OptionalDouble::getAsDouble).toList();
        if (numbers.size() < FIRST_PARAMETER) {
            throw invalid("the header does not define it");
        }
        NamedSystems systems = NamedSystems.onDatum(terms.get(terms.size() - 2)).orElseGet(() -> NamedSystems.onEllipsoid(Ellipsoid.ofAxes("unknown", numbers.get(1), numbers.get(2))));
        List<Double> values = numbers.subList(FIRST_PARAMETER, numbers.size());
        return switch (terms.getFirst()) {
            case "3" -> systems.projected(ProjectionMethod.TRANSVERSE_MERCATOR, TRANSVERSE, values, unit);
            case "4" -> systems.projected(ProjectionMethod.LAMBERT_CONIC_2SP, CONIC, values, unit);
            case "9" -> systems.projected(ProjectionMethod.ALBERS, CONIC, values, unit);
            case "10" -> systems.projected(ProjectionMethod.POLYCONIC, CENTERED, values, unit);
            case "11" -> systems.projected(ProjectionMethod.LAMBERT_AZIMUTHAL, CENTERED, values, unit);
            case "12" -> systems.projected(ProjectionMethod.AZIMUTHAL_EQUIDISTANT, CENTERED, values, unit);
            case "31" -> systems.projected(ProjectionMethod.POLAR_STEREOGRAPHIC, CENTERED, values, unit);
            default -> throw invalid("ENVI's projection %s is not supported", terms.getFirst());
        };
    }

    private static NamedSystems datum(String name)
    {
        return NamedSystems.onDatum(name).orElseThrow(() -> invalid("the datum %s is not known", name));
    }

    Optional<OtherPlacement> otherPlacement()
    {
        if (fields.has("geo points")) {
            // Column and row from 1, latitude, longitude
            double[] given = numbers("geo points").toArray();
            double[] points = IntStream.range(0, given.length / 4 * 4).mapToDouble(i -> i % 4 < 2 ? given[i] - 1 : given[i ^ 1]).toArray();
            return Optional.of(OtherPlacement.controlPoints(points, Crs.WGS84));
        }
        if (fields.has("rpc info")) {
            double[] given = numbers("rpc info").limit(RationalPolynomials.TERMS + 2).toArray();
            double[] terms = Arrays.copyOf(given, min(given.length, RationalPolynomials.TERMS));
            if (given.length == RationalPolynomials.TERMS + 2) {
                // The row and column at which this image was cut from the scene
                terms[0] -= given[RationalPolynomials.TERMS];
                terms[1] -= given[RationalPolynomials.TERMS + 1];
            }
            return Optional.of(OtherPlacement.rationalPolynomials(terms));
        }
        return Optional.empty();
    }

    private DoubleStream numbers(String name)
    {
        return fields.list(name).stream().mapToDouble(term -> NumberText.parse(term).orElse(Double.NaN));
    }

    private List<String> terms(String name)
    {
        return fields.list(name).stream().filter(term -> !term.contains("=")).collect(toImmutableList());
    }

    private Optional<String> option(String name)
    {
        return fields.list(MAP_INFO).stream()
                .map(Splitter.on('=').limit(2).trimResults()::splitToList)
                .filter(parts -> parts.size() == 2 && parts.getFirst().equalsIgnoreCase(name))
                .map(List::getLast)
                .findFirst();
    }
}
