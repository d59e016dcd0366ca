package io.trinoraster.core.io;

import java.util.Optional;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/**
 * Reads ranges of a file with read-ahead: a short read fetches more, and the cache keeps it for the next. Not thread-safe.
 */
public final class RangeReader
        implements ByteSource
{
    private final OutsideFile file;
    private final FileCache cache;
    private final int readAhead;
    private Range last;

    /**
     * Bytes of the file from a position on.
     */
    public static final class Range
    {
        private final long start;
        private final byte[] bytes;

        private Range(long start, byte[] bytes)
        {
            this.start = start;
            this.bytes = bytes;
        }

        public byte[] bytes()
        {
            return bytes;
        }

        public int indexOf(long position)
        {
            return toIntExact(position - start);
        }

        private boolean covers(long position, int length)
        {
            return position >= start && position + length <= start + bytes.length;
        }
    }

    // Kept ranges have the length of the read-ahead, so the one that holds a position starts in its slot or the one before
    private record Slot(long index) {}

    public RangeReader(OutsideFile file, FileCache cache, int readAhead)
    {
        this.file = requireNonNull(file, "file is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.readAhead = readAhead;
    }

    @Override
    public String name()
    {
        return file.name();
    }

    @Override
    public long length()
    {
        return file.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length)
    {
        if (length > readAhead) {
            file.read(position, target, offset, length);
            return;
        }
        Range range = range(position, length);
        System.arraycopy(range.bytes(), range.indexOf(position), target, offset, length);
    }

    /**
     * A range that holds these bytes, if they need no request.
     */
    public Optional<Range> known(long position, int length)
    {
        if (last != null && last.covers(position, length)) {
            return Optional.of(last);
        }
        for (int back = 0; back < 2 && length <= readAhead; back++) {
            Range range = cache.get(file, new Slot(position / readAhead - back), Range.class);
            if (range != null && range.covers(position, length)) {
                last = range;
                return Optional.of(range);
            }
        }
        return Optional.empty();
    }

    public Range range(long position, int length)
    {
        return known(position, length).orElseGet(() -> fetch(position, length));
    }

    private Range fetch(long position, int length)
    {
        byte[] bytes = new byte[max(length, (int) min(readAhead, file.length() - position))];
        file.read(position, bytes, 0, bytes.length);
        last = new Range(position, bytes);
        if (bytes.length > length) {
            cache.put(file, new Slot(position / readAhead), last, bytes.length);
        }
        return last;
    }
}
