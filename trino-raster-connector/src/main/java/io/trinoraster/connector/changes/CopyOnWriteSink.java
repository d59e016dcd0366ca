package io.trinoraster.connector.changes;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.trino.plugin.iceberg.delete.DeletionVector;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.connector.ConnectorMergeSink;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

import static io.trino.plugin.base.util.Closables.closeAllSuppress;
import static io.trino.spi.connector.ConnectorMergeSink.DELETE_OPERATION_NUMBER;
import static io.trino.spi.connector.ConnectorMergeSink.UPDATE_DELETE_OPERATION_NUMBER;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

/**
 * Passes new and updated rows to Iceberg's sink, which keeps their row ids. Notes where the removed rows lie,
 * and at the end copies each of their files without them, one file at a time.
 */
final class CopyOnWriteSink
        implements ConnectorMergeSink
{
    // A page ends with these channels
    private static final int OPERATION_FROM_END = 3;
    private static final int ROW_ID_FROM_END = 1;

    // The fields of a row id
    private static final int PATH = 0;
    private static final int POSITION = 1;
    private static final int SPEC_ID = 2;
    private static final int PARTITION = 3;

    private final ConnectorMergeSink newRows;
    private final FileRewriter rewriter;
    private final Map<Slice, ChangedFile> changedFiles = new LinkedHashMap<>();

    CopyOnWriteSink(ConnectorMergeSink newRows, FileRewriter rewriter)
    {
        this.newRows = requireNonNull(newRows, "newRows is null");
        this.rewriter = requireNonNull(rewriter, "rewriter is null");
    }

    @Override
    public void storeMergedRows(Page page)
    {
        Block operations = page.getBlock(page.getChannelCount() - OPERATION_FROM_END);
        List<Block> rowIds = RowBlock.getRowFieldsFromBlock(page.getBlock(page.getChannelCount() - ROW_ID_FROM_END));
        int[] added = new int[page.getPositionCount()];
        int addedCount = 0;
        for (int position = 0; position < page.getPositionCount(); position++) {
            byte operation = TINYINT.getByte(operations, position);
            if (operation == DELETE_OPERATION_NUMBER || operation == UPDATE_DELETE_OPERATION_NUMBER) {
                fileOf(rowIds, position).removedRows().add(BIGINT.getLong(rowIds.get(POSITION), position));
            }
            else {
                added[addedCount++] = position;
            }
        }
        if (addedCount > 0) {
            newRows.storeMergedRows(page.getPositions(added, 0, addedCount));
        }
    }

    private ChangedFile fileOf(List<Block> rowIds, int position)
    {
        Slice path = VARCHAR.getSlice(rowIds.get(PATH), position);
        ChangedFile file = changedFiles.get(path);
        if (file == null) {
            file = new ChangedFile(
                    path.toStringUtf8(),
                    INTEGER.getInt(rowIds.get(SPEC_ID), position),
                    VARCHAR.getSlice(rowIds.get(PARTITION), position).toStringUtf8(),
                    SourceFile.fromJson(VARBINARY.getSlice(rowIds.getLast(), position)),
                    DeletionVector.builder());
            changedFiles.put(path.copy(), file);
        }
        return file;
    }

    @Override
    public long getCompletedBytes()
    {
        return newRows.getCompletedBytes() + rewriter.writtenBytes();
    }

    @Override
    public CompletableFuture<Collection<Slice>> finish()
    {
        try {
            List<Slice> fragments = new ArrayList<>();
            for (Slice file : newRows.finish().join()) {
                fragments.add(Rewrite.toFragment(Optional.empty(), ImmutableList.of(file)));
            }
            for (ChangedFile file : changedFiles.values()) {
                fragments.add(Rewrite.toFragment(Optional.of(file.path()), rewriter.rewrite(file)));
            }
            return completedFuture(fragments);
        }
        catch (RuntimeException e) {
            // The engine never aborts a merge sink
            closeAllSuppress(e, this::abort);
            throw e;
        }
    }

    @Override
    public void abort()
    {
        rewriter.abort();
        newRows.abort();
    }
}
