package io.trinoraster.core.grids;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.model.Window;

import java.util.Collections;
import java.util.List;

import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * The keys of the tiles that a query may want: any x of some ranges with any y of others.
 */
public record KeyRanges(List<Range> x, List<Range> y)
{
    public static final KeyRanges ALL = new KeyRanges(Range.ANY, Range.ANY);

    /**
     * Both ends belong to it. A list holds its ranges in order, and without overlaps.
     */
    public record Range(long first, long last)
    {
        public static final List<Range> ANY = ImmutableList.of(new Range(Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    public KeyRanges
    {
        x = ImmutableList.copyOf(x);
        y = ImmutableList.copyOf(y);
    }

    public boolean isEmpty()
    {
        return x.isEmpty() || y.isEmpty();
    }

    public KeyRanges intersect(KeyRanges other)
    {
        return new KeyRanges(intersect(x, other.x), intersect(y, other.y));
    }

    boolean meets(Window keys)
    {
        return meets(x, keys.x(), keys.endX()) && meets(y, keys.y(), keys.endY());
    }

    private static boolean meets(List<Range> ranges, int first, int end)
    {
        int found = Collections.binarySearch(Lists.transform(ranges, Range::last), (long) first);
        int next = found < 0 ? -found - 1 : found;
        return next < ranges.size() && ranges.get(next).first() < end;
    }

    private static List<Range> intersect(List<Range> left, List<Range> right)
    {
        ImmutableList.Builder<Range> shared = ImmutableList.builder();
        int leftIndex = 0;
        int rightIndex = 0;
        while (leftIndex < left.size() && rightIndex < right.size()) {
            Range one = left.get(leftIndex);
            Range other = right.get(rightIndex);
            if (max(one.first(), other.first()) <= min(one.last(), other.last())) {
                shared.add(new Range(max(one.first(), other.first()), min(one.last(), other.last())));
            }
            if (one.last() < other.last()) {
                leftIndex++;
            }
            else {
                rightIndex++;
            }
        }
        return shared.build();
    }

    @Override
    public String toString()
    {
        return "x in %s, y in %s".formatted(describe(x), describe(y));
    }

    private static List<String> describe(List<Range> ranges)
    {
        return Lists.transform(ranges, range -> range.first() + ".." + range.last());
    }
}
