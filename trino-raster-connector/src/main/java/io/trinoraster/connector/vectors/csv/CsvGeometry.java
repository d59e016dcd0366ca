package io.trinoraster.connector.vectors.csv;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import io.trinoraster.connector.vectors.Shapes;
import io.trinoraster.core.crs.GeometryFormats;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.connector.vectors.Shapes.GEOMETRIES;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.Objects.requireNonNullElse;

/**
 * The columns of a table that hold its geometry: one of WKT or hexadecimal WKB, or two of coordinates.
 */
record CsvGeometry(Form form, int first, int second)
{
    private static final List<String> SHAPE_NAMES = ImmutableList.of("wkt", "geometry", "geom", "thegeom", "wktgeom", "geomwkt", "geometrywkt", "wkbgeometry");
    private static final List<String> LONGITUDE_NAMES = ImmutableList.of("longitude", "lon", "lng", "long", "decimallongitude");
    private static final List<String> LATITUDE_NAMES = ImmutableList.of("latitude", "lat", "decimallatitude");
    private static final List<String> X_NAMES = ImmutableList.of("x", "easting", "pointx", "xcoord");
    private static final List<String> Y_NAMES = ImmutableList.of("y", "northing", "pointy", "ycoord");
    private static final Pattern SRID = Pattern.compile("SRID=(\\d{1,9});", Pattern.CASE_INSENSITIVE);

    enum Form
    {
        SHAPE, LON_LAT, XY
    }

    static Optional<CsvGeometry> find(List<String> header)
    {
        List<String> names = header.stream().map(name -> Ascii.toLowerCase(name).replaceAll("\\([^()]*\\)|[^\\p{L}\\p{N}]", "")).toList();
        return find(names, Form.SHAPE, SHAPE_NAMES, SHAPE_NAMES)
                .or(() -> find(names, Form.LON_LAT, LONGITUDE_NAMES, LATITUDE_NAMES))
                .or(() -> find(names, Form.XY, X_NAMES, Y_NAMES));
    }

    private static Optional<CsvGeometry> find(List<String> names, Form form, List<String> firstNames, List<String> secondNames)
    {
        return indexOfAny(names, firstNames).flatMap(first -> indexOfAny(names, secondNames).map(second -> new CsvGeometry(form, first, second)));
    }

    private static Optional<Integer> indexOfAny(List<String> names, List<String> wanted)
    {
        return wanted.stream().map(names::indexOf).filter(index -> index >= 0).findFirst();
    }

    /**
     * The SRID that extended WKT or WKB states, or 0.
     */
    int srid(List<String> row)
    {
        String text = row.get(first);
        if (form != Form.SHAPE) {
            return 0;
        }
        Matcher srid = SRID.matcher(text);
        if (srid.lookingAt()) {
            return Integer.parseInt(srid.group(1));
        }
        return isBinary(text) ? read(row).getSRID() : 0;
    }

    /**
     * 0 if the row has no such coordinate.
     */
    double x(List<String> row)
    {
        return form == Form.SHAPE ? 0 : requireNonNullElse(Doubles.tryParse(CsvColumn.plain(row.get(first))), 0.0);
    }

    Geometry read(List<String> row)
    {
        String text = row.get(first);
        if (CsvColumn.isMissing(text) && CsvColumn.isMissing(row.get(second))) {
            return null;
        }
        if (form != Form.SHAPE) {
            return GEOMETRIES.createPoint(new Coordinate(coordinate(text), coordinate(row.get(second))));
        }
        if (isBinary(text)) {
            return Shapes.fromBinary(HexFormat.of().parseHex(text));
        }
        Matcher srid = SRID.matcher(text);
        return GeometryFormats.fromText(srid.lookingAt() ? text.substring(srid.end()) : text);
    }

    private static boolean isBinary(String text)
    {
        return text.startsWith("0");
    }

    private double coordinate(String text)
    {
        if (form == Form.XY && CsvColumn.mayGroupThousands(text)) {
            throw invalid("The comma in the coordinate '%s' may mark decimals or thousands. Save numbers with a decimal point and no grouping", text);
        }
        Double value = Doubles.tryParse(CsvColumn.plain(text));
        if (value == null || !CharMatcher.inRange('0', '9').or(CharMatcher.anyOf(".,")).matches(text.charAt(text.length() - 1))) {
            throw invalid("The coordinate '%s' is not a plain number, such as -13.405", Ascii.truncate(text, 40, "..."));
        }
        return value;
    }
}
