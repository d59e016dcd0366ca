package io.trinoraster.core.cubes.cf;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.Coordinates;
import io.trinoraster.core.cubes.arrays.NumberType;
import io.trinoraster.core.cubes.arrays.Positions;
import io.trinoraster.core.cubes.arrays.Variable;
import io.trinoraster.core.cubes.cf.Axis.Direction;
import io.trinoraster.core.cubes.cf.Layout.LonLat;
import io.trinoraster.core.cubes.cf.Placement.Scatter;
import io.trinoraster.core.geolocation.GeolocationArrays;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Geolocation;
import io.trinoraster.core.model.Grid;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoraster.core.cubes.arrays.Refusals.refusal;
import static java.lang.Math.abs;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.multiplyExact;

/**
 * Finds a variable's place, by the conventions of CF, GeoZarr and GDAL.
 */
final class Placer
{
    private final Layout layout;
    private final Coordinates coordinates;
    private final Contents contents;
    private final Axis x;
    private final Axis y;
    private final GridMapping mapping;

    Placer(Layout layout, Coordinates coordinates)
    {
        this.layout = layout;
        this.coordinates = coordinates;
        this.contents = coordinates.contents();
        this.x = layout.axes().get(layout.x());
        this.y = layout.axes().get(layout.y());
        this.mapping = GridMapping.of(contents, layout);
    }

    Placement place()
    {
        Optional<Placement> byAxes = x.variable().isPresent() && y.variable().isPresent() ? Optional.of(byAxes()) : mapping.transform(layout.width(), layout.height()).map(this::byTransform);
        if (layout.positions().isPresent() && byAxes.filter(placement -> CoordinateSystems.canTransform(placement.crs())).isEmpty()) {
            return byPositions(layout.positions().get());
        }
        return byAxes.orElseGet(() -> new Placement(pixelGrid(), Placement.nowhere("no coordinates in the file"), false, Optional.empty()));
    }

    private Grid pixelGrid()
    {
        return Grid.unreferenced(layout.width(), layout.height());
    }

    private Placement byTransform(Grid grid)
    {
        return new Placement(grid, mapping.crs(1, grid.worldX(0, 0), grid.worldX(grid.width(), 0)).orElse(Crs.NONE), false, Optional.empty());
    }

    private Placement byAxes()
    {
        Variable xVariable = x.variable().orElseThrow();
        Variable yVariable = y.variable().orElseThrow();
        boolean lonLat = x.isGeographic(Direction.EAST) && !mapping.isRotated() && (y.isGeographic(Direction.NORTH) || y.unit().matches("(degrees?)?"));
        boolean angles = lonLat || mapping.isRotated();
        double[] xs = angles ? degrees(xVariable, coordinates.of(xVariable)) : coordinates.of(xVariable);
        double[] ys = angles ? degrees(yVariable, coordinates.of(yVariable)) : coordinates.of(yVariable);
        Optional<Spacing> across = angles ? Spacing.ofLongitudes(xs, xVariable.type().orElseThrow()) : Spacing.of(xs, xVariable.type().orElseThrow());
        Optional<Spacing> down = Spacing.of(ys, yVariable.type().orElseThrow());

        double west = across.map(spacing -> spacing.at(0)).orElse(xs[0]);
        double east = across.map(spacing -> spacing.at(xs.length - 1)).orElse(xs[xs.length - 1]);
        Crs crs = lonLat ? mapping.geographicCrs() : mapping.crs(mapping.metresPer(x.unit()).orElse(1), west, east).orElseGet(this::unstatedCrs);
        double factor = angles ? 1 : unitsOfCrs(crs);
        if (across.isPresent() && down.isPresent()) {
            return northUp(widened(across.get(), x, down.get(), y).times(factor), widened(down.get(), y, across.get(), x).times(factor), crs);
        }
        String reason = "no evenly spaced coordinates along " + (across.isEmpty() ? x : y).dimension().name();
        return new Placement(pixelGrid(), crs, false, Optional.of(new Scatter(reason, () -> mesh(xs, ys, factor, crs))));
    }

