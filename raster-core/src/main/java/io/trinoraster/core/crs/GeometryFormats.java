package io.trinoraster.core.crs;

import com.google.common.base.Ascii;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.jts.io.WKTReader;

import static io.trinoraster.core.RasterException.invalid;
import static io.trinoraster.core.crs.Geometries.FACTORY;

/**
 * Reads geometries from users' text and bytes.
 */
public final class GeometryFormats
{
    private static final int MAX_QUOTED_LENGTH = 80;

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
        return read("WKB", () -> new WKBReader(FACTORY).read(bytes));
    }

    /**
     * Turns the ways in which the readers of JTS fail into one error, which {@code what} names.
     */
    public static Geometry read(String what, Reader reader)
    {
        try {
            return reader.read();
        }
        catch (ParseException | IllegalArgumentException | ClassCastException | IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw invalid("Invalid %s: %s", what, e.getMessage());
        }
        catch (StackOverflowError _) {
            throw invalid("Invalid %s: its collections are nested too deeply", what);
        }
    }
}
