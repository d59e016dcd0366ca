package io.trinoraster.testing.changes;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.QueryFailure;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The statements commute, so the table must end as the sum of those that succeeded, whatever their order.
 */
final class TestRacingWriters
{
    private static final int ROWS = 120;
    private static final int ROUNDS = 5;

    @TestFactory
    Stream<DynamicTest> testEachStatementCommitsWholeOrFails()
    {
        return Stream.of(2, 3).flatMap(version -> Cells.MODES.stream().map(mode -> DynamicTest.dynamicTest("version %s, %s".formatted(version, mode), () -> race(version, mode))));
    }

    private static void race(int formatVersion, String mode)
            throws Exception
    {
        Sql sql = TestServer.shared().newSchema();
        sql.execute("CREATE TABLE t WITH (format_version = %s, row_change_mode = '%s', partitioning = ARRAY['part']) AS %s".formatted(formatVersion, mode, Cells.select(0, ROWS - 1)));
        Map<Long, Long> values = new TreeMap<>();
        LongStream.range(0, ROWS).forEach(id -> values.put(id, id));

        try (ExecutorService executor = Executors.newCachedThreadPool()) {
            for (int round = 0; round < ROUNDS; round++) {
                long deleted = round;
                long inserted = ROWS + round;
                long part = round % 3;
                Runnable increment = () -> values.replaceAll((id, value) -> id < ROWS && id % 3 == part ? value + 1 : value);
                String matches = "part = %s AND id < %s".formatted(part, ROWS);
                List<Change> changes = ImmutableList.of(
                        new Change(Cells.increment("t", matches), increment),
                        new Change("MERGE INTO t USING (VALUES 1) ON %s WHEN MATCHED THEN UPDATE SET rast = %s".formatted(matches, Cells.raster("id", Cells.VALUE + " + 1")), increment),
                        new Change("DELETE FROM t WHERE id = " + deleted, () -> values.remove(deleted)),
                        new Change("INSERT INTO t " + Cells.select(inserted, inserted), () -> values.put(inserted, inserted)),
                        new Change(round % 2 == 0 ? Cells.index("t") : "ALTER TABLE t EXECUTE optimize", () -> {}));
                List<Future<Boolean>> outcomes = executor.invokeAll(changes.stream().<Callable<Boolean>>map(change -> () -> commits(sql.schema(), change.statement())).toList());
                int committed = 0;
                for (int number = 0; number < changes.size(); number++) {
                    if (outcomes.get(number).get()) {
                        changes.get(number).effect().run();
                        committed++;
                    }
                }
                assertThat(committed).isGreaterThan(1);
                assertThat(sql.rows("SELECT id, %s FROM t ORDER BY id".formatted(Cells.VALUE)))
                        .isEqualTo(values.entrySet().stream().map(entry -> row(entry.getKey(), entry.getValue())).toList());
            }
        }
    }

    private static boolean commits(String schema, String statement)
    {
        try (Sql sql = TestServer.shared().connect("writer", "raster", schema)) {
            sql.execute(statement);
            return true;
        }
        catch (QueryFailure failure) {
            assertThat(failure.errorName()).as("%s: %s", statement, failure.serverMessage()).isEqualTo("ICEBERG_COMMIT_ERROR");
            return false;
        }
    }

    private record Change(String statement, Runnable effect) {}
}
