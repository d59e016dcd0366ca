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

    // A hash table with open addressing, in which an area of 0 marks a free slot
    private double[] values = new double[256];
    private double[] areas = new double[values.length];
    private int size;

    private AreaHistogram() {}

    public static AreaHistogram of(Raster raster, Band band, Zone zone)
    {
        AreaHistogram histogram = new AreaHistogram();
        CoveredPixels.forEachRow(ImmutableList.of(band), zone, PixelAreas.of(raster), (rows, areas) -> histogram.addRow(rows[0], areas));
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

    private void addRow(double[] row, double[] rowAreas)
    {
        for (int i = 0; i < row.length; i++) {
            // Most pixels find their value in its first slot
            int slot = firstSlot(row[i]);
            if (values[slot] == row[i] && areas[slot] > 0 && rowAreas[i] > 0) {
                areas[slot] += rowAreas[i];
            }
            else if (rowAreas[i] > 0 && !isNaN(row[i])) {
                // Adding 0 makes one value of both zeros
                add(row[i] + 0.0, rowAreas[i]);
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
