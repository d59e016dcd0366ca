package io.trinoraster.unity.delta;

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
