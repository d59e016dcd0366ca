package io.trinoraster.core.cubes;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Decoded values that wait in Java's temporary folder. Those of a node take at most half of the room that they find there.
 * It only spares work: what a full or failing disk does not keep is decoded again. Thread-safe.
 */
final class SlabScratch
{
    private static final int IDLE_SECONDS = 3;
    private static final AtomicLong NODE_BYTES = new AtomicLong();

    private final Map<Long, Long> starts = new HashMap<>();
    // Not a channel, which an interrupt would close
    private RandomAccessFile file;
    private long length;
    private boolean failed;
    private boolean released;
    private long uses;

    /**
     * Returns whether the bytes are kept.
     */
    synchronized boolean write(long key, byte[] bytes)
    {
        if (!hasRoomFor(bytes.length)) {
            return false;
        }
        try {
            if (file == null) {
                open();
            }
            file.seek(length);
            file.write(bytes);
        }
        catch (IOException _) {
            failed = true;
            return false;
        }
        starts.put(key, length);
        length += bytes.length;
        NODE_BYTES.addAndGet(bytes.length);
        return true;
    }

    synchronized boolean hasRoomFor(long bytes)
    {
        return !failed && NODE_BYTES.get() + 2 * bytes <= folder().getUsableSpace();
    }

    synchronized boolean has(long key)
    {
        return starts.containsKey(key);
    }

    /**
     * Fills the target from an offset in what was written, and returns whether that is still here.
     */
    synchronized boolean read(long key, int offset, byte[] target)
    {
        Long start = starts.get(key);
        if (start == null) {
            return false;
        }
        try {
            file.seek(start + offset);
            file.readFully(target);
            return true;
        }
        catch (IOException _) {
            failed = true;
            return false;
        }
    }

    /**
     * From now on the disk is given back as soon as nobody has called {@link #touch} for a moment. Rows may still be on their way.
     */
    synchronized void release()
    {
        if (!released && file != null) {
            closeWhenIdle();
        }
        released = true;
    }

    synchronized void touch()
    {
        uses++;
    }

    private static File folder()
    {
        return new File(System.getProperty("java.io.tmpdir"));
    }

    private void open()
            throws IOException
    {
        Path path = Files.createTempFile(folder().toPath(), "raster-cube", null);
        try {
            file = new RandomAccessFile(path.toFile(), "rw");
            if (released) {
                closeWhenIdle();
            }
        }
        finally {
            // Without a name, it is gone even if the node is killed
            Files.delete(path);
        }
    }

    private void closeWhenIdle()
    {
        long seen = uses;
        delayedExecutor(IDLE_SECONDS, SECONDS).execute(() -> closeUnlessUsed(seen));
    }

    private synchronized void closeUnlessUsed(long seenUses)
    {
        if (uses != seenUses) {
            closeWhenIdle();
            return;
        }
        NODE_BYTES.addAndGet(-length);
        length = 0;
        starts.clear();
        try (RandomAccessFile _ = file) {
            file = null;
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
