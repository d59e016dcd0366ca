package io.trinoraster.core.formats.netcdf;

import com.google.common.collect.ImmutableSet;
import io.trinoraster.core.formats.netcdf.Variable.Dimension;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

import static com.google.common.base.Ascii.toLowerCase;
import static io.trinoraster.core.formats.netcdf.NetCdf.refusal;
import static java.lang.Math.abs;
import static java.lang.Math.max;

/**
 * A dimension with its coordinate variable, if the file has one.
 */
record Axis(String file, Dimension dimension, Optional<Variable> variable)
{
    private static final Set<String> LONGITUDE_NAMES = ImmutableSet.of("lon", "longitude");
    // Of a pixel
    private static final double TOLERANCE = 0.01;

    static Axis of(Contents contents, Dimension dimension)
    {
        return new Axis(contents.file(), dimension, Optional.ofNullable(contents.variables().get(dimension.name()))
                .filter(variable -> variable.type().isPresent() && variable.dimensions().size() == 1 && variable.dimensions().getFirst().equals(dimension)));
    }

    String unit()
    {
        return toLowerCase(variable.flatMap(present -> present.attributes().text("units")).orElse(""));
    }

    boolean isLongitude()
    {
        return unit().matches("degrees?_?e(ast)?") || (unit().matches("(degrees?)?") && LONGITUDE_NAMES.contains(toLowerCase(dimension.name())));
    }

    boolean runsEast()
    {
        return isLongitude() || dimension.name().equalsIgnoreCase("x");
    }

    /**
     * The coordinates, or the numbers from 1 where there are none.
     */
    double[] coordinates()
    {
        if (variable.isEmpty()) {
            double[] numbers = new double[dimension.length()];
            Arrays.setAll(numbers, i -> i + 1);
            return numbers;
        }
        variable.get().reserve(file, Double.BYTES);
        double scale = variable.get().attributes().first("scale_factor").orElse(1);
        double offset = variable.get().attributes().first("add_offset").orElse(0);
        return Arrays.stream(variable.get().type().orElseThrow().readAll(variable.get().loader().get())).map(value -> value * scale + offset).toArray();
    }

    /**
     * Refuses coordinates that no grid can stand for.
     */
    Spacing spacing()
    {
        double[] centers = coordinates();
        double step = (centers[centers.length - 1] - centers[0]) / (centers.length - 1);
        // A float32 cannot place the fine pixels of a large grid any better
        double precision = variable.orElseThrow().type().orElseThrow() == NumberType.FLOAT ? 2 * Math.ulp((float) max(abs(centers[0]), abs(centers[centers.length - 1]))) : 0;
        for (int i = 0; i < centers.length; i++) {
            if (step == 0 || !(abs(centers[i] - centers[0] - i * step) <= TOLERANCE * abs(step) + precision)) {
                throw refusal(file, "a grid needs at least two evenly spaced coordinates along %s. Regrid it with gdalwarp first", dimension.name());
            }
        }
        return new Spacing(centers[0] - step / 2, centers[centers.length - 1] + step / 2, step);
    }

    /**
     * From the outer edge of the first pixel to that of the last.
     */
    record Spacing(double start, double end, double step) {}
}
