package io.trinoraster.core.cubes.cf;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static java.lang.Double.isNaN;

/**
 * What a variable's grid mapping and its own attributes say of its CRS.
 */
record GridMapping(Attributes mapping, Attributes own)
{
    // Of CF, GDAL, GeoZarr, Open Data Cube and Esri
    private static final List<String> DEFINITIONS = ImmutableList.of("crs_wkt", "spatial_ref", "_CRS.wkt", "proj:wkt2", "proj:code", "proj:epsg", "_CRS.url", "epsg_code", "epsg", "crs", "esri_pe_string");
    private static final Pattern DEFINITION = Pattern.compile("(?is)(?:https?://www\\.opengis\\.net/def/crs/EPSG/0/)?((?:EPSG:)?\\d{4,6}|OGC:CRS84|\\w+(?:CS|CRS)\\s*\\[.*)");
    private static final Pattern UNIT = Pattern.compile("(\\d{1,9}(?:\\.\\d{0,9})?)?[ *]?(.*?)s?");

    static GridMapping of(Contents contents, Layout layout)
    {
        Variable variable = layout.variable();
        Optional<String> name = name(variable.attributes().words("grid_mapping"), layout.axes().get(layout.x()));
        Optional<Attributes> mapping = name.flatMap(present -> contents.resolve(variable, present).findFirst())
                // xarray keeps it as a coordinate, and often loses the attribute
                .or(() -> layout.named().stream().filter(named -> named.attributes().has("grid_mapping_name") || named.attributes().has("crs_wkt") || named.attributes().has("spatial_ref")).findFirst())
                .map(Variable::attributes);
        Attributes absent = new Attributes();
        name.ifPresent(present -> absent.put("grid_mapping_name", present + " that the file lacks"));
        return new GridMapping(mapping.orElse(absent), variable.attributes());
    }

    /**
     * The long form, {@code crs: x y wgs84: lat lon}, has a mapping for each set of coordinates.
     */
    private static Optional<String> name(List<String> words, Axis x)
    {
        String xName = x.variable().map(Variable::shortName).orElse(x.dimension().shortName());
        String current = null;
        for (String word : words) {
            if (word.endsWith(":")) {
                current = word.substring(0, word.length() - 1);
            }
            else if (current != null && word.equals(xName)) {
                return Optional.of(current);
            }
        }
        return words.stream().findFirst().map(word -> CharMatcher.is(':').trimTrailingFrom(word));
    }

    boolean isRotated()
    {
        return mapping.keyword("grid_mapping_name").equals(CfProjections.ROTATED_POLE);
    }

    /**
     * Empty if the file states none.
     *
     * @param unitMetres the unit of the axes, in which a false easting and northing are given
     * @param west with east, the first and last x
     */
    Optional<Crs> crs(double unitMetres, double west, double east)
    {
        // Text gives a rotated pole in a form that cannot be transformed
        Optional<Crs> defined = defined().filter(_ -> !isRotated());
        if (defined.filter(CoordinateSystems::canTransform).isPresent() || mapping.text("grid_mapping_name").isEmpty()) {
            return defined;
        }
        return new CfProjections(mapping).crs(unitMetres, west, east)
                .or(() -> defined)
                .or(() -> Optional.of(Placement.nowhere("CF grid mapping " + mapping.keyword("grid_mapping_name"))));
    }

    /**
     * The CRS of true longitudes and latitudes, whatever projection the data once had.
     */
    Crs geographicCrs()
    {
        return defined().filter(crs -> CoordinateSystems.canTransform(crs) && CoordinateSystems.isGeographic(crs)).orElseGet(new CfProjections(mapping)::geographicCrs);
    }

    private Optional<Crs> defined()
    {
        return Stream.of(mapping, own)
                .flatMap(attributes -> DEFINITIONS.stream().flatMap(name -> attributes.text(name).or(() -> attributes.first(name).stream().mapToObj(Attributes::format).findAny()).stream()))
                .map(DEFINITION::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(matcher -> CoordinateSystems.parse(matcher.group(1)));
    }

    /**
     * The grid that an affine transform states, for the rows in their stored order.
     */
    Optional<Grid> transform(int width, int height)
    {
        double[] gdal = mapping.all("GeoTransform");
        if (gdal.length == 6) {
            return Optional.of(new Grid(width, height, gdal[0], gdal[3], gdal[1], gdal[5], gdal[2], gdal[4]));
        }
        double[] terms = own.has("spatial:transform") ? own.all("spatial:transform") : own.all("proj:transform");
        if (terms.length < 6) {
            return Optional.empty();
        }
        double shift = own.keyword("spatial:registration").equals("node") ? 0.5 : 0;
        return Optional.of(new Grid(width, height, terms[2] - shift * (terms[0] + terms[1]), terms[5] - shift * (terms[3] + terms[4]), terms[0], terms[4], terms[1], terms[3]));
    }

    /**
     * A geostationary satellite's scan angles count as lengths: times its height.
     */
    OptionalDouble metresPer(String unit)
    {
        Matcher parts = UNIT.matcher(unit);
        double height = mapping.first("perspective_point_height").orElse(Double.NaN);
        double metres = switch (parts.matches() ? parts.group(2).replace(' ', '_') : "") {
            case "m", "meter", "metre" -> 1;
            case "km", "kilometer", "kilometre" -> 1000;
            case "ft", "foot", "feet", "international_foot" -> 0.3048;
            case "us_survey_foot", "us_survey_feet", "us-ft" -> 1200.0 / 3937;
            case "rad", "radian" -> height;
            case "microrad", "microradian" -> height / 1e6;
            default -> Double.NaN;
        };
        return isNaN(metres) ? OptionalDouble.empty() : OptionalDouble.of(metres * (parts.group(1) == null ? 1 : Double.parseDouble(parts.group(1))));
    }
}
