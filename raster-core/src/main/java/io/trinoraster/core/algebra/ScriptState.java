package io.trinoraster.core.algebra;

import io.trinoraster.core.model.Cancellation;

import java.util.Arrays;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static java.lang.Double.longBitsToDouble;

/**
 * The variables, lists and loops of one run of a {@link Kernel}, which calls these methods by name.
 */
final class ScriptState
{
    static final int MAX_LOOP_STEPS = 1_000_000;

    // In loop steps and copied values
    private static final int WORK_BETWEEN_POLLS = 4096;

    // As bits, so that the JIT sees that no store of a double changes them
    private final long[] constants;
    private final Object[] objects;
    private final int width;
    private final double[] numbers;
    private final int[] wholeNumbers;
    private final NumberList[] lists;
    // Both by the slot of a loop's variable
    private final long[] nextSteps;
    private final long[] lastSteps;
    private boolean broken;
    private int loopSteps;
    private int work;

    ScriptState(KernelWriter.Compiled compiled, Script.Slots slots, int width)
    {
        constants = compiled.constants();
        objects = compiled.objects();
        this.width = width;
        numbers = new double[slots.numbers()];
        Arrays.fill(numbers, NaN);
        wholeNumbers = new int[numbers.length];
        nextSteps = new long[numbers.length];
        lastSteps = new long[numbers.length];
        lists = new NumberList[slots.lists()];
        Arrays.setAll(lists, _ -> new NumberList());
    }

    double constant(int index)
    {
        return longBitsToDouble(constants[index]);
    }

    int wholeConstant(int index)
    {
        return (int) constants[index];
    }

    Object object(int index)
    {
        return objects[index];
    }

    double get(int slot)
    {
        return numbers[slot];
    }

    double set(int slot, double value)
    {
        numbers[slot] = value;
        return value;
    }

    int getWhole(int slot)
    {
        return wholeNumbers[slot];
    }

    int setWhole(int slot, int value)
    {
        wholeNumbers[slot] = value;
        numbers[slot] = value;
        return value;
    }

    NumberList list(int slot)
    {
        return lists[slot];
    }

    void clear(int slot)
    {
        lists[slot].clear();
    }

    void append(int slot, double value, Place place)
    {
        lists[slot].add(value, place);
    }

    void appendAll(int slot, NumberList values, Place place)
    {
        spend(values.size());
        lists[slot].addAll(values, place);
    }

    NumberList copy(int slot, NumberList values, Place place)
    {
        if (values != lists[slot]) {
            clear(slot);
            appendAll(slot, values, place);
        }
        return lists[slot];
    }

    static double element(double position, NumberList values)
    {
        return position > -1 && (int) position < values.size() ? values.get((int) position) : NaN;
    }

    static double statistic(ListStatistic statistic, NumberList values)
    {
        values.dropNulls();
        return statistic.of(values);
    }

    void startRange(int slot, double first, double last)
    {
        boolean empty = isNaN(first) || isNaN(last);
        nextSteps[slot] = empty ? 1 : (long) first;
        lastSteps[slot] = empty ? 0 : (long) last;
    }

    boolean nextInRange(int slot)
    {
        numbers[slot] = nextSteps[slot];
        return nextSteps[slot]++ <= lastSteps[slot];
    }

    void startList(int slot)
    {
        nextSteps[slot] = 0;
    }

    boolean nextInList(int slot, int listSlot)
    {
        numbers[slot] = element(nextSteps[slot], lists[listSlot]);
        return nextSteps[slot]++ < lists[listSlot].size();
    }

    void startCountingSteps()
    {
        loopSteps = 0;
    }

    void countStep(int pixel, Place place)
    {
        loopSteps++;
        if (loopSteps > MAX_LOOP_STEPS) {
            throw place.error("loops took more than %s steps for the pixel at x = %s, y = %s", MAX_LOOP_STEPS, pixel % width, pixel / width);
        }
        spend(1);
    }

    void breakLoop()
    {
        broken = true;
    }

    boolean isBroken()
    {
        return broken;
    }

    void endLoop()
    {
        broken = false;
    }

    private void spend(int amount)
    {
        work += amount;
        if (work >= WORK_BETWEEN_POLLS) {
            work = 0;
            Cancellation.poll();
        }
    }
}
