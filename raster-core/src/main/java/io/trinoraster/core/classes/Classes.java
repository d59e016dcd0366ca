package io.trinoraster.core.classes;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * Turns values into classes, by breaks or by a table.
 */
public final class Classes
{
    private Classes() {}

    /**
     * How many of the breaks are at or below each value.
     */
    public static Raster bucketize(Raster raster, Band band, double[] breaks)
    {
        for (int index = 0; index < breaks.length; index++) {
            if (isNaN(breaks[index]) || (index > 0 && breaks[index] < breaks[index - 1])) {
                throw invalid("The breaks must be numbers in ascending order, but break %s is %s", index + 1, isNaN(breaks[index]) ? "NULL or NaN" : "below the one before");
            }
        }
        return map(raster, band, smallestType(new double[] {breaks.length}), value -> countUpTo(breaks, value));
    }

    /**
     * Each value that is among the keys becomes the class at the same index. Other values, and those of the class NaN, become invalid.
     */
    public static Raster reclassify(Raster raster, Band band, double[] keys, double[] classes)
    {
        Map<Double, Double> table = new TreeMap<>();
        for (int index = 0; index < keys.length; index++) {
            // The key 0.1 means the float32 nearest to it, and the two zeros are one
            double key = (raster.pixelType() == FLOAT32 && FLOAT32.holds(keys[index]) ? (float) keys[index] : keys[index]) + 0.0;
            if (isNaN(key)) {
                throw invalid("NaN cannot be a key, since invalid pixels stay invalid");
            }
            Double other = table.put(key, classes[index]);
            if (other != null && !other.equals(classes[index])) {
                throw invalid("Two keys with different classes are both %s as %s", key, raster.pixelType().plainName());
            }
        }
        double[] sortedKeys = Doubles.toArray(table.keySet());
        double[] sortedClasses = Doubles.toArray(table.values());
        return map(raster, band, smallestType(classes), value -> {
            int index = countUpTo(sortedKeys, value) - 1;
            return index >= 0 && sortedKeys[index] == value ? sortedClasses[index] : NaN;
        });
    }

    private static int countUpTo(double[] sorted, double value)
    {
        int low = 0;
        for (int length = sorted.length; length > 0; length /= 2) {
            low += sorted[low + length / 2] <= value ? length - length / 2 : 0;
        }
        return low;
    }

    private static PixelType smallestType(double[] values)
    {
        return Arrays.stream(PixelType.values())
                .filter(type -> Arrays.stream(values).allMatch(value -> isNaN(value) || (type == FLOAT32 ? (float) value == value : type.holds(value))))
                .findFirst()
                .orElseThrow();
    }

    private static Raster map(Raster raster, Band band, PixelType type, DoubleUnaryOperator function)
    {
        Grid grid = raster.grid();
        Limits.reserveResult(grid.width(), grid.height(), 1, type);
        Pixels result = Pixels.allocate(type, grid.width(), grid.height());
        PixelType source = raster.pixelType();
        boolean tabulated = source.bytes() <= 2 && source.maximum() - source.minimum() < grid.size();
        int lowest = (int) source.minimum();
        double[] table = tabulated ? IntStream.rangeClosed(lowest, (int) source.maximum()).asDoubleStream().map(function).toArray() : new double[0];
        for (Window piece : Pieces.of(grid.window())) {
            Pixels pixels = band.read(piece);
            double[] values = new double[piece.width()];
            for (int row = 0; row < piece.height(); row++) {
                pixels.readValues(row * values.length, values.length, values, 0);
                for (int i = 0; i < values.length; i++) {
                    if (!isNaN(values[i])) {
                        values[i] = tabulated ? table[(int) values[i] - lowest] : function.applyAsDouble(values[i]);
                    }
                }
                result.writeValues((piece.y() + row) * grid.width() + piece.x(), values.length, values, 0);
            }
        }
        return raster.withBands(type, ImmutableList.of(Band.of(result)));
    }
}
