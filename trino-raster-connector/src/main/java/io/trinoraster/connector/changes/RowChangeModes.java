package io.trinoraster.connector.changes;

import io.trino.spi.TrinoException;
import io.trino.spi.session.PropertyMetadata;
import org.apache.iceberg.RowLevelOperationMode;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateProperties;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.INVALID_TABLE_PROPERTY;
import static io.trino.spi.session.PropertyMetadata.stringProperty;
import static org.apache.iceberg.RowLevelOperationMode.COPY_ON_WRITE;
import static org.apache.iceberg.RowLevelOperationMode.MERGE_ON_READ;

/**
 * Table property {@code row_change_mode}, which stands for Iceberg's three write modes.
 */
final class RowChangeModes
{
    static final String NAME = "row_change_mode";
    static final PropertyMetadata<String> PROPERTY = stringProperty(
            NAME,
            "How DELETE, UPDATE and MERGE write: merge-on-read (the default) or copy-on-write",
            null,
            mode -> parse(NAME, mode),
            false);

    private RowChangeModes() {}

    static boolean isCopyOnWrite(RowChange change, Map<String, String> tableProperties)
    {
        return parse(change.modeProperty(), tableProperties.getOrDefault(change.modeProperty(), MERGE_ON_READ.modeName())) == COPY_ON_WRITE;
    }

    /**
     * The mode to show, if a table sets all three alike.
     */
    static Optional<String> commonMode(Map<String, String> tableProperties)
    {
        return Arrays.stream(RowLevelOperationMode.values())
                .map(RowLevelOperationMode::modeName)
                .filter(mode -> Arrays.stream(RowChange.values()).allMatch(change -> mode.equalsIgnoreCase(tableProperties.get(change.modeProperty()))))
                .findFirst();
    }

    /**
     * Sets or removes the three modes, but for those that the same statement names among its extra properties.
     */
    static void store(Table table, Optional<String> mode, Map<?, ?> extraProperties)
    {
        UpdateProperties update = table.updateProperties();
        Arrays.stream(RowChange.values())
                .map(RowChange::modeProperty)
                .filter(property -> !extraProperties.containsKey(property))
                .forEach(property -> mode.ifPresentOrElse(name -> update.set(property, parse(NAME, name).modeName()), () -> update.remove(property)));
        update.commit();
    }

    private static RowLevelOperationMode parse(String property, String mode)
    {
        try {
            return RowLevelOperationMode.fromName(mode);
        }
        catch (IllegalArgumentException e) {
            throw new TrinoException(INVALID_TABLE_PROPERTY, "%s must be 'merge-on-read' or 'copy-on-write', not '%s'".formatted(property, mode), e);
        }
    }
}
