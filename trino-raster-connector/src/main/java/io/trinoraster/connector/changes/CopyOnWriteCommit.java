package io.trinoraster.connector.changes;

import com.google.common.collect.Streams;
import io.airlift.slice.Slice;
import io.trino.plugin.iceberg.CommitTaskData;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.plugin.iceberg.IcebergUtil;
import io.trino.plugin.iceberg.PartitionData;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.IsolationLevel;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotAncestryValidator;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.exceptions.ValidationException;

import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

import static com.google.common.base.Verify.verify;
import static io.trino.plugin.iceberg.ExpressionConverter.isConvertibleToIcebergExpression;
import static io.trino.plugin.iceberg.ExpressionConverter.toIcebergExpression;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_COMMIT_ERROR;
import static io.trino.plugin.iceberg.IcebergMetadataColumn.isMetadataColumnId;
import static org.apache.iceberg.SnapshotSummary.ADDED_EQ_DELETES_PROP;

/**
 * Swaps the rewritten files in as one snapshot, unless a commit since the scanned snapshot conflicts.
 */
final class CopyOnWriteCommit
{
    private CopyOnWriteCommit() {}

    static void commit(ConnectorSession session, Table table, IcebergTableHandle scan, RowChange change, Collection<Slice> fragments)
    {
        if (fragments.isEmpty()) {
            return;
        }
        OverwriteFiles overwrite = table.newOverwrite();
        Schema schema = SchemaParser.fromJson(scan.getTableSchemaJson());
        Set<String> replacedPaths = new HashSet<>();
        for (Slice fragment : fragments) {
            Rewrite rewrite = Rewrite.fromFragment(fragment);
            rewrite.replacedFile().ifPresent(path -> verify(replacedPaths.add(path), "Two writers rewrote %s", path));
            rewrite.newFiles().forEach(file -> overwrite.addFile(toDataFile(file, schema, table)));
        }

        scan.getSnapshotId().ifPresent(overwrite::validateFromSnapshot);
        if (!replacedPaths.isEmpty()) {
            long snapshotId = scan.getSnapshotId().orElseThrow();
            ReplacedFiles replaced = ReplacedFiles.find(table, snapshotId, replacedPaths);
            overwrite.deleteFiles(replaced.dataFiles(), replaced.deleteFiles());
            overwrite.validateWith(new NoEqualityDeletesSince(snapshotId));
        }
        overwrite.conflictDetectionFilter(toIcebergExpression(scan.getEnforcedPredicate()
                .intersect(scan.getUnenforcedPredicate())
                .filter((column, domain) -> !isMetadataColumnId(column.getId()) && isConvertibleToIcebergExpression(domain))));
        overwrite.validateNoConflictingDeletes();
        if (change.isolationLevel(table.properties()) == IsolationLevel.SERIALIZABLE) {
            overwrite.validateNoConflictingData();
        }

        try {
            IcebergUtil.commit(overwrite, session);
        }
        catch (UncheckedIOException | ValidationException | CommitFailedException | CommitStateUnknownException | RESTException e) {
            throw new TrinoException(ICEBERG_COMMIT_ERROR, "Failed to commit the %s of %s: %s".formatted(change, scan.getSchemaTableName(), e.getMessage()), e);
        }
    }

    private static DataFile toDataFile(CommitTaskData file, Schema schema, Table table)
    {
        PartitionSpec spec = PartitionSpecParser.fromJson(schema, file.partitionSpecJson());
        DataFiles.Builder builder = DataFiles.builder(spec)
                .withPath(file.path())
                .withFormat(file.fileFormat().toIceberg())
                .withFileSizeInBytes(file.fileSizeInBytes())
                .withMetrics(file.metrics().metrics())
                .withSortOrder(table.sortOrders().get(file.sortOrderId()));
        file.fileSplitOffsets().ifPresent(builder::withSplitOffsets);
        file.partitionDataJson().filter(_ -> spec.isPartitioned()).ifPresent(partition -> builder.withPartition(PartitionData.fromJson(partition, spec)));
        return builder.build();
    }

    /**
     * Iceberg overlooks an equality delete that misses the statement's filter, though it may hit a row that was only copied.
     * The copy is newer than the delete, so that row would come back.
     */
    private record NoEqualityDeletesSince(long snapshotId)
            implements SnapshotAncestryValidator
    {
        @Override
        public boolean validate(Iterable<Snapshot> newestFirst)
        {
            return Streams.stream(newestFirst)
                    .takeWhile(snapshot -> snapshot.snapshotId() != snapshotId)
                    .noneMatch(snapshot -> snapshot.summary().containsKey(ADDED_EQ_DELETES_PROP));
        }

        @Override
        public String errorMessage()
        {
            return "another writer added equality deletes";
        }
    }
}
