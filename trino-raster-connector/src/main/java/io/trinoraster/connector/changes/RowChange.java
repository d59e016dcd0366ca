package io.trinoraster.connector.changes;

import org.apache.iceberg.IsolationLevel;

import java.util.Arrays;
import java.util.Map;

import static org.apache.iceberg.TableProperties.DELETE_ISOLATION_LEVEL;
import static org.apache.iceberg.TableProperties.DELETE_MODE;
import static org.apache.iceberg.TableProperties.MERGE_ISOLATION_LEVEL;
import static org.apache.iceberg.TableProperties.MERGE_MODE;
import static org.apache.iceberg.TableProperties.UPDATE_ISOLATION_LEVEL;
import static org.apache.iceberg.TableProperties.UPDATE_MODE;

/**
 * The statements that change rows, each with the Iceberg properties that govern it.
 */
enum RowChange
{
    DELETE("visitDelete", DELETE_MODE, DELETE_ISOLATION_LEVEL),
    UPDATE("visitUpdate", UPDATE_MODE, UPDATE_ISOLATION_LEVEL),
    MERGE("visitMerge", MERGE_MODE, MERGE_ISOLATION_LEVEL);

    private final String analyzerMethod;
    private final String modeProperty;
    private final String isolationProperty;

    RowChange(String analyzerMethod, String modeProperty, String isolationProperty)
    {
        this.analyzerMethod = analyzerMethod;
        this.modeProperty = modeProperty;
        this.isolationProperty = isolationProperty;
    }

    /**
     * The statement that this thread is analyzing. Trino makes the same calls to a connector for an UPDATE
     * as for a MERGE that only updates, so only the analyzer's own stack tells them apart.
     */
    static RowChange beingAnalyzed()
    {
        return StackWalker.getInstance()
                .walk(frames -> frames
                        .flatMap(frame -> Arrays.stream(values()).filter(change -> change.analyzerMethod.equals(frame.getMethodName())))
                        .findFirst())
                .orElseThrow(() -> new IllegalStateException("No DELETE, UPDATE or MERGE is being analyzed"));
    }

    String modeProperty()
    {
        return modeProperty;
    }

    IsolationLevel isolationLevel(Map<String, String> tableProperties)
    {
        return IsolationLevel.fromName(tableProperties.getOrDefault(isolationProperty, IsolationLevel.SERIALIZABLE.name()));
    }
}
