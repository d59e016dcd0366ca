package io.trinoraster.connector.vectors;

import com.google.common.base.Ascii;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.Kind.TOO_LARGE;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

/**
 * A vector file with what lies beside it, read through a few buffers. Every declared size is checked here before it is allocated.
 * Not thread-safe.
 */
public final class VectorFile
{
    private static final int BLOCK_BYTES = 512 << 10;
    private static final int KEPT_BLOCKS = 8;
    // A feature grows a few times on its way from the file's bytes to a geometry
    private static final int FEATURES_IN_A_VALUE = 4;

    private final FileStore store;
    private final OutsideFile file;
    private final Optional<Charset> encoding;
    private final LinkedHashMap<Long, byte[]> blocks = new LinkedHashMap<>(KEPT_BLOCKS, 1, true);
    private final List<VectorFile> companions = new ArrayList<>();
    private long bytesRead;

    public VectorFile(FileStore store, OutsideFile file, Optional<Charset> encoding)
    {
        this.store = requireNonNull(store, "store is null");
        this.file = requireNonNull(file, "file is null");
        this.encoding = requireNonNull(encoding, "encoding is null");
    }

    public String name()
    {
        return file.name();
    }

    public long length()
    {
        return file.length();
    }

    public OutsideFile unbuffered()
    {
        return file;
    }

    /**
     * The encoding that the query names, which overrules the file.
     */
    public Optional<Charset> encoding()
    {
        return encoding;
    }

    public static String stem(String name)
    {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') ? name.substring(0, dot) : name;
    }

    /**
     * The name of a layer that has none of its own.
     */
    public String baseName()
    {
        return stem(name().substring(name().lastIndexOf('/') + 1));
    }

    public String nameWith(String extension)
    {
        return stem(name()) + "." + extension;
    }

    public Optional<VectorFile> beside(String extension)
    {
        Optional<VectorFile> companion = store.findSidecar(nameWith(extension))
                .or(() -> store.findSidecar(nameWith(Ascii.toUpperCase(extension))))
                .map(found -> new VectorFile(store, found, encoding));
        companion.ifPresent(companions::add);
        return companion;
    }

    public Optional<OutsideFile> withSuffix(String suffix)
    {
        return store.findSidecar(name() + suffix);
    }

    /**
     * With those of the files beside it, as is {@link #retainedBytes}.
     */
    public long bytesRead()
    {
        return bytesRead + companions.stream().mapToLong(VectorFile::bytesRead).sum();
    }

    public long retainedBytes()
    {
        return min(length(), (long) blocks.size() * BLOCK_BYTES) + companions.stream().mapToLong(VectorFile::retainedBytes).sum();
    }

    /**
     * The first bytes, one character each.
     */
    public String head(int length)
    {
        return new String(read(0, min(length, length())).array(), ISO_8859_1);
    }

    /**
     * A little-endian copy of a range, which the file may lack.
     */
    public ByteBuffer read(long position, long length)
    {
        checkRange(position, length);
        checkFeatureSize(length);
        byte[] bytes = new byte[(int) length];
        copy(position, bytes, 0, bytes.length);
        return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
    }

    public void checkFeatureSize(long bytes)
    {
        long limit = Limits.maxValueBytes() / FEATURES_IN_A_VALUE;
        if (bytes > limit) {
            throw new RasterException(TOO_LARGE, "A feature of %s takes more than %s bytes, a quarter of raster.max-value-size. Split or simplify it, or raise that setting".formatted(name(), limit));
        }
    }

    public RasterException cut()
    {
        return invalid("%s is cut short or damaged. Copy or export it again", name());
    }

    public RasterException damaged(String reason)
    {
        return invalid("%s is damaged: %s. Copy or export it again", name(), reason);
    }

    public void copy(long position, byte[] target, int offset, int length)
    {
        checkRange(position, length);
        for (int done = 0; done < length; ) {
            byte[] block = block((position + done) / BLOCK_BYTES);
            int start = (int) ((position + done) % BLOCK_BYTES);
            int count = min(length - done, block.length - start);
            System.arraycopy(block, start, target, offset + done, count);
            done += count;
        }
    }

    private void checkRange(long position, long length)
    {
        if (position < 0 || length < 0 || length > length() - position) {
            throw cut();
        }
    }

    private byte[] block(long index)
    {
        Cancellation.poll();
        byte[] block = blocks.get(index);
        if (block == null) {
            block = new byte[(int) min(BLOCK_BYTES, length() - index * BLOCK_BYTES)];
            file.read(index * BLOCK_BYTES, block, 0, block.length);
            bytesRead += block.length;
            blocks.put(index, block);
            if (blocks.size() > KEPT_BLOCKS) {
                blocks.pollFirstEntry();
            }
        }
        return block;
    }
}
