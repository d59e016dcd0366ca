package io.trinoraster.core.formats;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.OptionalDouble;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.min;

/**
 * Writes one band as an Esri ASCII grid, from north to south whichever way the raster runs.
 */
public final class AsciiGridWriter
{
    private static final double USUAL_NO_DATA = -9999;

    private AsciiGridWriter() {}

    /**
     * The band counts from 0.
     */
    public static String write(Raster raster, long bandIndex)
    {
        if (bandIndex < 0 || bandIndex >= raster.bands().size()) {
            throw invalid("Source band %s does not exist: it counts from 0, and the raster has bands 0 to %s", bandIndex, raster.bands().size() - 1);
        }
        Grid grid = raster.grid();
        if (grid.isSkewed()) {
            throw invalid("An ASCII grid cannot be rotated or skewed. Use RS_Resample first, or RS_AsGeoTiff");
        }
        TextOutput text = new TextOutput("The ASCII grid", 2.0 * grid.size());
        Band band = raster.band(bandIndex + 1);
        Pixels pixels = Limits.readWhole(raster, band);

        text.append("ncols " + grid.width() + "\nnrows " + grid.height())
                .append("\nxllcorner " + min(grid.upperLeftX(), grid.worldX(grid.width(), 0)))
                .append("\nyllcorner " + min(grid.upperLeftY(), grid.worldY(0, grid.height())))
                .append(abs(grid.scaleX()) == abs(grid.scaleY()) ? "\ncellsize " + abs(grid.scaleX()) : "\ndx " + abs(grid.scaleX()) + "\ndy " + abs(grid.scaleY()));
        OptionalDouble noData = Double.isFinite(pixels.noDataSample()) ? OptionalDouble.of(pixels.noDataSample()) : unusedValue(pixels);
        String blank = format(pixels.type(), noData.orElse(Double.NaN));
        text.append(noData.isPresent() ? "\nNODATA_value " + blank + "\n" : "\n");

        for (int row = 0; row < grid.height(); row++) {
            int y = grid.scaleY() < 0 ? row : grid.height() - 1 - row;
            for (int column = 0; column < grid.width(); column++) {
                double value = pixels.value(y * grid.width() + (grid.scaleX() > 0 ? column : grid.width() - 1 - column));
                text.append(Double.isNaN(value) ? blank : format(pixels.type(), value)).append(column == grid.width() - 1 ? "\n" : " ");
            }
        }
        return text.finish();
    }

    /**
     * The format has no mask, so invalid pixels need a number that no valid one has. Empty if all are valid.
     */
    private static OptionalDouble unusedValue(Pixels pixels)
    {
        boolean anyInvalid = false;
        double lowest = 0;
        for (int i = 0; i < pixels.size(); i++) {
            double value = pixels.value(i);
            anyInvalid |= Double.isNaN(value);
            lowest = value < lowest ? value : lowest;
        }
        if (!anyInvalid) {
            return OptionalDouble.empty();
        }
        double unused = lowest > USUAL_NO_DATA + 1 ? USUAL_NO_DATA : Math.floor(2 * lowest);
        return OptionalDouble.of(pixels.type().isInteger() || (Double.isFinite(unused) && pixels.type().holds(unused)) ? unused : Double.NaN);
    }

    /**
     * The shortest text that reads back as the same sample.
     */
    static String format(PixelType type, double value)
    {
        if (type.isInteger()) {
            return Long.toString((long) value);
        }
        return type == PixelType.FLOAT32 ? Float.toString((float) value) : Double.toString(value);
    }
}
