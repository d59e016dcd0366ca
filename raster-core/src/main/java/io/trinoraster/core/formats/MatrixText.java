package io.trinoraster.core.formats;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.math.BigDecimal;
import java.util.OptionalDouble;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.math.RoundingMode.HALF_UP;

/**
 * A band as rows of right-aligned numbers between bars. Nodata shows as its number, and a masked pixel as NaN.
 */
public final class MatrixText
{
    private static final int MAX_DECIMALS = 30;
    private static final String GAP = "  ";

    private MatrixText() {}

    public static String write(Raster raster, long band, long maxDecimals)
    {
        if (maxDecimals < 0 || maxDecimals > MAX_DECIMALS) {
            throw invalid("The decimals must be between 0 and %s, not %s", MAX_DECIMALS, maxDecimals);
        }
        TextOutput text = new TextOutput("The matrix", (double) raster.grid().size() * (GAP.length() + 1));
        Pixels pixels = Limits.readWhole(raster, raster.band(band)).withNoData(OptionalDouble.empty());
        int decimals = 0;
        for (int i = 0; i < pixels.size() && decimals < maxDecimals && !pixels.type().isInteger(); i++) {
            Cancellation.poll();
            if (Double.isFinite(pixels.value(i))) {
                decimals = (int) min(maxDecimals, max(decimals, shortest(pixels, i).stripTrailingZeros().scale()));
            }
        }
        int cellWidth = 0;
        for (int i = 0; i < pixels.size(); i++) {
            Cancellation.poll();
            cellWidth = max(cellWidth, cell(pixels, i, decimals).length());
        }
        for (int i = 0; i < pixels.size(); i++) {
            String cell = cell(pixels, i, decimals);
            text.append(i % pixels.width() == 0 ? "|" : GAP).append(" ".repeat(cellWidth - cell.length())).append(cell);
            if ((i + 1) % pixels.width() == 0) {
                text.append("|\n");
            }
        }
        return text.finish();
    }

    private static String cell(Pixels pixels, int index, int decimals)
    {
        double value = pixels.value(index);
        return Double.isFinite(value) ? shortest(pixels, index).setScale(decimals, HALF_UP).toPlainString() : Double.toString(value);
    }

    private static BigDecimal shortest(Pixels pixels, int index)
    {
        return new BigDecimal(AsciiGridWriter.format(pixels.type(), pixels.sample(index)));
    }
}
