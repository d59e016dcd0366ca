package io.trinoraster.testing.unity;

import com.google.common.collect.ImmutableList;
import io.trinoraster.local.client.QueryFailure;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.RecordingProxy;
import io.trinoraster.testing.RecordingProxy.Fault;
import org.junit.jupiter.api.Test;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/**
 * With task retries, the task that commits a write runs again after a failure.
 */
final class TestRetriedCommits
{
    private static final String MERGE = "MERGE INTO t USING (VALUES 3) source (n) ON t.n = source.n WHEN NOT MATCHED THEN INSERT VALUES (source.n)";

    private final UnityFixture fixture = UnityFixture.shared();
    private final Sql sql = fixture.trino().newSchema("on_s3");

    @Test
    void testInsert()
    {
        check("INSERT INTO t VALUES 3", ".stats", 1, 2, 3);
    }

    @Test
    void testCreateAs()
    {
        check("CREATE OR REPLACE TABLE t AS SELECT 3 n", ".stats", 3);
    }

    @Test
    void testMerge()
    {
        check(MERGE, ".metadata.json", 1, 2, 3);
    }

    @Test
    void testOptimize()
    {
        check("ALTER TABLE t EXECUTE optimize", ".stats", 1, 2);
    }

    @Test
    void testCommitWhoseAnswerIsLost()
    {
        Sql unity = fixture.newSchema();
        unity.execute("CREATE TABLE t WITH (row_change_mode = 'copy-on-write') AS SELECT 1 n");
        unity.execute("SET SESSION retry_policy = 'TASK'");
        RecordingProxy catalog = fixture.unity().proxy();
        for (String statement : ImmutableList.of("INSERT INTO t VALUES 2", MERGE)) {
            AtomicBoolean first = new AtomicBoolean(true);
            catalog.injectFaults(request -> request.method().equals("POST") && request.target().endsWith("/tables/t") && first.getAndSet(false) ? Fault.ANSWER_LOST : Fault.NONE);
            try {
                unity.assertFails(statement, "ICEBERG_COMMIT_ERROR");
            }
            finally {
                catalog.reset();
                assertThat(unity.column("SELECT n FROM t")).doesNotHaveDuplicates();
            }
        }
        assertThat(unity.column("SELECT n FROM t")).containsExactlyInAnyOrder(1, 2, 3);
    }

    // The first file of one kind cannot be written
    private void check(String statement, String failingFile, Object... rowsAfter)
    {
        sql.execute("CREATE TABLE t AS SELECT 1 n");
        sql.execute("INSERT INTO t VALUES 2");
        sql.execute("SET SESSION retry_policy = 'TASK'");

        AtomicReference<String> spoiled = new AtomicReference<>();
        RecordingProxy storage = fixture.unity().s3().proxy();
        storage.injectFaults(request -> {
            if (request.method().equals("PUT") && request.target().contains(failingFile)) {
                spoiled.compareAndSet(null, request.target());
            }
            return request.target().equals(spoiled.get()) ? Fault.UNAVAILABLE : Fault.NONE;
        });
        QueryFailure failure;
        try {
            failure = catchThrowableOfType(QueryFailure.class, () -> sql.execute(statement));
        }
        finally {
            storage.reset();
        }
        assertThat(sql.column("SELECT n FROM t")).containsExactlyInAnyOrder(1, 2);
        assertThat(failure).isNotNull().extracting(QueryFailure::errorType).isEqualTo("EXTERNAL");

        sql.execute(statement);
        assertThat(sql.column("SELECT n FROM t")).containsExactlyInAnyOrder(rowsAfter);
    }
}