    private Crs unstatedCrs()
    {
        boolean angles = x.isGeographic(Direction.EAST) || y.isGeographic(Direction.NORTH) || x.isTime() || y.isTime() || x.unit().startsWith("deg");
        return angles ? Placement.nowhere("axes that are not longitude and latitude") : Crs.NONE;
    }

    private double unitsOfCrs(Crs crs)
    {
        if (!CoordinateSystems.canTransform(crs) || CoordinateSystems.isGeographic(crs)) {
            return 1;
        }
        OptionalDouble metres = mapping.metresPer(x.unit());
        if (metres.isEmpty() && !x.unit().matches("|1|none|unknown")) {
            throw refusal(contents.file(), "the unit '%s' of %s is no length that its projection can have", x.unit(), x.dimension().name());
        }
        double factor = metres.isPresent() ? metres.getAsDouble() / CoordinateSystems.unitInMetres(crs) : 1;
        // The two kinds of feet go by one name
        return abs(factor - 1) < 1e-5 ? 1 : factor;
    }

    private static double[] degrees(Variable variable, double[] angles)
    {
        return variable.attributes().keyword("units").startsWith("rad") ? Arrays.stream(angles).map(Math::toDegrees).toArray() : angles;
    }

    /**
     * A single row or column is as wide as the file says, or else square.
     */
    private Spacing widened(Spacing spacing, Axis axis, Spacing other, Axis otherAxis)
    {
        if (spacing.count() > 1) {
            return spacing;
        }
        double size = statedSize(axis).orElseGet(() -> other.count() > 1 ? abs(other.step()) : statedSize(otherAxis).orElseThrow(() -> refusal(
                contents.file(), "%s is a single cell, and its coordinates have no bounds that tell its size. Cut out at least two cells", layout.variable())));
        return spacing.withStep(size);
    }

    private OptionalDouble statedSize(Axis axis)
    {
        Variable variable = axis.variable().orElseThrow();
        Stream<Double> bounds = variable.attributes().text("bounds").stream()
                .flatMap(name -> contents.resolve(variable, name))
                .filter(found -> found.type().isPresent() && Positions.count(found.shape()) == 2)
                .map(found -> degrees(variable, coordinates.of(found)))
                .map(edges -> abs(edges[1] - edges[0]));
        Stream<Double> transform = mapping.transform(1, 1).stream().map(grid -> abs(axis == x ? grid.scaleX() : grid.scaleY()));
        DoubleStream resolution = contents.attributes().first(axis == x ? "geospatial_lon_resolution" : "geospatial_lat_resolution").stream().filter(_ -> x.isGeographic(Direction.EAST));
        return DoubleStream.concat(Stream.concat(bounds, transform).mapToDouble(Double::doubleValue), resolution).filter(size -> size > 0).findFirst();
    }

    private static Placement northUp(Spacing across, Spacing down, Crs crs)
    {
        double top = max(down.at(-0.5), down.at(down.count() - 0.5));
        return new Placement(new Grid(across.count(), down.count(), across.at(-0.5), top, across.step(), -abs(down.step()), 0, 0), crs, down.step() > 0, Optional.empty());
    }

    private Geolocation mesh(double[] xs, double[] ys, double factor, Crs crs)
    {
        if (!CoordinateSystems.canTransform(crs)) {
            throw refusal(contents.file(), "%s has uneven coordinates and no CRS that can be transformed", layout.variable());
        }
        Limits.reserveResult("The positions of the pixels of " + contents.file(), 2.0 * xs.length * ys.length * Double.BYTES, WayOut.RAISE_LIMIT);
        double[] longitudes = new double[xs.length * ys.length];
        double[] latitudes = new double[longitudes.length];
        CrsTransform transform = CrsTransform.between(crs, Crs.WGS84);
        double[] point = new double[2];
        for (int i = 0; i < longitudes.length; i++) {
            point[0] = xs[i % xs.length] * factor;
            point[1] = ys[i / xs.length] * factor;
            transform.transform(point, 1);
            longitudes[i] = point[0];
            latitudes[i] = point[1];
        }
        return new GeolocationArrays(xs.length, ys.length, longitudes, latitudes);
    }

