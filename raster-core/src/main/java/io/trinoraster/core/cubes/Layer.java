package io.trinoraster.core.cubes;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.cubes.arrays.Chunks;
import io.trinoraster.core.cubes.arrays.Coordinates;
import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.cubes.cf.Layout;
import io.trinoraster.core.cubes.cf.Placement;
import io.trinoraster.core.cubes.cf.SampleRules;
import io.trinoraster.core.cubes.cf.Steps;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trinoraster.core.cubes.arrays.Refusals.guard;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;

/**
 * A variable of a cube as a series of maps, one for each step along its other dimensions. Thread-safe.
 */
public final class Layer
{
    private static final long MAX_STEPS = 1L << 32;
    private static final int INSTANCE_BYTES = 16 << 10;
    // Two positions, and their share of the index
    private static final int GEOLOCATION_BYTES_PER_PIXEL = 32;

    private final Cube cube;
    private final Layout layout;
    private final Chunks chunks;
    private final int[] chunkShape;
    private final int[] others;
    private final SampleRules rules;
    private final Placement placement;
    private final Map<String, String> tags;

    Layer(Cube cube, Layout layout)
    {
        this.cube = cube;
        this.layout = layout;
        if (layout.width() == 0 || layout.height() == 0) {
            throw refusal(file(), "%s has no values", layout.variable());
        }
        chunks = layout.variable().chunks().get();
        chunkShape = chunks.shape();
        others = layout.others();
        if (stepCount() > MAX_STEPS) {
            throw refusal(file(), "%s has more than %s steps", layout.variable(), MAX_STEPS);
        }
        rules = new SampleRules(cube.contents(), layout.variable());
        placement = Placement.of(layout, coordinates());
        tags = cube.contents().attributes().asTags();
    }

    public String file()
    {
        return cube.name();
    }

    public String name()
    {
        return layout.variable().name();
    }

    public Layout layout()
    {
        return layout;
    }

    public Coordinates coordinates()
    {
        return new Coordinates(cube.contents(), cube.cache());
    }

    public long stepCount()
    {
        return Positions.count(stepShape());
    }

    /**
     * Reads the coordinates of the steps.
     */
    public Steps steps()
    {
        return guard(file(), () -> new Steps(layout, coordinates()));
    }

    /**
     * Fails unless an affine grid places the pixels.
     */
    public void checkGridded()
    {
        placement.scatter().ifPresent(scatter -> {
            throw refusal(file(), "%s has %s. Pass grid => RS_Grid(...) to read_cube, which warps it onto that grid", name(), scatter.reason());
        });
    }

    /**
     * Present where no affine grid places the pixels.
     */
    public Optional<Geolocation> geolocation()
    {
        return placement.scatter().map(scatter -> cube.cache().get(name(), Geolocation.class, () -> guard(file(), scatter.geolocation()), _ -> grid().size() * GEOLOCATION_BYTES_PER_PIXEL));
    }

    public Grid grid()
    {
        return placement.grid();
    }

    public Crs crs()
    {
        return placement.crs();
    }

    /**
     * A step as a file of one band, whose chunks go through the node's cache.
     */
    public RasterFile step(long step)
    {
        return new StepFile(this, window -> Slab.readCached(this, step, window));
    }

    Map<String, String> tags()
    {
        return tags;
    }

    SampleRules rules()
    {
        return rules;
    }

    boolean southFirst()
    {
        return placement.southFirst();
    }

    int[] stepShape()
    {
        return Arrays.stream(others).map(i -> layout.variable().dimensions().get(i).length()).toArray();
    }

    /**
     * How many steps a chunk spans, along each dimension that is not the map's.
     */
    int[] stepsPerChunk()
    {
        int[] lengths = stepShape();
        return IntStream.range(0, others.length).map(i -> Math.max(1, Math.min(chunkShape[others[i]], lengths[i]))).toArray();
    }

    public long stepsInChunk()
    {
        return Positions.count(stepsPerChunk());
    }

    int chunkWidth()
    {
        return chunkShape[layout.x()];
    }

    int chunkHeight()
    {
        return chunkShape[layout.y()];
    }

    public long chunkBytes()
    {
        return Positions.count(chunkShape) * rules.type().bytes();
    }

    Chunk readShuffled(int[] position)
    {
        return guard(file(), () -> chunks.readShuffled(position));
    }

    Chunk readCached(int[] position)
    {
        return cube.cache().get(ImmutableList.of(name(), Ints.asList(position)), Chunk.class, () -> readShuffled(position).unshuffled(), chunk -> chunk.data().capacity());
    }

    long retainedBytes()
    {
        // It keeps the cube's header alive, which the cache counts once for all layers
        return INSTANCE_BYTES + tags.values().stream().mapToLong(String::length).sum();
    }
}
