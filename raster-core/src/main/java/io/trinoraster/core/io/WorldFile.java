package io.trinoraster.core.io;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.RasterException;

import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The six numbers that place an image: the steps of a column and a row, and the centre of the first pixel.
 */
public record WorldFile(String name, List<Double> terms)
{
    private static final int TERMS = 6;

    public static WorldFile parse(String name, String text)
    {
        List<Double> terms = Splitter.on(CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'))).omitEmptyStrings().splitToStream(text)
                .limit(TERMS)
                .flatMap(term -> NumberText.parse(term).stream().boxed())
                .collect(toImmutableList());
        if (terms.size() < TERMS) {
            throw invalid("The world file %s does not start with six numbers", name);
        }
        return new WorldFile(name, terms);
    }

    public Grid grid(int width, int height)
    {
        try {
            return centerToCorner(new Grid(width, height, terms.get(4), terms.get(5), terms.get(0), terms.get(3), terms.get(2), terms.get(1)));
        }
        catch (RasterException e) {
            throw invalid("The world file %s is not valid. %s", name, e.getMessage());
        }
    }

    /**
     * Corrects a grid whose origin is the centre of its first pixel.
     */
    public static Grid centerToCorner(Grid grid)
    {
        return new Grid(
                grid.width(),
                grid.height(),
                grid.upperLeftX() - (grid.scaleX() * 0.5 + grid.skewX() * 0.5),
                grid.upperLeftY() - (grid.skewY() * 0.5 + grid.scaleY() * 0.5),
                grid.scaleX(),
                grid.scaleY(),
                grid.skewX(),
                grid.skewY());
    }
}
