package io.trinoraster.core.cubes;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import io.trinoraster.core.cubes.arrays.Attributes;
import io.trinoraster.core.cubes.arrays.Chunk;
import io.trinoraster.core.cubes.arrays.Chunks;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Variable;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A cube in memory, for what follows from attributes and coordinates alone.
 */
final class MadeCube
        implements Contents
{
    private final Map<String, Variable> variables = new LinkedHashMap<>();

    /**
     * @param declaration as in {@code v(lat=2, lon=3)}
     * @param attributes names and values in turn. An Integer is of the variable's own type, and a Double or a double[] is a float
     */
    MadeCube add(String declaration, NumberType type, double[] values, Object... attributes)
    {
        List<String> words = Splitter.on(CharMatcher.anyOf("(=, )")).omitEmptyStrings().splitToList(declaration);
        List<Dimension> dimensions = Lists.partition(words.subList(1, words.size()), 2).stream().map(pair -> new Dimension(pair.getFirst(), Integer.parseInt(pair.getLast()))).toList();
        Attributes given = new Attributes();
        for (int i = 0; i < attributes.length; i += 2) {
            String name = (String) attributes[i];
            switch (attributes[i + 1]) {
                case Integer number -> given.put(name, type, number);
                case Double number -> given.put(name, NumberType.DOUBLE, number);
                case double[] numbers -> given.put(name, NumberType.DOUBLE, numbers);
                default -> given.put(name, (String) attributes[i + 1]);
            }
        }
        ByteBuffer data = ByteBuffer.allocate(values.length * type.bytes());
        for (int i = 0; i < values.length; i++) {
            type.write(data.slice(i * type.bytes(), type.bytes()), values[i]);
        }
        int[] shape = dimensions.stream().mapToInt(Dimension::length).toArray();
        variables.put(words.getFirst(), new Variable(words.getFirst(), dimensions, Optional.of(type), type.name(), given, () -> new OneChunk(shape, Chunk.of(data, shape, type))));
        return this;
    }

    MadeCube axis(String name, String units, double... values)
    {
        return add("%s(%s=%s)".formatted(name, name, values.length), NumberType.DOUBLE, values, "units", units);
    }

    Cube open()
    {
        return new Cube(this, CubeCache.NONE);
    }

    private record OneChunk(int[] shape, Chunk chunk)
            implements Chunks
    {
        @Override
        public Chunk read(int[] position)
        {
            return chunk;
        }
    }

    @Override
    public String file()
    {
        return "made.nc";
    }

    @Override
    public Attributes attributes()
    {
        return new Attributes();
    }

    @Override
    public Optional<Variable> find(String path)
    {
        return Optional.ofNullable(variables.get(path));
    }

    @Override
    public Collection<Variable> variables()
    {
        return variables.values();
    }

    @Override
    public boolean hasDefaultFill()
    {
        return true;
    }
}
