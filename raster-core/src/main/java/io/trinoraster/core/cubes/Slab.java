package io.trinoraster.core.cubes;

import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.cubes.cf.Layout;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

import static io.trinoraster.core.cubes.Part.COLUMNS;
import static io.trinoraster.core.cubes.Part.ROWS;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;

/**
 * An area of some steps that share their chunks. A chunk is decoded when the first of its pixels is wanted, and what the
 * other steps need of it is kept, so that a cube that is chunked along time is not decoded once for each step.
 * Where that is too much for memory, it holds one share of the steps at a time, and the others wait in a {@link SlabScratch}. Thread-safe.
 */
public final class Slab
{
    private static final int PART_BYTES = 128;
    // Smaller parts would take more memory to describe than they hold
    private static final int SMALLEST_KEPT_BYTES = 1024;

    private final Layer layer;
    private final Layout layout;
    private final NumberType type;
    private final int[] others;
    private final int[] stepShape;
    private final int[] stepsPerChunk;
    // Ascending
    private final long[] steps;
    // In the rows as they are stored
    private final Window area;
    private final int stepsPerShare;
    private final Sharing sharing;
    private final SlabScratch scratch = new SlabScratch();
    private ByteOrder scratchOrder;
    // Only here to keep the soft reference from being cleared
    private volatile Map<Long, Part> pinned = new HashMap<>();
    private final Reference<Map<Long, Part>> kept = new SoftReference<>(pinned);
    private final LongAdder bytes = new LongAdder();
    private final LongAdder decodedBytes = new LongAdder();

    enum Sharing
    {
        /**
         * No other slab has steps in these chunks. Those that lie wholly in the area stay out of the cache, so that a long scan does not empty it.
         */
        OWN_STEPS,
        SHARED_STEPS,
    }

    Slab(Layer layer, long[] steps, int stepsPerShare, Window area, Sharing sharing)
    {
        this.layer = layer;
        this.layout = layer.layout();
        this.type = layer.rules().type();
        this.others = layout.others();
        this.stepShape = layer.stepShape();
        this.stepsPerChunk = layer.stepsPerChunk();
        this.steps = steps;
        this.stepsPerShare = stepsPerShare;
        this.area = stored(area);
        this.sharing = sharing;
    }

    static Pixels readCached(Layer layer, long step, Window window)
    {
        return new Slab(layer, new long[] {step}, 1, window, Sharing.SHARED_STEPS).read(step, window);
    }

    public RasterFile step(long step)
    {
        return new StepFile(layer, window -> read(step, window));
    }

    /**
     * Call when its bytes are no longer accounted for. Rows that are still on their way keep the pixels only while memory allows,
     * and then get them through the node's cache.
     */
    public void release()
    {
        pinned = null;
        scratch.release();
    }

    public long retainedBytes()
    {
        return bytes.sum();
    }

    /**
     * The size of all the chunks that it has asked for.
     */
    public long decodedBytes()
    {
        return decodedBytes.sum();
    }

    Pixels read(long step, Window window)
    {
        // A codec holds its input and its output. Reserved out here, so that no thread waits for memory while it holds a lock
        MemoryBudget.reserveCopies(2 * layer.chunkBytes());
        return readKept(step, window).orElseGet(() -> readCached(layer, step, window));
    }

    private synchronized Optional<Pixels> readKept(long step, Window window)
    {
        Window wanted = stored(window);
        Map<Long, Part> parts = kept.get();
        if (parts == null || !area.contains(wanted)) {
            return Optional.empty();
        }
        scratch.touch();
        int index = Arrays.binarySearch(steps, step);
        Pixels pixels = Pixels.allocate(type.pixelType(), window.width(), window.height(), layer.rules().band(layer.name()).noData());
        for (int row = wanted.y() / layer.chunkHeight(); row <= (wanted.endY() - 1) / layer.chunkHeight(); row++) {
            for (int column = wanted.x() / layer.chunkWidth(); column <= (wanted.endX() - 1) / layer.chunkWidth(); column++) {
                Cancellation.poll();
                paste(part(parts, column, row, index), index, wanted, pixels.samples());
            }
        }
        layer.rules().blank(pixels);
        return Optional.of(pixels);
    }

    private Window stored(Window window)
    {
        return layer.southFirst() ? new Window(window.x(), layout.height() - window.endY(), window.width(), window.height()) : window;
    }

