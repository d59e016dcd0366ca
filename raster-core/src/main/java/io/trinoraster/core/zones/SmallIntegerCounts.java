package io.trinoraster.core.zones;

import io.trinoraster.core.memory.MemoryBudget;

import static java.lang.Integer.divideUnsigned;
import static java.lang.Long.bitCount;
import static java.lang.Long.numberOfTrailingZeros;

/**
 * Counts integers of up to 16 bits in a table with a slot for each, which needs neither hashing nor sorting.
 */
final class SmallIntegerCounts
        implements ValueCounter
{
    private static final int LOWEST = Short.MIN_VALUE;
    private static final int SLOTS = Character.MAX_VALUE + 1 - LOWEST;
    private static final int PAGE_SLOTS = 256;

    // Made as values reach them, since a zone's values lie in a small part of the range
    private final Page[] pages = new Page[SLOTS / PAGE_SLOTS];

    @Override
    public void add(double[] values, int length)
    {
        for (int i = 0; i < length; i++) {
            if (!Double.isNaN(values[i])) {
                int slot = (int) values[i] - LOWEST;
                int number = divideUnsigned(slot, PAGE_SLOTS);
                if (pages[number] == null) {
                    MemoryBudget.reserve(PAGE_SLOTS * Long.BYTES);
                    pages[number] = new Page(new long[PAGE_SLOTS], new long[PAGE_SLOTS / Long.SIZE]);
                }
                pages[number].add(slot & PAGE_SLOTS - 1);
            }
        }
    }

    @Override
    public Histogram histogram()
    {
        int size = 0;
        for (Page page : pages) {
            size += page == null ? 0 : page.usedSlots();
        }
        Histogram histogram = new Histogram(new double[size], new long[size]);
        for (int number = 0, next = 0; next < size; number++) {
            if (pages[number] != null) {
                next = pages[number].appendTo(histogram, next, LOWEST + number * PAGE_SLOTS);
            }
        }
        return histogram;
    }

    /**
     * @param used a bit for each count that is not 0
     */
    private record Page(long[] counts, long[] used)
    {
        void add(int slot)
        {
            counts[slot]++;
            used[slot >>> 6] |= 1L << slot;
        }

        int usedSlots()
        {
            int count = 0;
            for (long bits : used) {
                count += bitCount(bits);
            }
            return count;
        }

        int appendTo(Histogram histogram, int start, int firstValue)
        {
            int next = start;
            for (int word = 0; word < used.length; word++) {
                for (long bits = used[word]; bits != 0; bits &= bits - 1) {
                    int slot = word * Long.SIZE + numberOfTrailingZeros(bits);
                    histogram.values()[next] = firstValue + slot;
                    histogram.counts()[next] = counts[slot];
                    next++;
                }
            }
            return next;
        }
    }
}
