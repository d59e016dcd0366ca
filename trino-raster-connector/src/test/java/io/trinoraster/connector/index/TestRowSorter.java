package io.trinoraster.connector.index;

import com.google.common.collect.Lists;
import io.trinoraster.connector.index.RowSorter.Row;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestRowSorter
{
    @Test
    void testEveryRowComesOutInOrder()
            throws IOException
    {
        Random random = new Random(1);
        for (long runBytes : new long[] {1, 5_000, 400_000, Long.MAX_VALUE}) {
            List<Row> rows = IntStream.range(0, 500).mapToObj(number -> {
                byte[] bytes = new byte[number % 100 == 0 ? 600_000 : random.nextInt(300)];
                random.nextBytes(bytes);
                return new Row(random.nextInt(4), random.nextLong(), bytes);
            }).toList();
            List<Row> sorted = new ArrayList<>();
            try (RowSorter sorter = new RowSorter(runBytes)) {
                for (Row row : rows) {
                    sorter.add(row);
                    assertThat(sorter.memoryBytes()).isLessThanOrEqualTo(runBytes);
                }
                sorter.drain(sorted::add);
            }
            List<Row> expected = rows.stream().sorted(Comparator.comparingInt(Row::partition).thenComparingLong(Row::key)).toList();
            assertThat(Lists.transform(sorted, TestRowSorter::describe)).isEqualTo(Lists.transform(expected, TestRowSorter::describe));
        }
    }

    private static String describe(Row row)
    {
        return "%s %s %s".formatted(row.partition(), row.key(), Arrays.hashCode(row.bytes()));
    }
}
