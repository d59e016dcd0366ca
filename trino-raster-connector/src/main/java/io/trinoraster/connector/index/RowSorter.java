package io.trinoraster.connector.index;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

/**
 * An external merge sort by partition and key. Sorted runs go to one temporary file, which loses its name at once,
 * so that a killed server leaves nothing. The merge loads a row only when its turn has come, so one pass serves any number of runs of any rows.
 */
final class RowSorter
        implements Closeable
{
    private static final Comparator<Row> ORDER = Comparator.comparingInt(Row::partition).thenComparingLong(Row::key);
    private static final int ROW_OVERHEAD_BYTES = 56;
    private static final int MIN_BUFFER_BYTES = 512;
    // The JDK copies through a direct buffer as large as each transfer
    private static final int MAX_TRANSFER_BYTES = 256 * 1024;

    private final long runBytes;
    private final List<Row> rows = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private long bufferedBytes;
    private FileChannel file;

    RowSorter(long runBytes)
    {
        this.runBytes = runBytes;
    }

    void add(Row row)
            throws IOException
    {
        rows.add(row);
        bufferedBytes += ROW_OVERHEAD_BYTES + row.bytes().length;
        if (bufferedBytes >= runBytes) {
            spill();
        }
    }

    /**
     * The most that the sorter holds from now until it has been drained, if no more rows come.
     */
    long memoryBytes()
    {
        return runs.isEmpty() ? bufferedBytes : runBytes;
    }

    void drain(Consumer<Row> consumer)
            throws IOException
    {
        if (runs.isEmpty()) {
            rows.sort(ORDER);
            rows.forEach(consumer);
            return;
        }
        if (!rows.isEmpty()) {
            spill();
        }
        int bufferBytes = Math.clamp(runBytes / runs.size(), MIN_BUFFER_BYTES, MAX_TRANSFER_BYTES);
        PriorityQueue<Cursor> cursors = new PriorityQueue<>(Comparator.<Cursor>comparingInt(cursor -> cursor.partition).thenComparingLong(cursor -> cursor.key));
        for (Run run : runs) {
            cursors.add(new Cursor(new DataInputStream(new BufferedInputStream(new FileRegion(file, run.start()), bufferBytes)), run.rowCount()));
        }
        while (!cursors.isEmpty()) {
            Cursor cursor = cursors.remove();
            consumer.accept(cursor.next());
            if (cursor.remainingRows > 0) {
                cursors.add(cursor);
            }
        }
    }

    private void spill()
            throws IOException
    {
        if (file == null) {
            file = FileChannel.open(Files.createTempFile("trino-raster-sort", null), READ, WRITE, DELETE_ON_CLOSE);
        }
        rows.sort(ORDER);
        runs.add(new Run(file.position(), rows.size()));
        DataOutputStream output = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), MAX_TRANSFER_BYTES));
        for (Row row : rows) {
            output.writeInt(row.partition());
            output.writeLong(row.key());
            output.writeInt(row.bytes().length);
            for (int offset = 0; offset < row.bytes().length; offset += MAX_TRANSFER_BYTES) {
                output.write(row.bytes(), offset, Math.min(MAX_TRANSFER_BYTES, row.bytes().length - offset));
            }
        }
        output.flush();
        rows.clear();
        bufferedBytes = 0;
    }

    @Override
    public void close()
            throws IOException
    {
        rows.clear();
        if (file != null) {
            file.close();
        }
    }

    record Row(int partition, long key, byte[] bytes) {}

    private record Run(long start, int rowCount) {}

    /**
     * Stands between the key of a run's next row and its bytes.
     */
    private static final class Cursor
    {
        private final DataInputStream input;
        private int remainingRows;
        private int partition;
        private long key;

        Cursor(DataInputStream input, int rowCount)
                throws IOException
        {
            this.input = input;
            remainingRows = rowCount;
            readKey();
        }

        Row next()
                throws IOException
        {
            Row row = new Row(partition, key, new byte[input.readInt()]);
            input.readFully(row.bytes());
            remainingRows--;
            if (remainingRows > 0) {
                readKey();
            }
            return row;
        }

        private void readKey()
                throws IOException
        {
            partition = input.readInt();
            key = input.readLong();
        }
    }

    private static final class FileRegion
            extends InputStream
    {
        private final FileChannel file;
        private long position;

        FileRegion(FileChannel file, long start)
        {
            this.file = file;
            position = start;
        }

        @Override
        public int read(byte[] target, int offset, int length)
                throws IOException
        {
            int count = file.read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_TRANSFER_BYTES)), position);
            position += Math.max(count, 0);
            return count;
        }

        @Override
        public int read()
                throws IOException
        {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }
    }
}
