package io.trinoraster.core.cubes;

import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.cubes.cf.Layout;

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
            return gridded()
                    .filter(variable -> !bounds.contains(variable.name()) && Layout.of(contents, variable).isData())
                    .map(Variable::name)
                    .collect(toImmutableList());
        });
    }

    /**
     * The variables of numbers that have at least two dimensions.
     */
    public Stream<Variable> gridded()
    {
        return guard(name(), contents::variables).stream().filter(Layout::isGridded);
    }

    public String describeVariables()
    {
        return gridded().limit(LISTED_VARIABLES).map(Variable::toString).collect(joining("; "));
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
        return guard(name(), () -> Layout.of(contents, variable));
    }

    private Optional<Variable> lookUp(String name)
    {
        return guard(name(), () -> contents.find(name.startsWith("/") ? name.substring(1) : name)).filter(Layout::isGridded);
    }
}
