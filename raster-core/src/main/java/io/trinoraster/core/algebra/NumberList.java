package io.trinoraster.core.algebra;

import io.trinoraster.core.memory.MemoryBudget;

import java.util.Arrays;

import static java.lang.Double.isNaN;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The storage of a list in a script. It is used again for every pixel.
 */
final class NumberList
{
    static final int MAX_SIZE = 100_000;

    private double[] values = new double[16];
    private int size;

    int size()
    {
        return size;
    }

    double get(int index)
    {
        return values[index];
    }

    void clear()
    {
        size = 0;
    }

    void add(double value, Place place)
    {
        makeRoom(size + 1, place);
        values[size++] = value;
    }

    void addAll(NumberList other, Place place)
    {
        makeRoom(size + other.size, place);
        System.arraycopy(other.values, 0, values, size, other.size);
        size += other.size;
    }

    void dropNulls()
    {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            if (!isNaN(values[i])) {
                values[kept++] = values[i];
            }
        }
        size = kept;
    }

    void sort()
    {
        Arrays.sort(values, 0, size);
    }

    private void makeRoom(int wanted, Place place)
    {
        if (wanted <= values.length) {
            return;
        }
        if (wanted > MAX_SIZE) {
            throw place.error("a list holds at most %s values", MAX_SIZE);
        }
        int capacity = min(MAX_SIZE, max(wanted, values.length * 2));
        MemoryBudget.reserve((long) (capacity - values.length) * Double.BYTES);
        values = Arrays.copyOf(values, capacity);
    }
}
