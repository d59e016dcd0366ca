package io.trinoraster.connector.scan;

import io.trino.parquet.metadata.ColumnChunkMetadata;
import io.trinoraster.core.memory.MemoryBudget;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntPredicate;

import static java.util.Objects.requireNonNull;

/**
 * Fetches one band of a row group a few rows at a time. On a local disk that reads little more than a query needs,
 * and the bytes are still in the processor's cache when they are decoded. Thread-safe.
 */
final class BandRuns
{
    private static final int RUN_BYTES = 256 << 10;
    // Allocating one for each run takes as long as filling it
    private static final ThreadLocal<byte[]> BUFFERS = ThreadLocal.withInitial(() -> new byte[RUN_BYTES]);

    private final ParquetFile file;
    private final ScannedColumn column;
    private final ColumnChunkMetadata chunk;
    private final int rowCount;
    private BandPlaces places;

    interface Rows
    {
        /**
         * Whether the row is still in use, and lacks the band.
         */
        boolean wants(int row);

        void accept(int row, byte[] band);
    }

    BandRuns(ParquetFile file, ScannedColumn column, ColumnChunkMetadata chunk, int rowCount)
    {
        this.file = requireNonNull(file, "file is null");
        this.column = requireNonNull(column, "column is null");
        this.chunk = requireNonNull(chunk, "chunk is null");
        this.rowCount = rowCount;
    }

    /**
     * Fetches the row, and those after it that want the band and fit in a run.
     */
    void fetch(int first, Rows rows)
    {
        // Before the lock, since this may wait for a call that waits for the lock. Reading makes a copy outside the heap
        MemoryBudget.reserveCopies(2L * places().length(first));
        synchronized (this) {
            if (rows.wants(first) && places.length(first) > 0) {
                file.read(column, input -> readRun(input, first, lastOfRun(first, rows::wants), rows));
            }
        }
    }

    private synchronized BandPlaces places()
    {
        if (places == null) {
            file.read(column, input -> places = BandPlaces.find(input, file.footer().metadata(), chunk, rowCount));
        }
        return places;
    }

    private int lastOfRun(int first, IntPredicate wanted)
    {
        int last = first;
        while (last + 1 < rowCount && places.end(last + 1) - places.start(first) <= RUN_BYTES && wanted.test(last + 1)) {
            last++;
        }
        return last;
    }

    private void readRun(ParquetFile.Input input, int first, int last, Rows rows)
            throws IOException
    {
        long start = places.start(first);
        if (first == last) {
            rows.accept(first, input.read(start, places.length(first)));
            return;
        }
        byte[] buffer = BUFFERS.get();
        input.read(start, buffer, (int) (places.end(last) - start));
        for (int row = first; row <= last; row++) {
            if (places.length(row) > 0) {
                rows.accept(row, Arrays.copyOfRange(buffer, (int) (places.start(row) - start), (int) (places.end(row) - start)));
            }
        }
    }
}
