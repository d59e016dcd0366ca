package io.trinoraster.core.model;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.DoubleStream;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.util.stream.Collectors.joining;

/**
 * A georeference as six numbers in the order of a world file: scaleX, skewY, skewX, scaleY, and the origin.
 */
public enum GeoReferenceFormat
{
    /**
     * The origin is the outer corner of the first pixel.
     */
    GDAL(0),
    /**
     * The origin is the centre of the first pixel.
     */
    ESRI(0.5);

    private static final int TERMS = 6;
    private static final int LEAST_DECIMALS = 6;

    private final double originInPixels;

    GeoReferenceFormat(double originInPixels)
    {
        this.originInPixels = originInPixels;
    }

    public static GeoReferenceFormat named(String name)
    {
        for (GeoReferenceFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw invalid("Unknown georeference format '%s'. The formats are GDAL and ESRI", name);
    }

    /**
     * Writes six decimals, and more where a term would otherwise be rounded.
     */
    public String format(Grid grid)
    {
        return DoubleStream.of(grid.scaleX(), grid.skewY(), grid.skewX(), grid.scaleY(), grid.worldX(originInPixels, originInPixels), grid.worldY(originInPixels, originInPixels))
                .mapToObj(term -> BigDecimal.valueOf(term).stripTrailingZeros())
                .map(term -> term.setScale(max(LEAST_DECIMALS, term.scale())).toPlainString())
                .collect(joining(" \n"));
    }

    public Grid parse(String text, int width, int height)
    {
        List<String> words = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(text);
        if (words.size() != TERMS) {
            throw invalid("A georeference has %s numbers, not %s", TERMS, words.size());
        }
        double[] terms = words.stream().mapToDouble(GeoReferenceFormat::parseTerm).toArray();
        Grid given = new Grid(width, height, terms[4], terms[5], terms[0], terms[3], terms[2], terms[1]);
        return new Grid(width, height, given.worldX(-originInPixels, -originInPixels), given.worldY(-originInPixels, -originInPixels), given.scaleX(), given.scaleY(), given.skewX(), given.skewY());
    }

    private static double parseTerm(String word)
    {
        Double term = Doubles.tryParse(word);
        if (term == null) {
            throw invalid("'%s' in the georeference is not a number", word);
        }
        return term;
    }
}
