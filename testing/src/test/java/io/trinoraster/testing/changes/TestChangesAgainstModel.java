package io.trinoraster.testing.changes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Seeded sequences of statements, each followed by a comparison of all rows and their lineage with a map.
 */
final class TestChangesAgainstModel
{
    private static final int STEPS = 18;

    @TestFactory
    Stream<DynamicTest> testRandomSequences()
    {
        return IntStream.range(0, 6).mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> new Run(seed).run()));
    }

    private record Lineage(long rowId, long sequenceNumber) {}

    private static final class Run
    {
        private final Sql sql = TestServer.shared().newSchema();
        private final Random random;
        private final int formatVersion;
        private final Map<Long, Long> values = new TreeMap<>();
        private final Set<Long> updated = new HashSet<>();
        private final List<String> history = new ArrayList<>();
        private Map<Long, Lineage> lineage = ImmutableMap.of();
        private int mode;
        private long nextId;

        Run(int seed)
        {
            random = new Random(seed);
            formatVersion = seed < 2 ? 2 : 3;
            mode = seed % 2;
        }

        void run()
        {
            execute("CREATE TABLE t (id bigint, part bigint, rast raster) WITH (format_version = %s, row_change_mode = '%s', partitioning = %s)".formatted(formatVersion, Cells.MODES.get(mode), partitioning()));
            insert();
            compare();
            for (int step = 0; step < STEPS; step++) {
                switch (random.nextInt(10)) {
                    case 0 -> insert();
                    case 1, 2 -> update(condition());
                    case 3, 4 -> delete(condition());
                    case 5, 6 -> merge();
                    case 7 -> {
                        execute("ALTER TABLE t EXECUTE create_spatial_index('rast', '%skB')".formatted(4 + random.nextInt(20)));
                        assertThat(Cells.deleteFiles(sql, "t")).as("%s", history).isEmpty();
                    }
                    case 8 -> execute("ALTER TABLE t EXECUTE optimize");
                    default -> {
                        mode = 1 - mode;
                        execute("ALTER TABLE t SET PROPERTIES row_change_mode = '%s', partitioning = %s".formatted(Cells.MODES.get(mode), partitioning()));
                    }
                }
                compare();
            }
        }

        private String partitioning()
        {
            return ImmutableList.of("ARRAY[]", "ARRAY['part']", "ARRAY['bucket(id, 2)']").get(random.nextInt(3));
        }

        private Condition condition()
        {
            int number = 2 + random.nextInt(8);
            long start = random.nextLong(nextId);
            return switch (random.nextInt(4)) {
                case 0 -> new Condition(Cells.westOf(number), id -> Cells.west(id) < number);
                case 1 -> new Condition("id %% %s = 1".formatted(number), id -> id % number == 1);
                case 2 -> new Condition("id BETWEEN %s AND %s".formatted(start, start + number), id -> id >= start && id <= start + number);
                default -> new Condition("part = 1 AND id > " + start, id -> id % 3 == 1 && id > start);
            };
        }

        private void insert()
        {
            long end = nextId + 30 + random.nextInt(30);
            execute("INSERT INTO t " + Cells.select(nextId, end - 1));
            LongStream.range(nextId, end).forEach(id -> values.put(id, id));
            nextId = end;
        }

        private void update(Condition condition)
        {
            values.keySet().stream().filter(condition.matches()).forEach(updated::add);
            updated.forEach(id -> values.merge(id, 1L, Long::sum));
            change(Cells.increment("t", condition.sql()), updated.size());
        }

        private void delete(Condition condition)
        {
            int before = values.size();
            values.keySet().removeIf(condition.matches());
            change("DELETE FROM t WHERE " + condition.sql(), before - values.size());
        }

        private void merge()
        {
            long first = nextId - random.nextInt(25);
            nextId += 5;
            for (long id = first; id < nextId; id++) {
                if (!values.containsKey(id)) {
                    values.put(id, id);
                }
                else if (id % 4 == 0) {
                    values.remove(id);
                }
                else {
                    values.put(id, id);
                    updated.add(id);
                }
            }
            change("MERGE INTO t USING (%s) s ON t.id = s.id WHEN MATCHED AND s.id %% 4 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET rast = s.rast WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.part, s.rast)"
                    .formatted(Cells.select(first, nextId - 1)), nextId - first);
        }

        private void change(String statement, long expectedCount)
        {
            Sql.Result result = execute(statement);
            assertThat(result.updateCount()).as("%s", history).isEqualTo(expectedCount);
            if (Cells.MODES.get(mode).equals("copy-on-write")) {
                assertThat(sql.value("SELECT max(element_at(summary, 'added-delete-files')) FROM \"t$snapshots\" WHERE summary['trino_query_id'] = '%s'".formatted(result.statistics().getQueryId()))).as("%s", history).isNull();
            }
        }

        private Sql.Result execute(String statement)
        {
            history.add(statement);
            return sql.execute(statement);
        }

        private void compare()
        {
            List<List<Object>> rows = sql.rows("SELECT id, %s, %s FROM t ORDER BY id".formatted(Cells.VALUE, formatVersion == 2 ? "0, 0" : "_row_id, _last_updated_sequence_number"));
            assertThat(rows.stream().map(row -> Map.entry(row.get(0), row.get(1))).toList()).as("%s", history).isEqualTo(ImmutableList.copyOf(values.entrySet()));
            if (formatVersion == 3) {
                compareLineage(rows.stream().collect(toImmutableMap(row -> (Long) row.get(0), row -> new Lineage((Long) row.get(2), (Long) row.get(3)))));
            }
            updated.clear();
        }

        private void compareLineage(Map<Long, Lineage> current)
        {
            long newest = lineage.values().stream().mapToLong(Lineage::sequenceNumber).max().orElse(0);
            assertThat(current.values().stream().map(Lineage::rowId)).as("%s", history).doesNotHaveDuplicates();
            current.forEach((id, now) -> {
                Lineage before = lineage.get(id);
                if (before != null) {
                    assertThat(now.rowId()).as("row %s after %s", id, history).isEqualTo(before.rowId());
                }
                if (before == null || updated.contains(id)) {
                    assertThat(now.sequenceNumber()).as("row %s after %s", id, history).isGreaterThan(newest);
                }
                else {
                    assertThat(now).as("row %s after %s", id, history).isEqualTo(before);
                }
            });
            lineage = current;
        }
    }

    private record Condition(String sql, Predicate<Long> matches) {}
}
