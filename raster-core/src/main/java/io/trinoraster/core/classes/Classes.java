package io.trinoraster.core.classes;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Doubles;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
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
        return map(raster, band, smallestType(new double[] {breaks.length}), new Breaks(breaks)::countUpTo);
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
        Breaks search = new Breaks(sortedKeys);
        double[] sortedClasses = Doubles.toArray(table.values());
        return map(raster, band, smallestType(classes), value -> {
            int index = search.countUpTo(value) - 1;
            return index >= 0 && sortedKeys[index] == value ? sortedClasses[index] : NaN;
        });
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
        for (Window piece : Pieces.of(grid.window())) {
            Pixels pixels = band.read(piece);
            boolean bytes = pixels.type().bytes() == 1 && type.bytes() == 1;
            result.paste(bytes ? mapBytes(pixels, type, function) : mapValues(pixels, type, function), pixels.window(), piece.x(), piece.y());
        }
        return raster.withBands(type, ImmutableList.of(Band.of(result)));
    }

    private static Pixels mapValues(Pixels pixels, PixelType type, DoubleUnaryOperator function)
    {
        Pixels result = Pixels.allocate(type, pixels.width(), pixels.height());
        double[] values = new double[pixels.width()];
        for (int offset = 0; offset < pixels.size(); offset += values.length) {
            Cancellation.poll();
            pixels.readValues(offset, values.length, values, 0);
            for (int i = 0; i < values.length; i++) {
                if (!isNaN(values[i])) {
                    values[i] = function.applyAsDouble(values[i]);
                }
            }
            result.writeValues(offset, values.length, values, 0);
        }
        return result;
    }

    /**
     * Land cover's usual case, by a table of all 256 samples.
     */
    private static Pixels mapBytes(Pixels pixels, PixelType type, DoubleUnaryOperator function)
    {
        byte[] everySample = Bytes.toArray(IntStream.range(0, 256).boxed().toList());
        Pixels table = mapValues(Pixels.wrap(pixels.type(), everySample.length, 1, everySample, null).withNoData(pixels.noData()), type, function);
        byte[] classes = (byte[]) table.samples();
        boolean[] validClasses = table.writableMask();
        byte[] samples = (byte[]) pixels.samples();
        byte[] mapped = new byte[samples.length];
        boolean[] valid = new boolean[samples.length];
        boolean allValid = true;
        for (int i = 0; i < samples.length; i++) {
            mapped[i] = classes[samples[i] & 0xFF];
            valid[i] = validClasses[samples[i] & 0xFF] && (pixels.mask() == null || pixels.mask()[i]);
            allValid &= valid[i];
        }
        return Pixels.wrap(type, pixels.width(), pixels.height(), mapped, allValid ? null : valid);
    }
}