    private void paste(Part part, int index, Window wanted, Object samples)
    {
        Window shared = part.window().intersect(wanted).orElseThrow();
        Chunk values = part.values();
        int position = part.position(index, shared.x(), shared.y());
        for (int y = shared.y(); y < shared.endY(); y++, position += values.strides()[ROWS]) {
            int row = layer.southFirst() ? wanted.endY() - 1 - y : y - wanted.y();
            values.copy(type, position, COLUMNS, samples, row * wanted.width() + shared.x() - wanted.x(), shared.width());
            if (type.isLong()) {
                checkExact(values, position, shared.width());
            }
        }
    }

    private Part part(Map<Long, Part> parts, int column, int row, int index)
    {
        long key = (long) row << Integer.SIZE | column;
        Part known = parts.get(key);
        if (known != null && known.has(index)) {
            return known;
        }
        if (isTooSmallToKeep(stepsPerShare)) {
            return load(key, column, row, index, index + 1);
        }
        int first = index - index % stepsPerShare;
        Part part = load(key, column, row, first, min(first + stepsPerShare, steps.length));
        parts.put(key, part);
        bytes.add(part.bytes() + (known == null ? PART_BYTES : -known.bytes()));
        return part;
    }

    private boolean isTooSmallToKeep(int stepCount)
    {
        return (long) layer.chunkWidth() * layer.chunkHeight() * stepCount * type.bytes() < SMALLEST_KEPT_BYTES;
    }

    /**
     * A part with at least the steps between two indexes, and no larger than their values.
     */
    private Part load(long key, int column, int row, int from, int to)
    {
        int left = column * layer.chunkWidth();
        int top = row * layer.chunkHeight();
        Window whole = new Window(left, top, min(layer.chunkWidth(), layout.width() - left), min(layer.chunkHeight(), layout.height() - top));
        Window window = whole.intersect(area).orElseThrow();
        int stepBytes = toIntExact(window.size() * type.bytes());
        if (scratch.has(key)) {
            byte[] values = new byte[(to - from) * stepBytes];
            if (scratch.read(key, from * stepBytes, values)) {
                return Part.packed(window, from, to, ByteBuffer.wrap(values).order(scratchOrder), type.bytes());
            }
        }

        boolean allSteps = to - from == steps.length;
        boolean spills = !allSteps && !isTooSmallToKeep(steps.length) && scratch.hasRoomFor((long) steps.length * stepBytes);
        boolean onlyHere = (allSteps || spills) && sharing == Sharing.OWN_STEPS && window.equals(whole);
        int[] position = chunkPosition(column, row);
        Chunk chunk = onlyHere ? layer.readShuffled(position) : layer.readCached(position);
        decodedBytes.add(chunk.data().capacity());
        boolean keptAsItIs = chunk.data().capacity() <= (long) (to - from) * stepBytes;
        Part part = inPlace(keptAsItIs && chunk.hasRuns(type, layout.x()) ? chunk : chunk.unshuffled(), whole, window);
        if (keptAsItIs) {
            return part;
        }
        if (spills) {
            part = part.pack(0, steps.length, type.bytes());
            scratchOrder = chunk.data().order();
            bytes.add(scratch.write(key, part.values().data().array()) ? PART_BYTES : 0);
        }
        return part.pack(from, to, type.bytes());
    }

    private int[] chunkPosition(int column, int row)
    {
        int[] position = new int[layout.axes().size()];
        position[layout.x()] = column;
        position[layout.y()] = row;
        int[] first = Positions.of(steps[0], stepShape);
        for (int i = 0; i < others.length; i++) {
            position[others[i]] = first[i] / stepsPerChunk[i];
        }
        return position;
    }

    private Part inPlace(Chunk chunk, Window whole, Window window)
    {
        int[] strides = chunk.strides();
        int corner = (window.x() - whole.x()) * strides[layout.x()] + (window.y() - whole.y()) * strides[layout.y()];
        return new Part(window, 0, steps.length, new Chunk(chunk.data(), new int[] {strides[layout.y()], strides[layout.x()]}, chunk.shuffle()), index -> {
            int start = corner;
            int[] place = Positions.of(steps[index], stepShape);
            for (int i = 0; i < others.length; i++) {
                start += place[i] % stepsPerChunk[i] * strides[others[i]];
            }
            return start;
        });
    }

    private void checkExact(Chunk values, int start, int length)
    {
        for (int i = 0; i < length; i++) {
            int position = start + i * values.strides()[COLUMNS];
            if (!type.isExact(values.data(), position) && layer.rules().isValid(type.read(values.data(), position))) {
                throw refusal(layer.file(), "it has a 64-bit integer near %.0f, which float64 cannot hold exactly", type.read(values.data(), position));
            }
        }
    }
}
