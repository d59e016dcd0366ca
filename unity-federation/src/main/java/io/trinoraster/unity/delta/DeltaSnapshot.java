package io.trinoraster.unity.delta;

import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.types.StructField;
import io.delta.kernel.utils.CloseableIterator;
import io.trinoraster.unity.catalog.UnityTable;
import io.trinoraster.unity.kernel.KernelEngine;
import io.trinoraster.unity.parquet.DeltaValues;

import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Set;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static java.util.Locale.ENGLISH;

/**
 * One version of a Delta table, as the coordinator holds it for a transaction.
 */
record DeltaSnapshot(UnityTable table, SnapshotImpl snapshot, KernelEngine engine, List<DeltaColumn> columns, ZoneId partitionZone)
{
    /**
     * The live files, streamed from the log, with the statistics of at least these columns.
     */
    CloseableIterator<DataFile> files(Collection<DeltaColumn> filtered)
    {
        List<StructField> statistics = filtered.stream()
                .filter(DeltaColumn::hasStatistics)
                .distinct()
                .map(column -> new StructField(column.physicalName(), column.field().getDataType(), true))
                .collect(toImmutableList());
        Set<String> instants = columns.stream()
                .filter(column -> column.role() == DeltaColumn.Role.PARTITION && column.type().equals(TIMESTAMP_TZ_MICROS))
                .map(DeltaColumn::physicalName)
                .collect(toImmutableSet());
        return ((ScanImpl) snapshot.getScanBuilder().build()).getScanFiles(engine.withStatisticsOf(statistics), true)
                .flatMap(FilteredColumnarBatch::getRows)
                .map(row -> DataFile.fromScanRow(row, (name, text) -> instants.contains(name) ? DeltaValues.instant(text, partitionZone).toString() : text));
    }

    List<String> partitionColumns()
    {
        return snapshot.getPartitionColumnNames().stream().map(name -> name.toLowerCase(ENGLISH)).collect(toImmutableList());
    }
}
