package io.trinoraster.core.cubes;

import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.tiles.Tiling;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;

/**
 * Cuts a layer into slabs that follow its chunks, so that each chunk is decoded about once. Slabs are numbered
 * by arithmetic alone, so that nodes agree on them, and a cube of millions of steps needs no list.
 */
public final class SlabPlan
{
    private static final long SMALLEST_TARGET_BYTES = 16 << 20;
    // Slabs of this many chunks share few with their neighbours
    private static final int CHUNKS_PER_SLAB = 16;
    private static final int MAX_TILES = 1 << 14;
    private static final int MAX_STEPS = 1 << 16;

    private final Layer layer;
    private final Tiling tiling;
    // Counts tiles, not pixels
    private final Tiling blocks;
    private final int stepsInMemory;
    private final int[] stepShape;
    private final int[] stepsPerChunk;
    private final int[] stepsPerSlab;
    private final int[] slabsPerChunk;
    private final int[] batches;

    /**
     * @param maxBytes the most that a slab may hold in memory, unless one tile of one step is more
     */
    public SlabPlan(Layer layer, Tiling tiling, long maxBytes)
    {
        this.layer = layer;
        this.tiling = tiling;
        stepShape = layer.stepShape();
        stepsPerChunk = layer.stepsPerChunk();
        blocks = blocks(min(maxBytes, max(SMALLEST_TARGET_BYTES, CHUNKS_PER_SLAB * layer.chunkBytes())));

        stepsInMemory = clamp((long) (maxBytes / stepBytes(blocks.tileWidth(), blocks.tileHeight())), 1, MAX_STEPS);
        long room = MAX_STEPS;
        stepsPerSlab = new int[stepShape.length];
        for (int i = stepShape.length - 1; i >= 0; i--) {
            stepsPerSlab[i] = ceilDiv(stepsPerChunk[i], (int) ceilDiv(stepsPerChunk[i], room));
            room /= stepsPerSlab[i];
        }
        slabsPerChunk = Positions.pieces(stepsPerChunk, stepsPerSlab);
        batches = IntStream.range(0, stepShape.length).map(i -> multiplyExact(ceilDiv(stepShape[i], stepsPerChunk[i]), slabsPerChunk[i])).toArray();
    }

    /**
     * Halves the area until all the steps of a chunk fit, but not below a chunk: that would decode it as often as fewer steps do.
     */
    private Tiling blocks(long targetBytes)
    {
        int columns = tiling.columns();
        int rows = tiling.rows();
        while (stepBytes(columns, rows) * Positions.count(stepsPerChunk) > targetBytes || (long) columns * rows > MAX_TILES) {
            double chunksAcross = columns == 1 ? 0 : (double) columns * tiling.tileWidth() / layer.chunkWidth();
            double chunksDown = rows == 1 ? 0 : (double) rows * tiling.tileHeight() / layer.chunkHeight();
            if (max(chunksAcross, chunksDown) <= 1 && (long) columns * rows <= MAX_TILES) {
                break;
            }
            if (chunksDown >= chunksAcross) {
                rows = ceilDiv(rows, 2);
            }
            else {
                columns = ceilDiv(columns, 2);
            }
        }
        return new Tiling(tiling.columns(), tiling.rows(), columns, rows);
    }

    private double stepBytes(int columns, int rows)
    {
        return min((double) columns * tiling.tileWidth(), tiling.gridWidth()) * min((double) rows * tiling.tileHeight(), tiling.gridHeight()) * layer.rules().type().bytes();
    }

    public Tiling tiling()
    {
        return tiling;
    }

    public long count()
    {
        return multiplyExact(Positions.count(batches), blocks.count());
    }

    /**
     * How many slabs in a row have the same steps. Those that are this far apart have the same tiles.
     */
    public long slabsPerBatch()
    {
        return blocks.count();
    }

    /**
     * The bytes of one step of a slab, at most.
     */
    public long stepBytes()
    {
        return (long) stepBytes(blocks.tileWidth(), blocks.tileHeight());
    }

    /**
     * How many steps a slab of so many holds in memory at a time.
     */
    public int stepsPerShare(int steps)
    {
        return steps <= stepsInMemory ? steps : ceilDiv(steps, ceilDiv(steps, stepsInMemory));
    }

    /**
     * In ascending order. The last chunk may leave a slab without any.
     */
    public LongStream steps(long slab)
    {
        int[] batch = Positions.of(slab / blocks.count(), batches);
        int[] first = new int[batch.length];
        int[] extent = new int[batch.length];
        for (int i = 0; i < batch.length; i++) {
            long chunkStart = (long) batch[i] / slabsPerChunk[i] * stepsPerChunk[i];
            long start = chunkStart + (long) batch[i] % slabsPerChunk[i] * stepsPerSlab[i];
            first[i] = (int) start;
            extent[i] = clamp(min(chunkStart + stepsPerChunk[i], stepShape[i]) - start, 0, stepsPerSlab[i]);
        }
        // Row-major numbers add up as positions do
        long base = Positions.number(first, stepShape);
        return LongStream.range(0, Positions.count(extent)).map(number -> base + Positions.number(Positions.of(number, extent), stepShape));
    }

    /**
     * The columns and rows of a slab's tiles.
     */
    public Window tiles(long slab)
    {
        long block = slab % blocks.count();
        return blocks.window((int) (block % blocks.columns()), (int) (block / blocks.columns()));
    }

    /**
     * The pixels of those tiles.
     */
    public Window area(long slab)
    {
        Window tiles = tiles(slab);
        Window first = tiling.window(tiles.x(), tiles.y());
        Window last = tiling.window(tiles.endX() - 1, tiles.endY() - 1);
        return new Window(first.x(), first.y(), last.endX() - first.x(), last.endY() - first.y());
    }

    /**
     * @param steps some of the slab's, in ascending order
     */
    public Slab open(long slab, long[] steps)
    {
        return new Slab(layer, steps, stepsPerShare(steps.length), area(slab), Positions.count(slabsPerChunk) == 1 ? Slab.Sharing.OWN_STEPS : Slab.Sharing.SHARED_STEPS);
    }
}
