package io.trinoraster.core.cubes.arrays;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Cancellation;

import java.util.Map;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.trinoraster.core.cubes.arrays.Refusals.guard;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.lang.Math.min;

/**
 * Reads the small variables whole that say where and when values lie.
 */
public record Coordinates(Contents contents, CubeCache cache)
{
    private static final int MAX_CHUNKS = 2_000_000;
    // A time axis often has a chunk, and so a request, for each step
    private static final int FEW_CHUNKS = 8;
    private static final int SMALL_CHUNK_VALUES = 4096;
    private static final int REQUESTS_AT_ONCE = 16;

    /**
     * All values in row-major order, with scale and offset applied, and NaN for missing ones. The result is shared.
     */
    public double[] of(Variable variable)
    {
        return of(variable, variable.shape());
    }

    /**
     * The same for the box of this shape in the variable's first corner.
     */
    public double[] of(Variable variable, int[] shape)
    {
        return cache.get(ImmutableList.of(variable.name(), Ints.asList(shape)), double[].class, () -> guard(contents.file(), () -> load(variable, shape)), values -> (long) values.length * Double.BYTES);
    }

    private double[] load(Variable variable, int[] shape)
    {
        Chunks chunks = variable.chunks().get();
        int[] chunkShape = chunks.shape();
        int[] counts = Positions.pieces(shape, chunkShape);
        long count = Positions.count(counts);
        long size = Positions.count(shape);
        if (size > Limits.maxValueBytes() / Double.BYTES || count > MAX_CHUNKS) {
            throw refusal(contents.file(), "the coordinates %s take more than raster.max-value-size, or more than %s chunks", variable, MAX_CHUNKS);
        }
        MemoryBudget.reserve(size * Double.BYTES);
        MemoryBudget.reserveCopies(2 * Positions.count(chunkShape) * Double.BYTES);
        double[] values = new double[(int) size];
        NumberType type = variable.type().orElseThrow();
        Function<int[], Map.Entry<int[], Chunk>> reader = position -> Map.entry(position, chunks.read(position));
        Stream<int[]> positions = LongStream.range(0, count).mapToObj(number -> Positions.of(number, counts));
        boolean together = count > FEW_CHUNKS && Positions.count(chunkShape) <= SMALL_CHUNK_VALUES;
        (together ? positions.gather(Gatherers.mapConcurrent(REQUESTS_AT_ONCE, reader)) : positions.map(reader)).forEach(entry -> {
            Cancellation.poll();
            paste(entry.getValue(), type, entry.getKey(), chunkShape, values, shape);
        });
        unpack(variable, values);
        return values;
    }

    private static void paste(Chunk chunk, NumberType type, int[] position, int[] chunkShape, double[] values, int[] shape)
    {
        int[] extent = IntStream.range(0, shape.length).map(i -> min(chunkShape[i], shape[i] - position[i] * chunkShape[i])).toArray();
        long count = Positions.count(extent);
        for (int number = 0; number < count; number++) {
            int[] inside = Positions.of(number, extent);
            int from = 0;
            int to = 0;
            for (int i = 0; i < shape.length; i++) {
                from += inside[i] * chunk.strides()[i];
                to = to * shape[i] + position[i] * chunkShape[i] + inside[i];
            }
            values[to] = type.read(chunk.data(), from);
        }
    }

    private void unpack(Variable variable, double[] values)
    {
        Attributes attributes = variable.attributes();
        NumberType type = variable.type().orElseThrow();
        // Zarr's writers fill with 0 unless told otherwise, and 0 is the equator or the first step
        double fill = type.narrow(attributes.first("_FillValue").stream().filter(value -> value != 0).findAny().orElse(contents.hasDefaultFill() ? type.defaultFill() : Double.NaN));
        double missing = type.narrow(attributes.first("missing_value").orElse(Double.NaN));
        double scale = attributes.first("scale_factor").orElse(1);
        double offset = attributes.first("add_offset").orElse(0);
        for (int i = 0; i < values.length; i++) {
            values[i] = values[i] == fill || values[i] == missing ? Double.NaN : values[i] * scale + offset;
        }
    }
}
