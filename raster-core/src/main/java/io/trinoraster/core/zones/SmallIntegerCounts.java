package io.trinoraster.core.zones;

import io.trinoraster.core.MemoryBudget;

import static java.lang.Math.max;

/**
 * Counts integers of up to 16 bits in an array over the range seen so far, which needs neither hashing nor sorting.
 */
final class SmallIntegerCounts
        implements ValueCounter
{
    private static final int FIRST_RANGE = 512;

    private long[] counts = new long[0];
    private int lowest;

    @Override
    public void add(double[] values, int length)
    {
        for (int i = 0; i < length; i++) {
            if (!Double.isNaN(values[i])) {
                int value = (int) values[i];
                if (value < lowest || value - lowest >= counts.length) {
                    reach(value);
                }
                counts[value - lowest]++;
            }
        }
    }

    @Override
    public Histogram histogram()
    {
        int size = 0;
        for (long count : counts) {
            size += Long.signum(count);
        }
        double[] values = new double[size];
        long[] found = new long[size];
        // Every slot is written and only a used one is kept, since a branch here cannot be predicted
        for (int slot = 0, next = 0; next < size; slot++) {
            values[next] = lowest + slot;
            found[next] = counts[slot];
            next += Long.signum(counts[slot]);
        }
        return new Histogram(values, found);
    }

    private void reach(int value)
    {
        if (counts.length == 0) {
            counts = new long[FIRST_RANGE];
            lowest = value - FIRST_RANGE / 2;
            return;
        }
        int missing = value < lowest ? lowest - value : value - lowest - counts.length + 1;
        int added = max(missing + FIRST_RANGE, counts.length / 2);
        MemoryBudget.reserve((long) added * Long.BYTES);
        int below = value < lowest ? added : 0;
        long[] wider = new long[counts.length + added];
        System.arraycopy(counts, 0, wider, below, counts.length);
        counts = wider;
        lowest -= below;
    }
}
