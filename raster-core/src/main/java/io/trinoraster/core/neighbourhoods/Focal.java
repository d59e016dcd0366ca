package io.trinoraster.core.neighbourhoods;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.warp.Margins;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.util.Locale.ENGLISH;

/**
 * A statistic of the valid pixels in the square around each valid pixel.
 */
public final class Focal
{
    private static final int MAX_RANKED_RADIUS = 100;
    private static final int MAX_RADIUS = 1_000_000;
    // Small enough for the processor's cache
    private static final int PIECE_SIDE = 128;
    // Pieces grow with the radius, so that their margins stay a fixed share of the work
    private static final int RADII_PER_PIECE = 12;
    private static final int RANKED_BYTES_PER_PIXEL = 32;

    private Focal() {}

    public static Raster compute(Raster raster, Band band, FocalStatistic statistic, long radius)
    {
        int limit = statistic.needsRanks() ? MAX_RANKED_RADIUS : MAX_RADIUS;
        if (radius < 0 || radius > limit) {
            throw invalid("The radius of a focal %s must be 0 to %s pixels, not %s", statistic.name().toLowerCase(ENGLISH), limit, radius);
        }
        Grid grid = raster.grid();
        PixelType type = statistic.resultType(raster.pixelType());
        BandInfo info = statistic.resultInfo(band.info());
        Limits.reserveResult(grid.width(), grid.height(), 1, type);
        Pixels result = Pixels.allocate(type, grid.width(), grid.height(), info.noData());
        fill(result, band, raster.pixelType(), statistic, (int) radius);
        return raster.withBands(type, ImmutableList.of(new Band(info, result)));
    }

    private static void fill(Pixels result, Band band, PixelType sourceType, FocalStatistic statistic, int radius)
    {
        Window extent = band.source().surroundings().orElse(result.window());
        int side = max(PIECE_SIDE, RADII_PER_PIECE * radius);
        double paddedPixels = (double) min(min(side, result.width()) + 2 * radius, extent.width()) * min(min(side, result.height()) + 2 * radius, extent.height());
        int workBytes = statistic.needsRanks() ? RANKED_BYTES_PER_PIXEL : SlidingTotals.bytesPerPixel(statistic);
        Limits.checkValueSize("The neighbourhood of radius " + radius, paddedPixels * sourceType.bytes());
        MemoryBudget.reserve((long) (paddedPixels * (workBytes + sourceType.bytes())));
        for (int y = 0; y < result.height(); y += side) {
            for (int x = 0; x < result.width(); x += side) {
                Window piece = new Window(x, y, min(side, result.width() - x), min(side, result.height() - y));
                Window padded = Margins.around(piece, radius).intersect(extent).orElseThrow();
                Window inner = piece.shift(-padded.x(), -padded.y());
                Pixels source = band.read(padded);
                double[][] rows = computeRows(source, inner, statistic, radius);
                double[] centres = new double[piece.width()];
                for (int row = 0; row < piece.height(); row++) {
                    source.readValues((inner.y() + row) * source.width() + inner.x(), centres.length, centres, 0);
                    for (int column = 0; column < centres.length; column++) {
                        centres[column] = isNaN(centres[column]) ? NaN : rows[row][column];
                    }
                    result.writeValues((y + row) * result.width() + x, centres.length, centres, 0);
                }
            }
        }
    }

    private static double[][] computeRows(Pixels source, Window inner, FocalStatistic statistic, int radius)
    {
        if (statistic == FocalStatistic.MEDIAN && radius <= SmallMedians.MAX_RADIUS) {
            return SmallMedians.compute(source, inner, radius);
        }
        if (statistic.needsRanks()) {
            return SlidingRanks.compute(source, inner, statistic, radius);
        }
        return SlidingTotals.compute(source, inner, statistic, radius);
    }
}
