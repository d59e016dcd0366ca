package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.airlift.units.DataSize;
import io.trino.plugin.base.classloader.ClassLoaderSafeConnectorSplitSource;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.spi.SplitWeight;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilterSnapshot;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

import static io.airlift.units.DataSize.Unit.MEGABYTE;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.min;
import static java.lang.Math.round;

/**
 * Joins neighbouring row groups into splits that are as large as keeps every core busy. Iceberg makes a split of each row group,
 * and opening one and sending its result take longer than reading a few of its bands.
 */
final class MergingSplitSource
        extends ClassLoaderSafeConnectorSplitSource
{
    private static final int SPLITS_PER_CORE = 4;
    private static final long LARGEST_TARGET_BYTES = DataSize.of(128, MEGABYTE).toBytes();

    private final int wantedSplits;
    // A scan's size is known only as its splits arrive, after skipping
    private final AtomicLong scanBytes = new AtomicLong();

    private MergingSplitSource(ConnectorSplitSource delegate, int wantedSplits)
    {
        super(delegate, MergingSplitSource.class.getClassLoader());
        this.wantedSplits = wantedSplits;
    }

    static MergingSplitSource forCores(ConnectorSplitSource delegate, int cores)
    {
        return new MergingSplitSource(delegate, SPLITS_PER_CORE * cores);
    }

    static MergingSplitSource intoFew(ConnectorSplitSource delegate)
    {
        return new MergingSplitSource(delegate, 1);
    }

    @Override
    public CompletableFuture<List<ConnectorSplit>> getNextBatch(int maxSize, DynamicFilterSnapshot dynamicFilter)
    {
        return super.getNextBatch(maxSize, dynamicFilter).thenApply(splits -> merge(Lists.transform(splits, IcebergSplit.class::cast)));
    }

    private List<ConnectorSplit> merge(List<IcebergSplit> splits)
    {
        long targetBytes = clamp(scanBytes.addAndGet(bytes(splits)) / wantedSplits, 1, LARGEST_TARGET_BYTES);
        ImmutableList.Builder<ConnectorSplit> merged = ImmutableList.builder();
        int start = 0;
        for (int end = 1; end <= splits.size(); end++) {
            if (end == splits.size() || !follows(splits.get(end), splits.get(end - 1))) {
                List<IcebergSplit> neighbours = splits.subList(start, end);
                int parts = clamp(round((double) bytes(neighbours) / targetBytes), 1, neighbours.size());
                Lists.partition(neighbours, ceilDiv(neighbours.size(), parts)).forEach(part -> merged.add(join(part)));
                start = end;
            }
        }
        return merged.build();
    }

    private static boolean follows(IcebergSplit split, IcebergSplit previous)
    {
        return split.path().equals(previous.path()) && split.start() == previous.start() + previous.length();
    }

    private static long bytes(List<IcebergSplit> splits)
    {
        return splits.stream().mapToLong(IcebergSplit::length).sum();
    }

    private static IcebergSplit join(List<IcebergSplit> neighbours)
    {
        IcebergSplit first = neighbours.getFirst();
        return new IcebergSplit(
                first.path(),
                first.start(),
                bytes(neighbours),
                first.fileSize(),
                first.fileRecordCount(),
                first.fileFormat(),
                first.specId(),
                first.partitionValues(),
                first.deletes(),
                SplitWeight.fromRawValue(min(SplitWeight.rawValueSum(neighbours, IcebergSplit::splitWeight), SplitWeight.standard().getRawValue())),
                first.fileStatisticsDomain(),
                first.affinityKey(),
                first.dataSequenceNumber(),
                first.fileFirstRowId(),
                first.parquetFileDecryptionData());
    }
}
