package io.trinoraster.connector.changes;

import io.trino.spi.TrinoException;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.DataFileSet;
import org.apache.iceberg.util.DeleteFileSet;

import java.io.IOException;
import java.util.Set;

import static com.google.common.base.Verify.verify;
import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_FILESYSTEM_ERROR;

/**
 * The data files that a rewrite replaces, and the delete files that apply to no others.
 */
public record ReplacedFiles(DataFileSet dataFiles, DeleteFileSet deleteFiles)
{
    public static ReplacedFiles find(Table table, long snapshotId, Set<String> paths)
    {
        DataFileSet dataFiles = DataFileSet.create();
        DeleteFileSet applied = DeleteFileSet.create();
        DeleteFileSet stillNeeded = DeleteFileSet.create();
        try (CloseableIterable<FileScanTask> tasks = table.newScan().useSnapshot(snapshotId).planFiles()) {
            for (FileScanTask task : tasks) {
                if (paths.contains(task.file().location())) {
                    dataFiles.add(task.file());
                    applied.addAll(task.deletes());
                }
                else {
                    stillNeeded.addAll(task.deletes());
                }
            }
        }
        catch (IOException e) {
            throw new TrinoException(ICEBERG_FILESYSTEM_ERROR, "Failed to list the files of " + table.name(), e);
        }
        verify(dataFiles.size() == paths.size(), "Snapshot %s lacks some of the rewritten files", snapshotId);
        applied.removeAll(stillNeeded);
        return new ReplacedFiles(dataFiles, applied);
    }
}
