package io.trinoraster.core.io;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;

import static io.trinoraster.core.io.ZipArchive.damaged;
import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;
import static java.util.Objects.checkFromIndexSize;

/**
 * One file of a zip. A compressed one streams while it is read from front to back. Going back means starting over,
 * so a reader that keeps doing so gets the whole file unpacked into memory. Thread-safe.
 */
final class ZipMember
        implements OutsideFile
{
    private static final int LOCAL_HEADER_BYTES = 30;
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int PASSES_BEFORE_UNPACKING = 3;
    // Deflate cannot do better
    private static final int BEST_RATIO = 1032;

    record Entry(long length, long storedLength, long headerOffset, int method, long checksum, boolean encrypted) {}

    private final OutsideFile archive;
    private final String name;
    private final Entry entry;
    private final long start;
    private final CRC32 checksum = new CRC32();
    private Inflater inflater;
    private long inflatedInAllPasses;
    private byte[] unpacked;

    ZipMember(OutsideFile archive, String name, Entry entry)
    {
        this.archive = archive;
        this.name = name;
        this.entry = entry;
        if (entry.encrypted() || (entry.method() != ZipEntry.STORED && entry.method() != ZipEntry.DEFLATED)) {
            throw invalid("%s is %s. Unzip it first", name, entry.encrypted() ? "encrypted" : "compressed by a method other than Deflate");
        }
        ByteBuffer header = ZipArchive.read(archive, entry.headerOffset(), LOCAL_HEADER_BYTES);
        start = entry.headerOffset() + LOCAL_HEADER_BYTES + header.getChar(26) + header.getChar(28);
        if (start + entry.storedLength() > archive.length() || entry.length() > entry.storedLength() * (entry.method() == ZipEntry.STORED ? 1 : BEST_RATIO)) {
            throw damaged(archive);
        }
    }

    @Override
    public String name()
    {
        return name;
    }

    @Override
    public long length()
    {
        return entry.length();
    }

    @Override
    public String version()
    {
        return archive.version();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length)
    {
        checkFromIndexSize(position, length, entry.length());
        if (entry.method() == ZipEntry.STORED) {
            archive.read(start + position, target, offset, length);
        }
        else if (length > 0) {
            readCompressed(position, target, offset, length);
        }
    }

    private synchronized void readCompressed(long position, byte[] target, int offset, int length)
    {
        if (unpacked == null && (inflater == null || position < inflater.getBytesWritten())) {
            startOver();
        }
        if (unpacked != null) {
            System.arraycopy(unpacked, (int) position, target, offset, length);
            return;
        }
        byte[] skipped = new byte[(int) min(CHUNK_BYTES, position - inflater.getBytesWritten())];
        while (inflater.getBytesWritten() < position) {
            inflate(skipped, 0, (int) min(skipped.length, position - inflater.getBytesWritten()));
        }
        inflate(target, offset, length);
    }

    private void startOver()
    {
        endPass();
        inflater = new Inflater(true);
        checksum.reset();
        if (inflatedInAllPasses >= PASSES_BEFORE_UNPACKING * entry.length()) {
            if (entry.length() > Limits.maxValueBytes()) {
                throw new RasterException(TOO_LARGE, "%s is not read from front to back, and is larger than one value may be (raster.max-value-size). Unzip it first".formatted(name));
            }
            byte[] whole = new byte[(int) entry.length()];
            inflate(whole, 0, whole.length);
            unpacked = whole;
        }
    }

    private void inflate(byte[] target, int offset, int length)
    {
        try {
            for (int done = 0; done < length; ) {
                Cancellation.poll();
                int count = inflater.inflate(target, offset + done, length - done);
                if (count == 0) {
                    long left = entry.storedLength() - inflater.getBytesRead();
                    if (left == 0 || inflater.finished() || !inflater.needsInput()) {
                        throw damaged(archive);
                    }
                    byte[] chunk = new byte[(int) min(CHUNK_BYTES, left)];
                    archive.read(start + inflater.getBytesRead(), chunk, 0, chunk.length);
                    inflater.setInput(chunk);
                }
                checksum.update(target, offset + done, count);
                done += count;
            }
        }
        catch (DataFormatException _) {
            throw damaged(archive);
        }
        inflatedInAllPasses += length;
        if (inflater.getBytesWritten() == entry.length()) {
            endPass();
            if (checksum.getValue() != entry.checksum()) {
                throw damaged(archive);
            }
        }
    }

    private void endPass()
    {
        if (inflater != null) {
            inflater.end();
            inflater = null;
        }
    }
}
