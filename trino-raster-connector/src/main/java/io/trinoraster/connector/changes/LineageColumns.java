package io.trinoraster.connector.changes;

import com.google.common.collect.ImmutableList;
import io.trino.plugin.iceberg.ColumnIdentity;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.types.Types.NestedField;

import java.util.Collection;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.BigintType.BIGINT;

/**
 * Hidden columns {@code _row_id} and {@code _last_updated_sequence_number}. Iceberg's readers know a column by its id,
 * so these read as Trino's {@code $} columns do, while their names keep the handles distinct.
 */
final class LineageColumns
{
    static final List<NestedField> FIELDS = ImmutableList.of(MetadataColumns.ROW_ID, MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER);

    private LineageColumns() {}

    static boolean areKeptBy(IcebergTableHandle table)
    {
        return table.getFormatVersion() >= 3;
    }

    /**
     * The lineage columns that a table has and whose names its own columns leave free.
     */
    static List<IcebergColumnHandle> of(IcebergTableHandle table, Collection<String> takenNames)
    {
        return FIELDS.stream()
                .filter(field -> areKeptBy(table) && takenNames.stream().noneMatch(field.name()::equalsIgnoreCase))
                .map(field -> IcebergColumnHandle.optional(ColumnIdentity.primitiveColumnIdentity(field.fieldId(), field.name())).columnType(BIGINT).build())
                .collect(toImmutableList());
    }
}
