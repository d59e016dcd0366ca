package io.trinoraster.connector.changes;

import io.trinoraster.connector.internals.AnalyzedStatement;
import org.apache.iceberg.IsolationLevel;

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
    DELETE(DELETE_MODE, DELETE_ISOLATION_LEVEL),
    UPDATE(UPDATE_MODE, UPDATE_ISOLATION_LEVEL),
    MERGE(MERGE_MODE, MERGE_ISOLATION_LEVEL);

    private final String modeProperty;
    private final String isolationProperty;

    RowChange(String modeProperty, String isolationProperty)
    {
        this.modeProperty = modeProperty;
        this.isolationProperty = isolationProperty;
    }

    static RowChange beingAnalyzed()
    {
        return switch (AnalyzedStatement.onThisThread()) {
            case DELETE -> DELETE;
            case UPDATE -> UPDATE;
            case MERGE -> MERGE;
        };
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
