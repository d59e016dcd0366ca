package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.connector.index.KeyRanges.Range;
import io.trinoraster.connector.index.KeyRanges.Sample;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestKeyRanges
{
    @Test
    void testSkewedKeysAreSharedEvenly()
    {
        List<Sample> samples = new ArrayList<>();
        LongStream.range(0, 1000).forEach(number -> samples.add(new Sample(7, number * number * number, 10)));
        LongStream.range(0, 100).forEach(number -> samples.add(new Sample(8, number, 10)));
        Collections.shuffle(samples, new Random(1));

        KeyRanges ranges = KeyRanges.cut(samples, 2400);
        assertThat(samples.stream().collect(Collectors.groupingBy(sample -> ranges.rangeOf(sample.partition(), sample.key()), Collectors.counting())))
                .isEqualTo(ImmutableMap.of(new Range(7, 0), 250L, new Range(7, 1), 250L, new Range(7, 2), 250L, new Range(7, 3), 250L, new Range(8, 0), 100L));
        assertThat(ranges.rangeOf(7, Long.MAX_VALUE)).isEqualTo(new Range(7, 3));
        assertThat(ranges.rangeOf(9, 5)).isEqualTo(new Range(9, 0));
    }
}
