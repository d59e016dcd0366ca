package io.trinoraster.connector.changes;

import com.google.common.collect.ImmutableList;
import io.trino.plugin.hive.TransformConnectorPageSource;
import io.trino.plugin.iceberg.ColumnIdentity;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.type.RowType;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/**
 * Appends a {@link SourceFile} to the row ids of a copy-on-write scan. Only the rows that change carry it to a sink,
 * so no worker needs the table's list of files.
 */
record SourceFileTagger(ConnectorPageSourceProvider delegate)
        implements ConnectorPageSourceProvider
{
    private static final ColumnIdentity TAG = ColumnIdentity.primitiveColumnIdentity(Integer.MIN_VALUE + 100, "source_file");

    static IcebergColumnHandle tagged(IcebergColumnHandle rowId)
    {
        ColumnIdentity identity = rowId.getColumnIdentity();
        List<ColumnIdentity> children = ImmutableList.<ColumnIdentity>builder().addAll(identity.getChildren()).add(TAG).build();
        List<RowType.Field> fields = ImmutableList.<RowType.Field>builder().addAll(((RowType) rowId.getType()).getFields()).add(RowType.field(TAG.getName(), VARBINARY)).build();
        return IcebergColumnHandle.required(new ColumnIdentity(identity.getId(), identity.getName(), identity.getTypeCategory(), children))
                .columnType(RowType.from(fields))
                .build();
    }

    @Override
    public ConnectorPageSource createPageSource(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorSplit split,
            ConnectorTableHandle table,
            Optional<ConnectorTableCredentials> credentials,
            List<ColumnHandle> columns,
            DynamicFilter dynamicFilter,
            MemoryContext memory)
    {
        ConnectorPageSource source = delegate.createPageSource(transaction, session, split, table, credentials, columns, dynamicFilter, memory);
        if (columns.stream().noneMatch(SourceFileTagger::isTagged)) {
            return source;
        }
        Block tag = writeNativeValue(VARBINARY, SourceFile.of((IcebergSplit) split).toJson());
        TransformConnectorPageSource.Builder transforms = TransformConnectorPageSource.builder();
        for (int channel = 0; channel < columns.size(); channel++) {
            transforms.column(channel, isTagged(columns.get(channel)) ? Optional.of(rowIds -> append(rowIds, tag)) : Optional.empty());
        }
        return transforms.build(source);
    }

    private static boolean isTagged(ColumnHandle column)
    {
        return column instanceof IcebergColumnHandle handle && handle.isMergeRowIdColumn() && handle.getColumnIdentity().getChildren().contains(TAG);
    }

    private static Block append(Block rowIds, Block tag)
    {
        int count = rowIds.getPositionCount();
        return RowBlock.fromFieldBlocks(count, ImmutableList.<Block>builder()
                .addAll(RowBlock.getRowFieldsFromBlock(rowIds))
                .add(RunLengthEncodedBlock.create(tag, count))
                .build()
                .toArray(Block[]::new));
    }

    @Override
    public long getMemoryUsage()
    {
        return delegate.getMemoryUsage();
    }
}
