package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.function.Predicate;

/**
 * The full image of a written file, or one of its overviews.
 *
 * @param bands whose reads have their nodata value
 * @param hasData false for a block that the file leaves out, which readers take as invalid
 */
record Resolution(PixelType type, int width, int height, List<? extends PixelSource> bands, Predicate<Window> hasData)
{
    static Resolution of(List<Pixels> bands)
    {
        Pixels first = bands.getFirst();
        return new Resolution(first.type(), first.width(), first.height(), bands, _ -> true);
    }
}
