package io.trinoraster.core.formats.ascii;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Ascii.truncate;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;

/**
 * Reads an Esri ASCII grid. Its type is int32 if all numbers are written as integers that fit, else float32
 * if that keeps every digit that the file has, else float64.
 */
public final class AsciiGridReader
{
    // Half of the last digit, with room for a tie
    private static final double ROUNDING = 0.5001;
    private static final String NO_DATA = "nodata_value";
    private static final Set<String> KEYWORDS = ImmutableSet.of("ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", NO_DATA);

    private final ByteSource source;
    private final Tokens tokens;
    private final Map<String, Double> header = new HashMap<>();
    private boolean fitsInt32 = true;
    private boolean fitsFloat32 = true;

    private AsciiGridReader(ByteSource source)
    {
        this.source = source;
        this.tokens = new Tokens(source);
    }

    /**
     * A value that differs from the header's nodata value only by the rounding of a float is invalid too.
     */
    public static Raster read(ByteSource source)
    {
        Raster raster = readLiterally(source);
        Pixels pixels = raster.band(1).read(raster.grid().window());
        float noData = (float) pixels.noDataSample();
        if (!pixels.type().isInteger() && Float.isFinite(noData)) {
            for (int i = 0; i < pixels.size(); i++) {
                if (Masks.isNear((float) pixels.sample(i), noData) && pixels.isValid(i)) {
                    pixels.invalidate(i, 1);
                }
            }
        }
        return raster;
    }

    static boolean startsWithKeyword(String text)
    {
        return KEYWORDS.contains(toLowerCase(Iterables.getFirst(Splitter.on(CharMatcher.inRange('!', '~').negate()).omitEmptyStrings().split(text), "")));
    }

    static Raster readLiterally(ByteSource source)
    {
        return new AsciiGridReader(source).read();
    }

    private Raster read()
    {
        boolean more = readHeader();
        Grid grid = grid();
        if (grid.size() > source.length() / 2) {
            throw refusal("it is cut short: %s bytes cannot hold %s x %s values", source.length(), grid.width(), grid.height());
        }
        String what = "The %s x %s pixels of %s".formatted(grid.width(), grid.height(), source.name());
        Limits.checkValueSize(what, (double) grid.size() * Integer.BYTES, WayOut.CONVERT_FILE);
        MemoryBudget.reserve(grid.size() * Double.BYTES);

        double[] values = new double[(int) grid.size()];
        for (int i = 0; i < values.length; i++) {
            if (!more) {
                throw refusal("it is cut short: it has %s of its %s x %s values", i, grid.width(), grid.height());
            }
            OptionalDouble value = tokens.number();
            if (value.isEmpty()) {
                throw refusal("'%s' in row %s, column %s is not a number", shortText(), i / grid.width() + 1, i % grid.width() + 1);
            }
            values[i] = noteType(value.getAsDouble());
            more = tokens.advance();
        }
        if (more) {
            throw refusal("it has more than its %s x %s values", grid.width(), grid.height());
        }

        PixelType floatingType = fitsFloat32 ? PixelType.FLOAT32 : PixelType.FLOAT64;
        PixelType type = fitsInt32 ? PixelType.INT32 : floatingType;
        Limits.reserveResult(what, (double) grid.size() * type.bytes(), WayOut.CONVERT_FILE);
        Pixels pixels = Pixels.allocate(type, grid.width(), grid.height(), header.containsKey(NO_DATA) ? OptionalDouble.of(header.get(NO_DATA)) : OptionalDouble.empty());
        pixels.writeValues(0, values.length, values, 0);
        return new Raster(grid, Crs.NONE, type, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
    }

    /**
     * Stops at the first value, and says whether there is one.
     */
    private boolean readHeader()
    {
        while (tokens.advance()) {
            String keyword = toLowerCase(tokens.text()).replace("centre", "center");
            keyword = keyword.equals("nodata") ? NO_DATA : keyword;
            if (!KEYWORDS.contains(keyword)) {
                return true;
            }
            OptionalDouble value = tokens.advance() ? tokens.number() : OptionalDouble.empty();
            if (value.isEmpty() || header.containsKey(keyword)) {
                throw refusal("%s must occur once, with a number", keyword);
            }
            header.put(keyword, keyword.equals(NO_DATA) ? noteType(value.getAsDouble()) : value.getAsDouble());
        }
        return false;
    }

    private double noteType(double value)
    {
        if (!Double.isNaN(value)) {
            fitsInt32 &= tokens.wasWhole() && value == (int) value;
            fitsFloat32 &= value == (float) value || abs(value - (float) value) <= tokens.lastPlace() * ROUNDING;
        }
        return value;
    }

    private Grid grid()
    {
        int width = size("ncols");
        int height = size("nrows");
        double cellWidth = required(header.containsKey("dx") ? "dx" : "cellsize");
        double cellHeight = required(header.containsKey("dy") ? "dy" : "cellsize");
        double left = header.containsKey("xllcenter") ? required("xllcenter") - cellWidth / 2 : required("xllcorner");
        double bottom = header.containsKey("yllcenter") ? required("yllcenter") - cellHeight / 2 : required("yllcorner");
        double top = bottom + height * cellHeight;
        if (!(cellWidth > 0 && cellWidth * cellHeight > 0) || !Double.isFinite(left + top + cellWidth * cellHeight)) {
            throw refusal("its cells must have a positive size and a finite corner, not %s x %s at (%s, %s)", cellWidth, cellHeight, left, bottom);
        }
        return new Grid(width, height, left, top, cellWidth, -cellHeight, 0, 0);
    }

    private int size(String keyword)
    {
        double value = required(keyword);
        if (value < 1 || value != (int) value) {
            throw refusal("%s must be a whole number from 1 to %s, not %s", keyword, Integer.MAX_VALUE, value);
        }
        return (int) value;
    }

    private double required(String keyword)
    {
        if (!header.containsKey(keyword)) {
            throw refusal("it is not an Esri ASCII grid: its header has no %s", keyword);
        }
        return header.get(keyword);
    }

    private String shortText()
    {
        return truncate(tokens.text(), 40, "...");
    }

    private RasterException refusal(String reason, Object... arguments)
    {
        return invalid("Cannot read %s: %s", source.name(), reason.formatted(arguments));
    }
}
