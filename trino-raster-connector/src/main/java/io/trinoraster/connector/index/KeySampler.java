package io.trinoraster.connector.index;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trino.plugin.iceberg.ColumnIdentity;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.Page;
import io.trino.spi.connector.BucketFunction;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProviderFactory;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.DynamicFilterSnapshot;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TypeOperators;
import io.trinoraster.connector.format.StoredFormat;
import io.trinoraster.connector.index.KeyRanges.Sample;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.concurrent.MoreFutures.getFutureValue;
import static io.trino.spi.type.BigintType.BIGINT;

/**
 * Chooses key ranges from the first rows of some splits. It reads no pixels, and a bounded amount however large the table.
 * A poor sample only makes the writers' shares uneven.
 */
record KeySampler(ConnectorTransactionHandle transaction, ConnectorSplitManager splitManager, ConnectorPageSourceProviderFactory readers, ExecutorService executor, TypeOperators typeOperators)
{
    // Each range ends with a partly filled file
    private static final int FILES_PER_RANGE = 8;
    private static final int MAX_RANGES = 256;
    private static final int SPLITS_PER_RANGE = 4;
    private static final int ROWS_PER_SPLIT = 500;
    private static final int SPLIT_BATCH = 1000;

    KeyRanges chooseRanges(ConnectorSession session, IcebergTableHandle table, Optional<ConnectorTableCredentials> credentials, ClusteringColumns columns, double rowsPerFile)
    {
        // Reservoir sampling, seeded so that a table is always cut alike
        Random random = new Random(0);
        List<IcebergSplit> splits = new ArrayList<>();
        long splitCount = 0;
        double rows = 0;
        try (ConnectorSplitSource source = splitManager.getSplits(transaction, session, table, ImmutableSet.of(), Constraint.alwaysTrue())) {
            while (!source.isFinished()) {
                for (ConnectorSplit next : getFutureValue(source.getNextBatch(SPLIT_BATCH, DynamicFilterSnapshot.EMPTY))) {
                    IcebergSplit split = (IcebergSplit) next;
                    rows += rowsOf(split);
                    long slot = random.nextLong(++splitCount);
                    if (splits.size() < MAX_RANGES * SPLITS_PER_RANGE) {
                        splits.add((int) slot, split);
                    }
                    else if (slot < splits.size()) {
                        splits.set((int) slot, split);
                    }
                }
            }
        }

        double rowsPerRange = Math.max(FILES_PER_RANGE * rowsPerFile, rows / MAX_RANGES);
        long rangeCount = Math.round(rows / rowsPerRange);
        if (rangeCount < 2) {
            return KeyRanges.WHOLE_PARTITIONS;
        }
        List<IcebergSplit> chosen = splits.subList(0, (int) Math.min(splits.size(), rangeCount * SPLITS_PER_RANGE));
        double scale = rows / chosen.stream().mapToDouble(KeySampler::rowsOf).sum();
        List<Future<List<Sample>>> reads = chosen.stream()
                .map(split -> executor.submit(() -> sample(session, table, credentials, columns, split, rowsOf(split) * scale)))
                .collect(toImmutableList());
        try {
            return KeyRanges.cut(reads.stream().flatMap(read -> getFutureValue(read).stream()).collect(toImmutableList()), rowsPerRange);
        }
        finally {
            reads.forEach(read -> read.cancel(true));
        }
    }

    private List<Sample> sample(ConnectorSession session, IcebergTableHandle table, Optional<ConnectorTableCredentials> credentials, ClusteringColumns columns, IcebergSplit split, double representedRows)
            throws IOException
    {
        int keyChannel = columns.partitionSources().size();
        boolean raster = StoredFormat.isRaster(columns.spatial().getType());
        List<ColumnHandle> read = ImmutableList.<ColumnHandle>builder().addAll(columns.partitionSources()).add(raster ? keyFieldOf(columns.spatial()) : columns.spatial()).build();
        HilbertKeys keys = raster ? (page, position) -> HilbertKeys.ofKeyField(page.getBlock(keyChannel), position) : HilbertKeys.of(columns.spatial().getType(), keyChannel);
        BucketFunction partitions = columns.partitionHash(typeOperators);

        List<Sample> samples = new ArrayList<>();
        try (ConnectorPageSource source = readers.createPageSourceProvider().createPageSource(transaction, session, split, table, credentials, read, DynamicFilter.EMPTY, MemoryContext.NO_LIMIT)) {
            while (samples.size() < ROWS_PER_SPLIT && !source.isFinished()) {
                SourcePage next = source.getNextSourcePage();
                Page page = next == null ? new Page(0) : next.getPage();
                for (int position = 0; position < page.getPositionCount() && samples.size() < ROWS_PER_SPLIT; position++) {
                    samples.add(new Sample(partitions.getBucket(page, position), keys.keyOf(page, position), 1));
                }
            }
        }
        return samples.stream()
                .map(sample -> new Sample(sample.partition(), sample.key(), representedRows / samples.size()))
                .collect(toImmutableList());
    }

    private static IcebergColumnHandle keyFieldOf(IcebergColumnHandle raster)
    {
        ColumnIdentity field = raster.getColumnIdentity().getChildren().get(HilbertKeys.keyField((RowType) raster.getType()));
        return IcebergColumnHandle.optional(raster.getColumnIdentity()).fieldType(raster.getType(), BIGINT).path(field.getId()).build();
    }

    private static double rowsOf(IcebergSplit split)
    {
        return (double) split.fileRecordCount() * split.length() / split.fileSize();
    }
}
