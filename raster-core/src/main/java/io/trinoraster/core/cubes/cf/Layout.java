package io.trinoraster.core.cubes.cf;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.cubes.cf.Axis.Direction;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * What the dimensions of a variable mean. Finding it out reads no values.
 *
 * @param x with y, the positions of the map's dimensions among the variable's
 * @param onMap false if nothing but their order says that these two are the map's
 * @param named the variables that the attribute {@code coordinates} names
 * @param positions longitudes and latitudes that vary along both of the map's dimensions
 */
public record Layout(Variable variable, List<Axis> axes, int x, int y, boolean onMap, List<Variable> named, Optional<LonLat> positions)
{
    private static final int MAX_NAMED = 64;
    // Where models keep their positions without naming them
    private static final List<String> USUAL_NAMES = ImmutableList.of("lon", "lat", "longitude", "latitude", "nav_lon", "nav_lat", "XLONG", "XLAT", "lon_rho", "lat_rho");

    record LonLat(Variable longitudes, Variable latitudes) {}

    public static boolean isGridded(Variable variable)
    {
        return variable.rank() >= 2 && variable.type().isPresent();
    }

    public static Layout of(Contents contents, Variable variable)
    {
        List<Variable> named = resolve(contents, variable, variable.attributes().words("coordinates"));
        List<Axis> axes = axes(contents, variable, named);
        int x = last(axes, axis -> axis.runs(Direction.EAST), -1);
        int y = last(axes, axis -> axis.runs(Direction.NORTH), x);
        boolean complete = x >= 0 && y >= 0 && axes.get(x).isGeographic(Direction.EAST) && axes.get(y).isGeographic(Direction.NORTH);
        Optional<LonLat> positions = complete ? Optional.empty() : positions(variable, named);
        if (!complete && positions.isEmpty() && !variable.attributes().has("grid_mapping")) {
            positions = positions(variable, resolve(contents, variable, USUAL_NAMES)).or(() -> positionsInAnotherGroup(contents, variable));
        }
        if (positions.isPresent()) {
            List<Dimension> plane = plane(positions.get().longitudes());
            int first = variable.dimensions().indexOf(plane.getFirst());
            int second = variable.dimensions().indexOf(plane.getLast());
            boolean turned = first == x && second == y;
            return new Layout(variable, axes, turned ? first : second, turned ? second : first, true, named, positions);
        }
        boolean onMap = (x >= 0 && y >= 0) || variable.attributes().has("grid_mapping") || variable.attributes().has("spatial:transform");
        x = x >= 0 ? x : lastBesidesTime(axes, y);
        y = y >= 0 ? y : lastBesidesTime(axes, x);
        return new Layout(variable, axes, x, y, onMap, named, positions);
    }

    /**
     * With the map's dimensions as a user names them.
     */
    public Layout on(int newX, int newY)
    {
        boolean samePlane = ImmutableSet.of(x, y).equals(ImmutableSet.of(newX, newY));
        return new Layout(variable, axes, newX, newY, true, named, positions.filter(_ -> samePlane));
    }

    private static List<Variable> resolve(Contents contents, Variable variable, List<String> names)
    {
        return names.stream().limit(MAX_NAMED).flatMap(name -> contents.resolve(variable, name).limit(1)).collect(toImmutableList());
    }

    private static List<Axis> axes(Contents contents, Variable variable, List<Variable> named)
    {
        return variable.dimensions().stream().map(dimension -> Axis.of(contents, variable, dimension, named)).collect(toImmutableList());
    }

    private static int last(List<Axis> axes, Predicate<Axis> test, int taken)
    {
        return IntStream.range(0, axes.size()).filter(i -> i != taken && test.test(axes.get(i))).max().orElse(-1);
    }

    private static int lastBesidesTime(List<Axis> axes, int taken)
    {
        int index = last(axes, axis -> !axis.isTime(), taken);
        return index >= 0 ? index : last(axes, _ -> true, taken);
    }

    private static Optional<LonLat> positions(Variable variable, List<Variable> candidates)
    {
        List<Variable> fitting = candidates.stream().filter(candidate -> fits(variable, candidate)).toList();
        return fitting.stream().filter(Direction.EAST::isGeographic).findFirst().flatMap(longitudes -> fitting.stream()
                .filter(latitudes -> Direction.NORTH.isGeographic(latitudes) && latitudes.dimensions().equals(longitudes.dimensions()))
                .findFirst()
                .map(latitudes -> new LonLat(longitudes, latitudes)));
    }

    /**
     * As in NASA's swaths. Of several pairs, nothing says which is meant.
     */
    private static Optional<LonLat> positionsInAnotherGroup(Contents contents, Variable variable)
    {
        if (!contents.sharesDimensions()) {
            return Optional.empty();
        }
        List<Variable> candidates = contents.variables().stream()
                .filter(candidate -> !candidate.group().equals(variable.group()) && fits(variable, candidate))
                .filter(candidate -> Direction.EAST.isGeographic(candidate) || Direction.NORTH.isGeographic(candidate))
                .toList();
        return candidates.size() == 2 ? positions(variable, candidates) : Optional.empty();
    }

    private static boolean fits(Variable variable, Variable positions)
    {
        return isGridded(positions) && variable.dimensions().containsAll(positions.dimensions()) && ImmutableSet.copyOf(plane(positions)).size() == 2;
    }

    private static List<Dimension> plane(Variable positions)
    {
        return positions.dimensions().subList(positions.rank() - 2, positions.rank());
    }

    /**
     * Whether the variable holds data on the map, and not the map's own longitudes, latitudes or cell corners.
     */
    public boolean isData()
    {
        return onMap && !Direction.EAST.isGeographic(variable) && !Direction.NORTH.isGeographic(variable);
    }

    /**
     * The positions of the dimensions that are not the map's.
     */
    public int[] others()
    {
        return IntStream.range(0, axes.size()).filter(i -> i != x && i != y).toArray();
    }

    public int width()
    {
        return axes.get(x).dimension().length();
    }

    public int height()
    {
        return axes.get(y).dimension().length();
    }
}
