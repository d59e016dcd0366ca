package io.trinoraster.unity.delta;

import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.utils.CloseableIterator;
import io.trinoraster.unity.catalog.UnityTable;

import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Locale.ENGLISH;

/**
 * One version of a Delta table, as the coordinator holds it for a transaction.
 */
record DeltaSnapshot(UnityTable table, SnapshotImpl snapshot, Engine engine, List<DeltaColumn> columns)
{
    /**
     * The live files, streamed from the log.
     */
    CloseableIterator<DataFile> files()
    {
        return ((ScanImpl) snapshot.getScanBuilder().build()).getScanFiles(engine, true)
                .flatMap(FilteredColumnarBatch::getRows)
                .map(DataFile::fromScanRow);
    }

    List<String> partitionColumns()
    {
        return snapshot.getPartitionColumnNames().stream().map(name -> name.toLowerCase(ENGLISH)).collect(toImmutableList());
    }
}