    /**
     * Positions in two dimensions are often just a regular grid, written out in full.
     */
    private Placement byPositions(LonLat positions)
    {
        int width = layout.width();
        double[] longitudes = plane(positions.longitudes());
        double[] latitudes = plane(positions.latitudes());
        NumberType type = positions.longitudes().type().orElseThrow();
        double[] firstRow = Arrays.copyOf(longitudes, width);
        double[] firstColumn = IntStream.range(0, layout.height()).mapToDouble(row -> latitudes[row * width]).toArray();
        Optional<Spacing> across = Spacing.ofLongitudes(firstRow, type).filter(spacing -> spacing.count() > 1);
        Optional<Spacing> down = Spacing.of(firstColumn, type).filter(spacing -> spacing.count() > 1);
        if (across.isPresent() && down.isPresent()) {
            double acrossTolerance = across.get().tolerance(Spacing.precision(firstRow, type));
            double downTolerance = down.get().tolerance(Spacing.precision(firstColumn, type));
            if (IntStream.range(0, longitudes.length).allMatch(i -> abs(longitudes[i] - firstRow[i % width]) <= acrossTolerance && abs(latitudes[i] - firstColumn[i / width]) <= downTolerance)) {
                return northUp(across.get(), down.get(), mapping.geographicCrs());
            }
        }
        Optional<Grid> skewed = skewedGrid(longitudes, latitudes);
        if (skewed.isPresent()) {
            return new Placement(skewed.get(), mapping.geographicCrs(), false, Optional.empty());
        }
        String reason = "a curvilinear grid, placed by the two-dimensional longitudes and latitudes in %s and %s".formatted(positions.longitudes().name(), positions.latitudes().name());
        return new Placement(pixelGrid(), Crs.WGS84, false, Optional.of(new Scatter(reason, () -> geolocation(positions))));
    }

    /**
     * The grid through three corners, if every other centre lies on it too.
     */
    private Optional<Grid> skewedGrid(double[] longitudes, double[] latitudes)
    {
        int width = layout.width();
        int height = layout.height();
        double scaleX = (longitudes[width - 1] - longitudes[0]) / (width - 1);
        double skewY = (latitudes[width - 1] - latitudes[0]) / (width - 1);
        double skewX = (longitudes[(height - 1) * width] - longitudes[0]) / (height - 1);
        double scaleY = (latitudes[(height - 1) * width] - latitudes[0]) / (height - 1);
        double determinant = scaleX * scaleY - skewX * skewY;
        if (!Double.isFinite(determinant) || determinant == 0) {
            return Optional.empty();
        }
        Grid grid = new Grid(width, height, longitudes[0] - (scaleX + skewX) / 2, latitudes[0] - (skewY + scaleY) / 2, scaleX, scaleY, skewX, skewY);
        return Optional.of(grid).filter(_ -> IntStream.range(0, longitudes.length).allMatch(i -> {
            int row = i / width;
            return abs(grid.column(longitudes[i], latitudes[i]) - 0.5 - i % width) <= Spacing.TOLERANCE && abs(grid.row(longitudes[i], latitudes[i]) - 0.5 - row) <= Spacing.TOLERANCE;
        }));
    }

    private Geolocation geolocation(LonLat positions)
    {
        return new GeolocationArrays(layout.width(), layout.height(), plane(positions.longitudes()), plane(positions.latitudes()));
    }

    /**
     * In degrees, row by row. Some models repeat their positions for each step.
     */
    private double[] plane(Variable positions)
    {
        int size = multiplyExact(layout.width(), layout.height());
        int[] shape = positions.shape();
        // The first two steps tell a grid that stays from one that follows a storm
        for (int i = 0; i < shape.length - 2; i++) {
            shape[i] = min(shape[i], 2);
        }
        double[] values = degrees(positions, coordinates.of(positions, shape));
        if (IntStream.range(size, values.length).anyMatch(i -> Double.compare(values[i], values[i % size]) != 0)) {
            throw refusal(contents.file(), "the positions in %s change from step to step. Write each step to a file of its own", positions);
        }
        boolean turned = positions.dimensions().getLast().equals(y.dimension());
        return IntStream.range(0, size).mapToDouble(i -> values[turned ? i % layout.width() * layout.height() + i / layout.width() : i]).toArray();
    }
}
