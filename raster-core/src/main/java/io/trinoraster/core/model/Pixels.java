package io.trinoraster.core.model;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.OptionalDouble;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Double.NaN;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;

/**
 * A rectangle of one band's samples, row-major in a primitive array, with what makes a sample invalid:
 * it equals the nodata value, is NaN, or is false in the mask. As a <em>value</em>, an invalid sample is NaN.
 * Its maker fills it; once handed on it does not change. Unsigned samples lie in the signed array of their width.
 */
public final class Pixels
        implements PixelSource
{
    private static final int CONVERSION_RUN = 1024;

    private final PixelType type;
    private final int width;
    private final int height;
    private final Object samples;
    private final OptionalDouble noData;
    private final double noDataSample;
    private boolean[] mask;

    private Pixels(PixelType type, int width, int height, Object samples, boolean[] mask, OptionalDouble noData)
    {
        this.type = type;
        this.width = width;
        this.height = height;
        this.samples = samples;
        this.mask = mask;
        this.noData = noData;
        this.noDataSample = toSample(type, noData.orElse(NaN));
    }

    /**
     * Zeros, all valid. Reserve anything that can be large with {@code Limits.reserveResult} first.
     */
    public static Pixels allocate(PixelType type, int width, int height)
    {
        return allocate(type, width, height, OptionalDouble.empty());
    }

    /**
     * Zeros, with the nodata value that {@link #invalidate} and the writers use in place of a mask.
     */
    public static Pixels allocate(PixelType type, int width, int height, OptionalDouble noData)
    {
        return new Pixels(type, width, height, Samples.allocate(type, multiplyExact(width, height)), null, noData);
    }

    /**
     * Takes over an array of samples and a mask, which is null when nothing is masked.
     */
    public static Pixels wrap(PixelType type, int width, int height, Object samples, boolean[] mask)
    {
        checkArgument(Array.getLength(samples) == (long) width * height, "samples do not match the size");
        checkArgument(mask == null || mask.length == width * height, "mask does not match the size");
        return new Pixels(type, width, height, samples, mask, OptionalDouble.empty());
    }

    private static double toSample(PixelType type, double value)
    {
        if (!type.holds(value)) {
            return NaN;
        }
        return type == PixelType.FLOAT32 ? (float) value : value;
    }

    public PixelType type()
    {
        return type;
    }

    public int width()
    {
        return width;
    }

    public int height()
    {
        return height;
    }

    public int size()
    {
        return width * height;
    }

    public Window window()
    {
        return new Window(0, 0, width, height);
    }

    public long sizeInBytes()
    {
        return (long) size() * (type.bytes() + (mask == null ? 0 : 1));
    }

    /**
     * The byte, short, int, float or double array itself.
     */
    public Object samples()
    {
        return samples;
    }

    /**
     * The mask itself, true where a sample is not masked, or null.
     */
    public boolean[] mask()
    {
        return mask;
    }

    public OptionalDouble noData()
    {
        return noData;
    }

    /**
     * The nodata value as a sample of this type has it, or NaN if no sample can equal it.
     */
    public double noDataSample()
    {
        return noDataSample;
    }

    /**
     * A view of the same samples and mask under another nodata value.
     */
    public Pixels withNoData(OptionalDouble newNoData)
    {
        if (noData.equals(newNoData)) {
            return this;
        }
        return new Pixels(type, width, height, samples, mask, newNoData);
    }

    /**
     * The stored number, valid or not.
     */
    public double sample(int index)
    {
        return Samples.get(type, samples, index);
    }

    /**
     * The number, or NaN where it is invalid.
     */
    public double value(int index)
    {
        double sample = sample(index);
        if (sample == noDataSample || (mask != null && !mask[index])) {
            return NaN;
        }
        return sample;
    }

    public boolean isValid(int index)
    {
        return !Double.isNaN(value(index));
    }

    public void readSamples(int offset, int length, double[] target, int targetOffset)
    {
        Samples.toDoubles(type, samples, offset, length, target, targetOffset);
    }

    /**
     * Reads a run, with NaN for invalid samples.
     */
    public void readValues(int offset, int length, double[] target, int targetOffset)
    {
        readSamples(offset, length, target, targetOffset);
        if (!Double.isNaN(noDataSample)) {
            for (int i = targetOffset; i < targetOffset + length; i++) {
                if (target[i] == noDataSample) {
                    target[i] = NaN;
                }
            }
        }
        if (mask != null) {
            for (int i = 0; i < length; i++) {
                if (!mask[offset + i]) {
                    target[targetOffset + i] = NaN;
                }
            }
        }
    }

    /**
     * Writes a run. An integer type truncates toward zero and then clamps, so round first where that is wanted.
     * NaN makes a pixel invalid, as {@link #invalidate} does; any other value unmasks it.
     */
    public void writeValues(int offset, int length, double[] source, int sourceOffset)
    {
        Samples.fromDoubles(type, samples, offset, length, source, sourceOffset);
        if (mask != null) {
            Arrays.fill(mask, offset, offset + length, true);
        }
        if (!type.isInteger() && Double.isNaN(noDataSample)) {
            return;
        }
        int end = sourceOffset + length;
        for (int position = Samples.indexOfNaN(source, sourceOffset, end); position < end; position = Samples.indexOfNaN(source, position, end)) {
            int start = position;
            while (position < end && Double.isNaN(source[position])) {
                position++;
            }
            invalidate(offset + start - sourceOffset, position - start);
        }
    }

    /**
     * Writes one value over a run, by the rules of {@link #writeValues}.
     */
    public void fill(int offset, int length, double value)
    {
        if (Double.isNaN(value)) {
            invalidate(offset, length);
            return;
        }
        Samples.fill(type, samples, offset, length, value);
        if (mask != null) {
            Arrays.fill(mask, offset, offset + length, true);
        }
    }

    /**
     * Blanks a run: with the nodata value if there is one, else with NaN if the type has it, else with the mask.
     */
    public void invalidate(int offset, int length)
    {
        Samples.fill(type, samples, offset, length, noDataSample);
        if (type.isInteger() && Double.isNaN(noDataSample)) {
            Arrays.fill(writableMask(), offset, offset + length, false);
        }
    }

    /**
     * The mask, made all true first if there is none.
     */
    public boolean[] writableMask()
    {
        if (mask == null) {
            mask = new boolean[size()];
            Arrays.fill(mask, true);
        }
        return mask;
    }

    /**
     * Copies the samples and mask of a window of pixels of the same type, with its corner at the given column and row.
     */
    public void paste(Pixels source, Window window, int column, int row)
    {
        checkArgument(source.type == type, "types differ");
        checkArgument(source.window().contains(window) && window().contains(new Window(column, row, window.width(), window.height())), "window is outside");
        for (int y = 0; y < window.height(); y++) {
            int from = (window.y() + y) * source.width + window.x();
            int to = (row + y) * width + column;
            System.arraycopy(source.samples, from, samples, to, window.width());
            if (source.mask != null) {
                System.arraycopy(source.mask, from, writableMask(), to, window.width());
            }
            else if (mask != null) {
                Arrays.fill(mask, to, to + window.width(), true);
            }
        }
    }

    /**
     * A copy of a window that the caller may change.
     */
    public Pixels copy(Window window)
    {
        Pixels copy = allocate(type, window.width(), window.height(), noData);
        copy.paste(this, window, 0, 0);
        return copy;
    }

    /**
     * The same samples, mask and nodata value in a type that holds them all.
     */
    public Pixels widen(PixelType wider)
    {
        if (wider == type) {
            return this;
        }
        checkArgument(type.widen(wider) == wider, "type is narrower");
        Object widened = Samples.allocate(wider, size());
        double[] run = new double[min(size(), CONVERSION_RUN)];
        for (int offset = 0; offset < size(); offset += run.length) {
            int length = min(run.length, size() - offset);
            readSamples(offset, length, run, 0);
            Samples.fromDoubles(wider, widened, offset, length, run, 0);
        }
        return new Pixels(wider, width, height, widened, mask, Double.isNaN(noDataSample) ? OptionalDouble.empty() : OptionalDouble.of(noDataSample));
    }

    @Override
    public Pixels read(Window window)
    {
        if (window.equals(window())) {
            return this;
        }
        return copy(window);
    }
}
