package io.trinoraster.core.areas;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.zones.CoveredPixels;
import io.trinoraster.core.zones.Zone;

import java.util.stream.IntStream;

import static java.lang.Double.isNaN;

/**
 * The square metres that each value has under a zone.
 */
public final class AreaHistogram
{
    private static final int ENTRY_BYTES = 2 * Double.BYTES;
    // Whole numbers from 0 to below this, as most classes are, need no hashing
    private static final int CLASSES = 256;
    // Neighbours take turns, so that in a patch no addition waits for the last
    private static final int SUMS_PER_CLASS = 4;

    private final double[] classSums = new double[CLASSES * SUMS_PER_CLASS];
    // A hash table with open addressing, in which an area of 0 marks a free slot
    private double[] values = new double[256];
    private double[] areas = new double[values.length];
    private int size;

    private AreaHistogram() {}

    public static AreaHistogram of(Raster raster, Band band, Zone zone)
    {
        AreaHistogram histogram = new AreaHistogram();
        CoveredPixels.of(zone, PixelAreas.of(raster)).read(ImmutableList.of(band), (batch, areas) -> histogram.addAll(batch[0], areas));
        histogram.addClasses();
        return histogram;
    }

    /**
     * In ascending order.
     */
    public double[] values()
    {
        return IntStream.range(0, values.length).filter(slot -> areas[slot] > 0).mapToDouble(slot -> values[slot]).sorted().toArray();
    }

    public double area(double value)
    {
        return areas[slot(value)];
    }

    private void addAll(double[] pixels, double[] pixelAreas)
    {
        double[] sums = classSums;
        for (int i = 0; i < pixels.length; i++) {
            double value = pixels[i];
            double area = pixelAreas[i];
            int number = (int) value & (CLASSES - 1);
            if (number == value && area > 0) {
                sums[number * SUMS_PER_CLASS + (i & (SUMS_PER_CLASS - 1))] += area;
            }
            else if (area > 0 && !isNaN(value)) {
                add(value, area);
            }
        }
    }

    private void addClasses()
    {
        for (int i = 0; i < classSums.length; i++) {
            if (classSums[i] > 0) {
                int number = i / SUMS_PER_CLASS;
                add(number, classSums[i]);
            }
        }
    }

    private void add(double value, double area)
    {
        int slot = slot(value);
        boolean known = areas[slot] > 0;
        areas[slot] += area;
        if (!known) {
            values[slot] = value;
            size++;
            if (size > values.length / 2) {
                grow();
            }
        }
    }

    private int slot(double value)
    {
        int mask = values.length - 1;
        int slot = firstSlot(value);
        while (values[slot] != value && areas[slot] > 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int firstSlot(double value)
    {
        return (int) (Double.doubleToRawLongBits(value) * 0x9E37_79B9_7F4A_7C15L >>> Long.numberOfLeadingZeros(values.length - 1));
    }

    private void grow()
    {
        Limits.checkValueSize("A histogram of over %s distinct values".formatted(size - 1), (double) size * ENTRY_BYTES, WayOut.FEWER_VALUES);
        MemoryBudget.reserve((long) values.length * ENTRY_BYTES);
        double[] oldValues = values;
        double[] oldAreas = areas;
        values = new double[2 * oldValues.length];
        areas = new double[values.length];
        for (int old = 0; old < oldValues.length; old++) {
            if (oldAreas[old] > 0) {
                int slot = slot(oldValues[old]);
                values[slot] = oldValues[old];
                areas[slot] = oldAreas[old];
            }
        }
    }
}
