package io.trinoraster.core.algebra;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import io.trinoraster.core.editing.Alignment;
import io.trinoraster.core.editing.NoDataValues;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Runs Jiffle scripts over one raster, named {@code rast}, over two, named {@code rast0} and {@code rast1}, or over any number with names of their own.
 */
public final class MapAlgebra
{
    private static final int CACHED_BYTES = 20 << 20;
    private static final int BYTES_PER_CHARACTER = 100;
    private static final Cache<Source, Script> SCRIPTS = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_BYTES)
            .<Source, Script>weigher((source, _) -> source.bytes())
            .build();
    private static final Cache<Call, Program> PROGRAMS = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_BYTES)
            .<Call, Program>weigher((call, program) -> call.source().bytes() + program.compiled().bytes())
            .build();

    private record Source(String text, InputNames inputs)
    {
        int bytes()
        {
            return BYTES_PER_CHARACTER * text.length() + inputs.explanation().length();
        }
    }

    private record Call(Source source, Program.Signature signature) {}

    private MapAlgebra() {}

    public static Raster run(List<Raster> rasters, PixelType type, String script, OptionalDouble noData, long bandCount)
    {
        Alignment.checkSameGrid(rasters.getFirst(), rasters.getLast());
        return run(new Source(script, rasters.size() == 1 ? InputNames.ONE : InputNames.TWO), rasters, type, noData, bandCount);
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
        List<Integer> used = parse(new Source(script, InputNames.ofKeys(names))).inputsUsed();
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
        Source source = new Source(script, InputNames.ofKeys(ImmutableList.copyOf(named.keySet())));
        if (bandCount == 1 && compile(source, rasters, type, noData, 1).deferrable()) {
            ScriptPixels deferred = new ScriptPixels(script, Maps.transformValues(named, ScriptPixels::bare), type, noData);
            if (deferred.isWorthKeeping()) {
                NoDataValues.checkHeld(type, noData);
                return placed.withBands(type, ImmutableList.of(new Band(BandInfo.PLAIN.withNoData(noData), deferred)));
            }
        }
        return placed.withBands(type, run(source, rasters, type, noData, bandCount).bands());
    }

    static Stream<Band> bandsRead(ScriptPixels deferred)
    {
        List<Raster> rasters = ImmutableList.copyOf(deferred.inputs().values());
        return compile(deferred).bands().stream().map(feed -> rasters.get(feed.raster()).bands().get(feed.band()));
    }

    static Pixels compute(ScriptPixels deferred)
    {
        List<Raster> rasters = ImmutableList.copyOf(deferred.inputs().values());
        // One call may read many such bands in turn, so their strips must not add up
        return (Pixels) compile(deferred).run(rasters, deferred.type(), deferred.noData(), 1, MemoryBudget::reserveCopies).getFirst().source();
    }

    private static Raster run(Source source, List<Raster> rasters, PixelType type, OptionalDouble noData, long bandCount)
    {
        Raster first = rasters.getFirst();
        NoDataValues.checkHeld(type, noData);
        Raster.checkBandCount(bandCount);
        Program program = compile(source, rasters, type, noData, (int) bandCount);
        Limits.reserveResult(first.grid().width(), first.grid().height(), bandCount, type);
        return first.withBands(type, program.run(rasters, type, noData, (int) bandCount, MemoryBudget::reserve));
    }

    private static Program compile(ScriptPixels deferred)
    {
        Source source = new Source(deferred.script(), InputNames.ofKeys(ImmutableList.copyOf(deferred.inputs().keySet())));
        return compile(source, ImmutableList.copyOf(deferred.inputs().values()), deferred.type(), deferred.noData(), 1);
    }

    private static Program compile(Source source, List<Raster> rasters, PixelType type, OptionalDouble noData, int bandCount)
    {
        return cached(PROGRAMS, new Call(source, Program.Signature.of(rasters, type, noData, bandCount)), call -> ScriptCompiler.compile(parse(call.source()), call.signature()));
    }

    private static Script parse(Source source)
    {
        return cached(SCRIPTS, source, key -> ScriptParser.parse(key.text(), key.inputs()));
    }

    // Without a lock, so that no query waits for another's script
    private static <K, V> V cached(Cache<K, V> cache, K key, Function<K, V> make)
    {
        V value = cache.getIfPresent(key);
        if (value == null) {
            value = make.apply(key);
            cache.put(key, value);
        }
        return value;
    }
}
