package io.trinoraster.core.algebra;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import io.trinoraster.core.editing.Alignment;
import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;

/**
 * Runs Jiffle scripts over one raster, named {@code rast}, over two, named {@code rast0} and {@code rast1}, or over any number with names of their own.
 */
public final class MapAlgebra
{
    // In characters and steps, each of which stands for at most some hundred bytes
    private static final int CACHE_WEIGHT = 400_000;
    private static final Cache<Source, Compiled> SCRIPTS = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHE_WEIGHT)
            .<Source, Compiled>weigher((source, compiled) -> source.text().length() + source.inputs().explanation().length() + compiled.program().map(program -> program.steps().size()).orElse(0))
            .build();

    private record Source(String text, InputNames inputs) {}

    private record Compiled(Script script, Optional<BlockProgram> program) {}

    private MapAlgebra() {}

    public static Raster run(List<Raster> rasters, PixelType type, String script, OptionalDouble noData, long bandCount)
    {
        Alignment.checkSameGrid(rasters.getFirst(), rasters.getLast());
        return run(compile(new Source(script, rasters.size() == 1 ? InputNames.ONE : InputNames.TWO)), rasters, type, noData, bandCount);
    }

    /**
     * Which of the keys a script reads, in alphabetical order. If it reads none, the first key stands for the grid.
     */
    public static List<String> keysUsed(String script, Set<String> keys)
    {
        if (keys.isEmpty()) {
            throw invalid("The map of rasters is empty");
        }
        List<String> names = ImmutableList.sortedCopyOf(keys);
        List<Integer> used = compile(new Source(script, InputNames.ofKeys(names))).script().inputsUsed();
        return used.isEmpty() ? names.subList(0, 1) : used.stream().map(names::get).collect(toImmutableList());
    }

    /**
     * Takes the rasters of {@link #keysUsed}. Over references to files the result may be a reference too.
     */
    public static Raster run(Map<String, Raster> named, PixelType type, String script, OptionalDouble noData, long bandCount)
    {
        List<Raster> rasters = ImmutableList.copyOf(named.values());
        Raster placed = rasters.stream().filter(raster -> !raster.crs().isNone()).findFirst().orElse(rasters.getFirst());
        rasters.forEach(raster -> Alignment.checkSameGrid(placed, raster));
        Compiled compiled = compile(new Source(script, InputNames.ofKeys(ImmutableList.copyOf(named.keySet()))));
        if (bandCount == 1 && compiled.program().filter(program -> program.deferrable() && program.fits(rasters, 1)).isPresent()) {
            ScriptPixels deferred = new ScriptPixels(script, Maps.transformValues(named, ScriptPixels::bare), type, noData);
            if (deferred.isWorthKeeping()) {
                NoDataValues.checkHeld(type, noData);
                return placed.withBands(type, ImmutableList.of(new Band(BandInfo.PLAIN.withNoData(noData), deferred)));
            }
        }
        return placed.withBands(type, run(compiled, rasters, type, noData, bandCount).bands());
    }

    static Stream<Band> bandsRead(ScriptPixels deferred)
    {
        Script script = compile(new Source(deferred.script(), InputNames.ofKeys(ImmutableList.copyOf(deferred.inputs().keySet())))).script();
        return Streams.zip(deferred.inputs().values().stream(), script.bandsRead().stream(), (input, read) -> read.map(bands -> bands.stream().map(input.bands()::get)).orElseGet(input.bands()::stream))
                .flatMap(bands -> bands);
    }

    static Pixels compute(ScriptPixels deferred)
    {
        Compiled compiled = compile(new Source(deferred.script(), InputNames.ofKeys(ImmutableList.copyOf(deferred.inputs().keySet()))));
        // One call may read many such bands in turn, so their strips must not add up
        ScriptInputs inputs = new ScriptInputs(ImmutableList.copyOf(deferred.inputs().values()), compiled.script(), MemoryBudget::reserveCopies);
        ScriptEvaluator machine = BlockEvaluator.withOwnRegisters(compiled.program().orElseThrow(), inputs);
        return (Pixels) compute(machine, inputs, deferred.type(), deferred.noData(), 1).getFirst().source();
    }

    private static Raster run(Compiled compiled, List<Raster> rasters, PixelType type, OptionalDouble noData, long bandCount)
    {
        Raster first = rasters.getFirst();
        NoDataValues.checkHeld(type, noData);
        Raster.checkBandCount(bandCount);
        Limits.reserveResult(first.grid().width(), first.grid().height(), bandCount, type);

        ScriptInputs inputs = new ScriptInputs(rasters, compiled.script(), MemoryBudget::reserve);
        ScriptEvaluator machine = compiled.program()
                .filter(program -> program.fits(rasters, (int) bandCount))
                .<ScriptEvaluator>map(program -> BlockEvaluator.withKeptRegisters(program, inputs))
                .orElseGet(() -> new PixelEvaluator(compiled.script(), inputs, (int) bandCount));
        return first.withBands(type, compute(machine, inputs, type, noData, (int) bandCount));
    }

    static List<Band> compute(ScriptEvaluator machine, ScriptInputs inputs, PixelType type, OptionalDouble noData, int bandCount)
    {
        Grid grid = inputs.grid();
        Pixels[] results = new Pixels[bandCount];
        Arrays.setAll(results, _ -> Pixels.allocate(type, grid.width(), grid.height(), noData));
        for (int row = 0; row < grid.height(); row += inputs.stripHeight()) {
            inputs.dropIdleStrips();
            int end = min(grid.height(), row + inputs.stripHeight()) * grid.width();
            for (int offset = row * grid.width(); offset < end; offset += ScriptEvaluator.BLOCK_PIXELS) {
                Cancellation.poll();
                machine.computeBlock(offset, min(ScriptEvaluator.BLOCK_PIXELS, end - offset), results);
            }
        }
        Band[] bands = new Band[bandCount];
        Arrays.setAll(bands, index -> Band.of(results[index]));
        return ImmutableList.copyOf(bands);
    }

    private static Compiled compile(Source source)
    {
        Compiled compiled = SCRIPTS.getIfPresent(source);
        if (compiled == null) {
            Script script = ScriptParser.parse(source.text(), source.inputs());
            compiled = new Compiled(script, BlockCompiler.compile(script));
            SCRIPTS.put(source, compiled);
        }
        return compiled;
    }
}
