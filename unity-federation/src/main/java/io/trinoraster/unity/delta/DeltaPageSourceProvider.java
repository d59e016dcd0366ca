package io.trinoraster.unity.delta;

import com.google.inject.Inject;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import io.delta.kernel.types.StructField;
import io.trino.filesystem.TrinoInputFile;
import io.trino.plugin.hive.TransformConnectorPageSource;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.EmptyPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaValues;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.parquet.StandInTypes;
import io.trinoraster.unity.storage.TableStorages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static java.util.Objects.requireNonNull;

public final class DeltaPageSourceProvider
        implements ConnectorPageSourceProvider
{
    private final TableStorages storages;
    private final DeltaLogs logs;
    private final ParquetFiles parquet;

    @Inject
    public DeltaPageSourceProvider(TableStorages storages, DeltaLogs logs, ParquetFiles parquet)
    {
        this.storages = requireNonNull(storages, "storages is null");
        this.logs = requireNonNull(logs, "logs is null");
        this.parquet = requireNonNull(parquet, "parquet is null");
    }

    @Override
    public ConnectorPageSource createPageSource(
            ConnectorTransactionHandle transaction,
            ConnectorSession session,
            ConnectorSplit connectorSplit,
            ConnectorTableHandle table,
            Optional<ConnectorTableCredentials> tableCredentials,
            List<ColumnHandle> columns,
            DynamicFilter dynamicFilter,
            MemoryContext memory)
    {
        DeltaSplit split = (DeltaSplit) connectorSplit;
        TupleDomain<DeltaColumn> predicate = ((DeltaTableHandle) table).predicate().intersect(dynamicFilter.getCurrentPredicate().transformKeys(DeltaColumn.class::cast));
        if (predicate.isNone()) {
            return new EmptyPageSource();
        }
        return DeltaErrors.reading(split.scope().table(), () -> open(session, split, columns, predicate.getDomains().orElseThrow(), memory));
    }

    private ConnectorPageSource open(ConnectorSession session, DeltaSplit split, List<ColumnHandle> columns, Map<DeltaColumn, Domain> predicate, MemoryContext memory)
    {
        List<StructField> fields = new ArrayList<>();
        Map<Integer, Domain> domains = new HashMap<>();
        ColumnMapping mapping = ColumnMapping.NONE;
        TransformConnectorPageSource.Builder channels = TransformConnectorPageSource.builder().forceTransforms();
        for (ColumnHandle handle : columns) {
            DeltaColumn column = (DeltaColumn) handle;
            StandInTypes.unreadableType(column.field()).ifPresent(type -> {
                throw new TrinoException(NOT_SUPPORTED, "Cannot read column %s of %s: Delta type %s is not supported. Select the other columns".formatted(column.name(), split.scope().table(), type));
            });
            if (column.role() == DeltaColumn.Role.PARTITION) {
                String text = split.partitionValues().get(column.physicalName());
                channels.constantValue(writeNativeValue(column.type(), text == null ? null : DeltaValues.parse(column.type(), text)));
                continue;
            }
            if (predicate.containsKey(column) && column.hasStatistics()) {
                domains.put(fields.size(), predicate.get(column));
            }
            channels.column(fields.size());
            fields.add(column.field());
            mapping = column.mapping();
        }

        Optional<DeletionVectorDescriptor> descriptor = split.deletionVector().map(json -> DeletionVectorDescriptor.fromRow(JsonUtils.rowFromJson(json, DeletionVectorDescriptor.READ_SCHEMA)));
        Optional<RoaringBitmapArray> deleted = descriptor.map(vector -> DeletionVectorUtils.loadNewDvAndBitmap(logs.engine(session, split.scope()), split.scope().location(), vector)._2);
        long deletedBytes = descriptor.map(DeletionVectorDescriptor::getSizeInBytes).orElse(0);

        TrinoInputFile file = storages.open(session, split.scope()).inputFile(split.path(), split.fileSize());
        ConnectorPageSource rows = parquet.read(new ParquetFiles.Request(file, split.start(), split.length(), fields, mapping, domains), bytes -> memory.setBytes(bytes + deletedBytes));
        return channels.build(deleted.<ConnectorPageSource>map(positions -> TransformConnectorPageSource.create(rows, page -> without(positions, page))).orElse(rows));
    }

    private static SourcePage without(RoaringBitmapArray deleted, SourcePage page)
    {
        Block filePositions = page.getBlock(page.getChannelCount() - 1);
        int[] kept = new int[page.getPositionCount()];
        int count = 0;
        for (int position = 0; position < kept.length; position++) {
            if (!deleted.contains(BIGINT.getLong(filePositions, position))) {
                kept[count] = position;
                count++;
            }
        }
        if (count < kept.length) {
            page.selectPositions(kept, 0, count);
        }
        return page;
    }
}
