package io.trinoraster.core.mosaic;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.rint;
import static java.util.Comparator.comparing;

/**
 * The grid that spans a mosaic's inputs, a type that holds them, and the descriptions that they all share.
 */
record Layout(Grid grid, Crs crs, PixelType type, List<BandInfo> bands, Map<String, String> tags)
{
    static Layout of(Raster raster)
    {
        return new Layout(raster.grid(), raster.crs(), raster.pixelType(), raster.bands().stream().map(Band::info).collect(toImmutableList()), raster.tags());
    }

    Layout including(Raster raster, MosaicMethod method)
    {
        if (!CoordinateSystems.same(crs, raster.crs())) {
            throw invalid("A mosaic needs one CRS, not %s and %s. Read the files with grid => RS_Grid(...) and group by x and y, or bring stored rasters onto one grid with RS_Cells and RS_Warp_Aggr, or RS_ReprojectMatch", crs, raster.crs());
        }
        if (raster.bands().size() != bands.size()) {
            throw invalid("A mosaic needs rasters with the same number of bands, not %s and %s. Pick them with RS_Band", bands.size(), raster.bands().size());
        }
        PixelType widened = type.widen(raster.pixelType());
        return new Layout(
                span(raster.grid(), method.resultType(widened)),
                preferred(crs, raster.crs()),
                widened,
                Streams.zip(bands.stream(), raster.bands().stream().map(Band::info), BandInfo::sharedWith).collect(toImmutableList()),
                ImmutableMap.copyOf(Maps.filterEntries(tags, tag -> tag.getValue().equals(raster.tags().get(tag.getKey())))));
    }

    /**
     * Where one of the inputs lies.
     */
    Window place(Grid input)
    {
        return new Window((int) column(input), (int) row(input), input.width(), input.height());
    }

    private double column(Grid input)
    {
        return rint(grid.column(input.upperLeftX(), input.upperLeftY()));
    }

    private double row(Grid input)
    {
        return rint(grid.row(input.upperLeftX(), input.upperLeftY()));
    }

    private Grid span(Grid input, PixelType resultType)
    {
        double column = column(input);
        double row = row(input);
        if (!moved(column, row, input.width(), input.height()).matches(input)) {
            throw invalid("A mosaic needs rasters whose pixels line up, not %s and %s. Read the files with grid => RS_Grid(...) and group by x and y, or bring stored rasters onto one grid with RS_Cells and RS_Warp_Aggr, or RS_ReprojectMatch", describe(grid), describe(input));
        }
        double width = max(grid.width(), column + input.width()) - min(0, column);
        double height = max(grid.height(), row + input.height()) - min(0, row);
        double bytes = width * height * bands.size() * resultType.bytes();
        if (bytes > Limits.maxValueBytes()) {
            Limits.checkValueSize("A mosaic of %.0f x %.0f pixels".formatted(width, height), bytes, WayOut.MOSAIC_BY_TILE);
        }
        Grid spanning = moved(min(0, column), min(0, row), (int) width, (int) height);
        if (grid.isSkewed()) {
            return spanning;
        }
        // The outermost input's own terms, so that tiles give back their scene's origin to the last digit in any order
        double left = column < 0 ? input.upperLeftX() : grid.upperLeftX();
        double top = row < 0 ? input.upperLeftY() : grid.upperLeftY();
        return new Grid(spanning.width(), spanning.height(), left, top, grid.scaleX(), grid.scaleY(), 0, 0);
    }

    private Grid moved(double column, double row, int width, int height)
    {
        return new Grid(width, height, grid.worldX(column, row), grid.worldY(column, row), grid.scaleX(), grid.scaleY(), grid.skewX(), grid.skewY());
    }

    /**
     * Of two names for one CRS, a code before a text, and the same one in any order of the inputs.
     */
    private static Crs preferred(Crs first, Crs second)
    {
        return first.equals(second) ? first : Comparators.min(first, second, comparing((Crs name) -> name.srid() == 0).thenComparing(Crs::toString));
    }

    private static String describe(Grid grid)
    {
        return "origin (%s, %s), scale (%s, %s), skew (%s, %s)".formatted(grid.upperLeftX(), grid.upperLeftY(), grid.scaleX(), grid.scaleY(), grid.skewX(), grid.skewY());
    }
}
