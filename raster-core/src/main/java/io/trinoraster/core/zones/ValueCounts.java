package io.trinoraster.core.zones;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.nio.ByteBuffer;
import java.util.Arrays;

import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;

/**
 * How often each value occurs, in an open-addressing table. Its size follows the number of distinct values, not of pixels.
 */
public final class ValueCounts
        implements ValueCounter
{
    private static final int ENTRY_BYTES = 2 * Long.BYTES;
    private static final int FIRST_CAPACITY = 16;
    private static final int OVERHEAD_BYTES = 64;
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;

    // A value's bits and its count, side by side. A count of 0 marks a free slot
    private long[] table = new long[2 * FIRST_CAPACITY];
    private int size;

    public static ValueCounts fromBytes(ByteBuffer bytes)
    {
        ValueCounts counts = new ValueCounts();
        counts.makeRoom(bytes.remaining() / ENTRY_BYTES);
        while (bytes.hasRemaining()) {
            counts.increase(bytes.getLong(), bytes.getLong());
        }
        return counts;
    }

    public byte[] toBytes()
    {
        ByteBuffer bytes = ByteBuffer.allocate(size * ENTRY_BYTES);
        for (int slot = 0; slot < table.length; slot += 2) {
            if (table[slot + 1] != 0) {
                bytes.putLong(table[slot]).putLong(table[slot + 1]);
            }
        }
        return bytes.array();
    }

    @Override
    public void add(double[] values, int length)
    {
        for (int i = 0; i < length; i++) {
            if (!Double.isNaN(values[i])) {
                // Adding zero makes -0.0 the same key as 0.0
                increase(Double.doubleToRawLongBits(values[i] + 0.0), 1);
            }
        }
    }

    public void addAll(ValueCounts other)
    {
        // The other's values come in the order of their hashes, and would pile up in a table smaller than theirs
        makeRoom(other.size);
        for (int slot = 0; slot < other.table.length; slot += 2) {
            if (other.table[slot + 1] != 0) {
                increase(other.table[slot], other.table[slot + 1]);
            }
        }
    }

    public long retainedBytes()
    {
        return OVERHEAD_BYTES + (long) table.length * Long.BYTES;
    }

    @Override
    public Histogram histogram()
    {
        MemoryBudget.reserve((long) size * ENTRY_BYTES);
        double[] values = new double[size];
        int found = 0;
        for (int slot = 0; slot < table.length; slot += 2) {
            if (table[slot + 1] != 0) {
                values[found++] = Double.longBitsToDouble(table[slot]);
            }
        }
        Arrays.sort(values);
        Cancellation.poll();
        long[] counts = new long[size];
        for (int i = 0; i < size; i++) {
            counts[i] = table[slotOf(Double.doubleToRawLongBits(values[i])) + 1];
        }
        return new Histogram(values, counts);
    }

    private void increase(long bits, long count)
    {
        int slot = slotOf(bits);
        if (table[slot + 1] == 0) {
            slot = insert(bits, slot);
        }
        table[slot + 1] += count;
    }

    private int insert(long bits, int freeSlot)
    {
        if (size >= Limits.maxValueBytes() / ENTRY_BYTES) {
            throw new RasterException(TOO_LARGE, ("A median, mode or histogram can count %s distinct values (raster.max-value-size), and these pixels have more. " +
                    "Round them with RS_MapAlgebra, use smaller zones, or ask RS_ZonalStats for another statistic").formatted(size));
        }
        int slot = freeSlot;
        size++;
        if (!fits(size, table.length)) {
            makeRoom(size);
            slot = slotOf(bits);
        }
        table[slot] = bits;
        return slot;
    }

    private int slotOf(long bits)
    {
        int mask = table.length - 2;
        // Whole numbers differ only in their high bits, so fold those down first
        int slot = (int) (((bits ^ (bits >>> 32)) * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask)) & mask;
        while (table[slot + 1] != 0 && table[slot] != bits) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private static boolean fits(int entries, int tableLength)
    {
        return entries <= tableLength / 8 * 3;
    }

    private void makeRoom(int entries)
    {
        int length = table.length;
        while (!fits(entries, length)) {
            length *= 2;
        }
        if (length == table.length) {
            return;
        }
        MemoryBudget.reserve((long) (length - table.length) * Long.BYTES);
        long[] old = table;
        table = new long[length];
        for (int slot = 0; slot < old.length; slot += 2) {
            if (old[slot + 1] != 0) {
                int target = slotOf(old[slot]);
                table[target] = old[slot];
                table[target + 1] = old[slot + 1];
            }
        }
    }
}
