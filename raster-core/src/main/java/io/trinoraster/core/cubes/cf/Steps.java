package io.trinoraster.core.cubes.cf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.trinoraster.core.cubes.arrays.Coordinates;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.cubes.arrays.Variable;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * The time and the other coordinates of each step of a variable. Steps count in row-major order over the dimensions that are not the map's.
 */
public final class Steps
{
    private final int[] shape;
    private final Optional<Clock> clock;
    private final List<Labels> labels;

    /**
     * @param dimensions for each dimension of the time variable, its position among those of the steps, or -1 for one of length 1 that they lack
     */
    private record Clock(TimeUnits units, double[] values, int[] shape, int[] dimensions) {}

    private record Labels(String name, int dimension, IntToDoubleFunction values) {}

    public Steps(Layout layout, Coordinates coordinates)
    {
        List<Axis> axes = Arrays.stream(layout.others()).mapToObj(layout.axes()::get).toList();
        List<Dimension> dimensions = Lists.transform(axes, Axis::dimension);
        shape = dimensions.stream().mapToInt(Dimension::length).toArray();
        Optional<Variable> time = Stream.concat(axes.stream().flatMap(axis -> axis.variable().stream()), layout.named().stream())
                .filter(TimeUnits::areOf)
                .filter(variable -> variable.dimensions().stream().allMatch(dimension -> dimension.length() == 1 || dimensions.contains(dimension)))
                .min(Comparator.comparingInt(Steps::doubt));
        clock = time.flatMap(variable -> TimeUnits.of(variable)
                .map(units -> new Clock(units, coordinates.of(variable), variable.shape(), variable.dimensions().stream().mapToInt(dimensions::indexOf).toArray())));
        Optional<Variable> shown = time.filter(_ -> clock.isPresent());
        labels = IntStream.range(0, axes.size())
                .filter(i -> shown.isEmpty() || !isTold(axes.get(i), shown.get()))
                .mapToObj(i -> new Labels(dimensions.get(i).shortName(), i, axes.get(i).values(coordinates)))
                .collect(toImmutableList());
    }

    // A forecast has the time at which it was made, and the time for which it holds
    private static int doubt(Variable time)
    {
        return switch (time.attributes().keyword("standard_name")) {
            case "time" -> 0;
            case "forecast_reference_time" -> 2;
            default -> 1;
        };
    }

    // Whether the time says all that the dimension's own coordinate would
    private static boolean isTold(Axis axis, Variable time)
    {
        return time.dimensions().equals(ImmutableList.of(axis.dimension())) && axis.variable().map(variable -> variable.name().equals(time.name())).orElse(true);
    }

    public Optional<CubeTime> time(long step)
    {
        return clock.flatMap(present -> {
            int[] position = Positions.of(step, shape);
            int[] own = Arrays.stream(present.dimensions()).map(dimension -> dimension < 0 ? 0 : position[dimension]).toArray();
            return present.units().decode(present.values()[(int) Positions.number(own, present.shape())]);
        });
    }

    /**
     * By the name of each dimension but time's.
     */
    public Map<String, Double> coordinates(long step)
    {
        int[] position = Positions.of(step, shape);
        ImmutableMap.Builder<String, Double> result = ImmutableMap.builder();
        labels.forEach(axis -> result.put(axis.name(), axis.values().applyAsDouble(position[axis.dimension()])));
        return result.buildKeepingLast();
    }
}
