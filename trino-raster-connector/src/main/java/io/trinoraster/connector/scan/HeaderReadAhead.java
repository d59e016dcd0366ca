package io.trinoraster.connector.scan;

import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.parquet.DiskRange;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.metrics.Metrics;
import io.trinoraster.core.io.BackgroundRequests;
import io.trinoraster.functions.CoreCalls;
import org.apache.parquet.hadoop.metadata.ColumnPath;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.Iterables.indexOf;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;

/**
 * Asks remote storage for the small columns of a split's coming row groups, many at once. Iceberg's reader would wait for them one by one.
 */
final class HeaderReadAhead
{
    private static final ScopedValue<HeaderReadAhead> OPENING = ScopedValue.newInstance();
    // The reader may never want a column, so large ones are left to it
    private static final long MAX_RANGE_BYTES = 256 << 10;
    private static final int MAX_RANGES_AHEAD = 32;
    // The reader takes a row group's columns in the order of their use
    private static final int RANGES_KEPT_BEHIND = 2;

    private final ParquetFile file;
    private final BackgroundRequests background;
    private final List<DiskRange> ranges;
    private final NavigableMap<Integer, Read> reads = new TreeMap<>();
    private int furthest = -1;
    private int ahead;
    private boolean hasInput;

    private record Read(BackgroundRequests.Request request, AtomicReference<byte[]> bytes) {}

    /**
     * @param readsAllRows if not, it reads ahead only as far as it has seen the reader go on without a gap
     */
    HeaderReadAhead(ParquetFile file, List<ColumnHandle> columns, boolean readsAllRows, BackgroundRequests background)
    {
        this.file = requireNonNull(file, "file is null");
        this.background = requireNonNull(background, "background is null");
        ranges = smallRanges(file, columns);
        ahead = readsAllRows ? MAX_RANGES_AHEAD : 0;
    }

    // Merged as the reader merges them, so that each of its reads lies in one
    private static List<DiskRange> smallRanges(ParquetFile file, List<ColumnHandle> columns)
    {
        List<ColumnPath> leaves = columns.stream().flatMap(column -> file.footer().leaves((IcebergColumnHandle) column).stream()).collect(toImmutableList());
        List<DiskRange> merged = new ArrayList<>();
        file.footer().rowGroups().stream()
                .flatMap(group -> leaves.stream().map(group.chunks()::get))
                .map(chunk -> new DiskRange(chunk.getStartingPos(), chunk.getTotalSize()))
                .sorted(comparingLong(DiskRange::offset))
                .forEachOrdered(range -> {
                    boolean isNear = !merged.isEmpty() && range.offset() <= merged.getLast().end() + file.options().getMaxMergeDistance().toBytes();
                    merged.add(isNear ? merged.removeLast().span(range) : range);
                });
        merged.removeIf(range -> range.length() > MAX_RANGE_BYTES);
        return merged;
    }

    /**
     * Runs the code that makes the split's reader, which then reads through this.
     */
    <T> T whileOpening(Supplier<T> reader)
    {
        T opened = ScopedValue.where(OPENING, this).call(reader::get);
        // To skip row groups the reader may have gone through their dictionaries, and now starts again
        release();
        furthest = -1;
        return opened;
    }

    static TrinoInput open(TrinoInputFile input)
            throws IOException
    {
        // Only the reader's own input: a request may run on the opening thread too, and would wait for itself
        if (OPENING.isBound() && !OPENING.get().hasInput && OPENING.get().file.input().location().equals(input.location())) {
            OPENING.get().hasInput = true;
            return OPENING.get().new Input(input.newInput());
        }
        return input.newInput();
    }

    long retainedBytes()
    {
        return reads.keySet().stream().mapToLong(index -> ranges.get(index).length()).sum();
    }

    void release()
    {
        forgetBefore(ranges.size());
    }

    private void forgetBefore(int index)
    {
        reads.headMap(index).values().forEach(read -> read.request().cancel());
        reads.headMap(index).clear();
    }

    private void advanceTo(int index)
    {
        if (index <= furthest) {
            return;
        }
        if (furthest >= 0) {
            ahead = index <= furthest + RANGES_KEPT_BEHIND ? min(2 * ahead + 1, MAX_RANGES_AHEAD) : 0;
        }
        furthest = index;
        forgetBefore(index - RANGES_KEPT_BEHIND);
        for (int next = index + 1; next < min(index + 1 + ahead, ranges.size()); next++) {
            reads.computeIfAbsent(next, this::start);
        }
    }

    private Read start(int index)
    {
        AtomicReference<byte[]> bytes = new AtomicReference<>();
        return new Read(background.start(() -> bytes.set(file.readBytes(ranges.get(index)))), bytes);
    }

    private Optional<byte[]> await(int index)
    {
        return Optional.ofNullable(reads.get(index)).map(read -> {
            CoreCalls.run(read.request()::await);
            return read.bytes().get();
        });
    }

    private final class Input
            implements TrinoInput
    {
        private final TrinoInput direct;

        Input(TrinoInput direct)
        {
            this.direct = direct;
        }

        @Override
        public void readFully(long position, byte[] buffer, int offset, int length)
                throws IOException
        {
            int index = indexOf(ranges, range -> range.offset() <= position && position + length <= range.end());
            if (index >= 0) {
                advanceTo(index);
            }
            Optional<byte[]> bytes = await(index);
            if (bytes.isPresent()) {
                System.arraycopy(bytes.get(), toIntExact(position - ranges.get(index).offset()), buffer, offset, length);
            }
            else {
                direct.readFully(position, buffer, offset, length);
            }
        }

        @Override
        public int readTail(byte[] buffer, int offset, int length)
                throws IOException
        {
            return direct.readTail(buffer, offset, length);
        }

        @Override
        public Metrics getMetrics()
        {
            return direct.getMetrics();
        }

        @Override
        public void close()
                throws IOException
        {
            direct.close();
        }
    }
}
