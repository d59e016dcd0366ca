package io.trinoraster.core.cubes;

import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.cubes.cf.Layout;
import io.trinoraster.core.model.RasterException;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.trinoraster.core.cubes.arrays.Refusals.guard;
import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.util.stream.Collectors.joining;

/**
 * An opened NetCDF file or Zarr store. Thread-safe.
 */
public record Cube(Contents contents, CubeCache cache)
{
    private static final int LISTED_VARIABLES = 50;

    public String name()
    {
        return contents.file();
    }

    public boolean has(String variable)
    {
        return lookUp(variable).isPresent();
    }

    /**
     * The names of the variables that hold data on the map's axes.
     */
    public List<String> mapVariables()
    {
        return guard(name(), () -> {
            Set<String> bounds = contents.variables().stream()
                    .flatMap(variable -> variable.attributes().text("bounds").stream().flatMap(name -> contents.resolve(variable, name).limit(1)))
                    .map(Variable::name)
                    .collect(toImmutableSet());
            List<Variable> data = arrays()
                    .filter(variable -> !bounds.contains(variable.name()) && Layout.of(contents, variable).isData())
                    .toList();
            if (!data.isEmpty() && data.stream().noneMatch(Layout::isGridded)) {
                throw unsupported(data.getFirst());
            }
            return data.stream().filter(Layout::isGridded).map(Variable::name).collect(toImmutableList());
        });
    }

    /**
     * The variables of numbers that have at least two dimensions.
     */
    public Stream<Variable> gridded()
    {
        return arrays().filter(Layout::isGridded);
    }

    private Stream<Variable> arrays()
    {
        return guard(name(), contents::variables).stream().filter(variable -> variable.rank() >= 2);
    }

    public String describeVariables()
    {
        String list = arrays().limit(LISTED_VARIABLES)
                .map(variable -> variable.type().isPresent() ? variable.toString() : "%s of the unsupported type %s".formatted(variable, variable.typeName()))
                .collect(joining("; "));
        return list.isEmpty() ? "no variable of two or more dimensions" : list;
    }

    public Layer layer(String variable)
    {
        return cache.get(variable, Layer.class, () -> layer(layout(variable)), Layer::retainedBytes);
    }

    public Layer layer(Layout layout)
    {
        return guard(name(), () -> new Layer(this, layout));
    }

    public Layout layout(String name)
    {
        Variable variable = lookUp(name).orElseThrow(() -> refusal(name(), "it has no grid of numbers named '%s'. It has: %s", name, describeVariables()));
        if (variable.type().isEmpty()) {
            throw unsupported(variable);
        }
        return guard(name(), () -> Layout.of(contents, variable));
    }

    private RasterException unsupported(Variable variable)
    {
        return refusal(name(), "%s has the type %s, which is not supported", variable, variable.typeName());
    }

    private Optional<Variable> lookUp(String name)
    {
        return guard(name(), () -> contents.find(name.startsWith("/") ? name.substring(1) : name)).filter(variable -> variable.rank() >= 2);
    }
}
