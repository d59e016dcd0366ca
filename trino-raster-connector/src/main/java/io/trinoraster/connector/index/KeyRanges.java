package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Cuts the keys of large partitions into ranges of about equal row counts. One writer sorts a range.
 *
 * @param boundaries by partition hash, the first key of each range but the first
 */
public record KeyRanges(Map<Integer, List<Long>> boundaries)
{
    static final KeyRanges WHOLE_PARTITIONS = new KeyRanges(ImmutableMap.of());

    static KeyRanges cut(List<Sample> samples, double rowsPerRange)
    {
        Map<Integer, List<Long>> boundaries = new HashMap<>();
        samples.stream().sorted(Comparator.comparingLong(Sample::key)).collect(Collectors.groupingBy(Sample::partition)).forEach((partition, sorted) -> {
            double rows = sorted.stream().mapToDouble(Sample::rows).sum();
            double evenShare = rows / Math.max(1, Math.round(rows / rowsPerRange));
            Set<Long> keys = new LinkedHashSet<>();
            double filled = 0;
            for (Sample sample : sorted) {
                if (filled + sample.rows() / 2 > evenShare) {
                    keys.add(sample.key());
                    filled -= evenShare;
                }
                filled += sample.rows();
            }
            if (!keys.isEmpty()) {
                boundaries.put(partition, ImmutableList.copyOf(keys));
            }
        });
        return new KeyRanges(boundaries);
    }

    Range rangeOf(int partition, long key)
    {
        int found = Collections.binarySearch(boundaries.getOrDefault(partition, ImmutableList.of()), key);
        return new Range(partition, Math.abs(found + 1));
    }

    record Range(int partition, int number)
    {
        int bucket(int bucketCount)
        {
            return Math.floorMod((long) partition + number, bucketCount);
        }
    }

    /**
     * @param rows how many rows this one stands for
     */
    record Sample(int partition, long key, double rows) {}
}
