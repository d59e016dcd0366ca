package io.trinoraster.core.crs;

import com.google.common.base.Ascii;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKTReader;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Reads geometries from users' text and bytes.
 */
public final class GeometryFormats
{
    private static final int MAX_QUOTED_LENGTH = 80;
    // Algorithms and writers recurse into collections
    private static final int MAX_DEPTH = 100;
    private static final String TOO_DEEP = "its collections are nested more than " + MAX_DEPTH + " deep";
    private static final Pattern EMPTY_GEOMETRY = Pattern.compile("[^(]*?EMPTY", Pattern.CASE_INSENSITIVE);

    public interface Reader
    {
        Geometry read()
                throws ParseException;
    }

    private GeometryFormats() {}

    public static Geometry fromText(String text)
    {
        Geometry geometry = read("WKT '%s'".formatted(Ascii.truncate(text, MAX_QUOTED_LENGTH, "...")), () -> new WKTReader(FACTORY).read(text));
        // JTS stops at the end of the first geometry
        String rest = text.substring(endOfFirstGeometry(text));
        if (!rest.isBlank()) {
            throw invalid("Invalid WKT: '%s' follows the geometry", Ascii.truncate(rest, MAX_QUOTED_LENGTH, "..."));
        }
        return geometry;
    }

    private static int endOfFirstGeometry(String text)
    {
        Matcher empty = EMPTY_GEOMETRY.matcher(text);
        if (empty.lookingAt()) {
            return empty.end();
        }
        int depth = 0;
        for (int position = 0; position < text.length(); position++) {
            if (text.charAt(position) == '(') {
                depth++;
            }
            else if (text.charAt(position) == ')' && --depth == 0) {
                return position + 1;
            }
        }
        return text.length();
    }

    /**
     * EWKB keeps its SRID.
     */
    public static Geometry fromBinary(byte[] bytes)
    {
        return read("WKB", () -> {
            WkbCounts.check(bytes);
            return new WKBReader(FACTORY).read(bytes);
        });
    }

    /**
     * Turns the ways in which the readers of JTS fail into one error, which {@code what} names.
     */
    public static Geometry read(String what, Reader reader)
    {
        try {
            Geometry geometry = reader.read();
            checkNesting(geometry, 0);
            if (geometry.getSRID() < 0) {
                throw new ParseException("its SRID is negative: " + geometry.getSRID());
            }
            return geometry;
        }
        catch (ParseException | IllegalArgumentException | ClassCastException | IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw invalid("Invalid %s: %s", what, e.getMessage());
        }
        catch (NullPointerException _) {
            // From the JSON text "null"
            throw invalid("Invalid %s: it holds no geometry", what);
        }
        catch (StackOverflowError _) {
            throw invalid("Invalid %s: %s", what, TOO_DEEP);
        }
    }

    private static void checkNesting(Geometry geometry, int depth)
            throws ParseException
    {
        checkDepth(depth);
        for (int index = 0; geometry instanceof GeometryCollection && index < geometry.getNumGeometries(); index++) {
            checkNesting(geometry.getGeometryN(index), depth + 1);
        }
    }

    static void checkDepth(int depth)
            throws ParseException
    {
        if (depth > MAX_DEPTH) {
            throw new ParseException(TOO_DEEP);
        }
    }
}
