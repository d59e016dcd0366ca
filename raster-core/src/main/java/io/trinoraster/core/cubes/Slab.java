package io.trinoraster.core.cubes;

import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.cubes.cf.Layout;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Samples;
import io.trinoraster.core.model.Window;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.lang.Math.min;
import static java.lang.Math.toIntExact;

/**
 * An area of some steps that share their chunks. A chunk is decoded when the first of its pixels is wanted, and what the
 * other steps need of it is kept, so that a cube that is chunked along time is not decoded once for each step. Thread-safe.
 */
public final class Slab
{
    private static final int PART_BYTES = 128;
    // Smaller parts would take more memory to describe than they hold
    private static final int SMALLEST_KEPT_BYTES = 1024;

    private final Layer layer;
    private final Layout layout;
    private final NumberType type;
    // Ascending
    private final long[] steps;
    // In the rows as they are stored
    private final Window area;
    private final Sharing sharing;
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

    /**
     * What the area has of one chunk: step by step, and row by row as stored.
     */
    private record Part(Window window, Object samples) {}

    Slab(Layer layer, long[] steps, Window area, Sharing sharing)
    {
        this.layer = layer;
        this.layout = layer.layout();
        this.type = layer.rules().type();
        this.steps = steps;
        this.area = stored(area);
        this.sharing = sharing;
    }

    static Pixels readCached(Layer layer, long step, Window window)
    {
        return new Slab(layer, new long[] {step}, window, Sharing.SHARED_STEPS).read(step, window);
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
        int index = Arrays.binarySearch(steps, step);
        Pixels pixels = Pixels.allocate(type.pixelType(), window.width(), window.height(), layer.rules().band(layer.name()).noData());
        for (int row = wanted.y() / layer.chunkHeight(); row <= (wanted.endY() - 1) / layer.chunkHeight(); row++) {
            for (int column = wanted.x() / layer.chunkWidth(); column <= (wanted.endX() - 1) / layer.chunkWidth(); column++) {
                Cancellation.poll();
                paste(part(parts, column, row), index, wanted, pixels.samples());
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
        Window window = part.window();
        Window shared = window.intersect(wanted).orElseThrow();
        for (int y = shared.y(); y < shared.endY(); y++) {
            int row = layer.southFirst() ? wanted.endY() - 1 - y : y - wanted.y();
            int from = (index * window.height() + y - window.y()) * window.width() + shared.x() - window.x();
            System.arraycopy(part.samples(), from, samples, row * wanted.width() + shared.x() - wanted.x(), shared.width());
        }
    }

    private Part part(Map<Long, Part> parts, int column, int row)
    {
        if ((long) layer.chunkWidth() * layer.chunkHeight() * steps.length * type.bytes() < SMALLEST_KEPT_BYTES) {
            return load(column, row, steps.length == 1 ? sharing : Sharing.SHARED_STEPS);
        }
        return parts.computeIfAbsent((long) row << Integer.SIZE | column, _ -> {
            Part part = load(column, row, sharing);
            bytes.add(part.window().size() * steps.length * type.bytes() + PART_BYTES);
            return part;
        });
    }

    private Part load(int column, int row, Sharing chunkSharing)
    {
        int left = column * layer.chunkWidth();
        int top = row * layer.chunkHeight();
        Window whole = new Window(left, top, min(layer.chunkWidth(), layout.width() - left), min(layer.chunkHeight(), layout.height() - top));
        Window window = whole.intersect(area).orElseThrow();
        int[] others = layout.others();
        int[] stepShape = layer.stepShape();
        int[] stepsPerChunk = layer.stepsPerChunk();

        int[] position = new int[layout.axes().size()];
        position[layout.x()] = column;
        position[layout.y()] = row;
        int[] first = Positions.of(steps[0], stepShape);
        for (int i = 0; i < others.length; i++) {
            position[others[i]] = first[i] / stepsPerChunk[i];
        }
        Chunk chunk = chunkSharing == Sharing.OWN_STEPS && window.equals(whole) ? layer.read(position) : layer.readCached(position);

        int[] strides = chunk.strides();
        Object samples = Samples.allocate(type.pixelType(), toIntExact(window.size() * steps.length));
        int offset = 0;
        for (long step : steps) {
            Cancellation.poll();
            int[] place = Positions.of(step, stepShape);
            int start = (window.x() - left) * strides[layout.x()] + (window.y() - top) * strides[layout.y()];
            for (int i = 0; i < others.length; i++) {
                start += place[i] % stepsPerChunk[i] * strides[others[i]];
            }
            for (int y = 0; y < window.height(); y++, offset += window.width()) {
                chunk.copy(type, start + y * strides[layout.y()], layout.x(), samples, offset, window.width());
                if (type.isLong()) {
                    checkExact(chunk, start + y * strides[layout.y()], window.width());
                }
            }
        }
        decodedBytes.add(chunk.data().capacity());
        return new Part(window, samples);
    }

    private void checkExact(Chunk chunk, int start, int length)
    {
        for (int i = 0; i < length; i++) {
            int position = start + i * chunk.strides()[layout.x()];
            if (!type.isExact(chunk.data(), position) && layer.rules().isValid(type.read(chunk.data(), position))) {
                throw refusal(layer.file(), "it has a 64-bit integer near %.0f, which float64 cannot hold exactly", type.read(chunk.data(), position));
            }
        }
    }
}
