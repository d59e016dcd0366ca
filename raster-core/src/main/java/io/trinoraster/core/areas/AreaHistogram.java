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

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

/**
 * The square metres that each value has under a zone.
 */
public final class AreaHistogram
{
    private static final int ENTRY_BYTES = 2 * Double.BYTES;

    // A hash table with open addressing, in which an area of 0 marks a free slot
    private double[] values = new double[256];
    private double[] areas = new double[values.length];
    private int size;

    private AreaHistogram() {}

    public static AreaHistogram of(Raster raster, Band band, Zone zone)
    {
        AreaHistogram histogram = new AreaHistogram();
        CoveredPixels.of(zone, PixelAreas.of(raster)).read(ImmutableList.of(band), (batch, areas) -> histogram.addAll(batch[0], areas));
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

    // Classes come in patches, so equal neighbours are added up before their value is looked up
    private void addAll(double[] pixels, double[] pixelAreas)
    {
        double value = NaN;
        double area = 0;
        for (int i = 0; i < pixels.length; i++) {
            if (pixels[i] != value) {
                addIfValid(value, area);
                value = pixels[i];
                area = 0;
            }
            if (pixelAreas[i] > 0) {
                area += pixelAreas[i];
            }
        }
        addIfValid(value, area);
    }

    private void addIfValid(double value, double area)
    {
        // Most values are in their first slot
        int slot = firstSlot(value);
        if (values[slot] == value && areas[slot] > 0) {
            areas[slot] += area;
        }
        else if (area > 0 && !isNaN(value)) {
            // Adding 0 makes one value of both zeros
            add(value + 0.0, area);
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
