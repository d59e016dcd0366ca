package io.trinoraster.core.cubes.cf;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.cubes.arrays.Contents;
import io.trinoraster.core.cubes.arrays.Coordinates;
import io.trinoraster.core.cubes.arrays.Dimension;
import io.trinoraster.core.cubes.arrays.Variable;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static com.google.common.base.Ascii.toLowerCase;

/**
 * A dimension of a variable, with the variable that holds its coordinates if there is one.
 */
public record Axis(Dimension dimension, Optional<Variable> variable)
{
    enum Direction
    {
        EAST("degrees?_?e(ast)?", "longitude", "lon|long|longitude|lons|nav_lon|xlong(_[a-z])?|lon_rho|tlong|geolon", "x", "x|xc|rlon|easting|west_east|x_dim|xdim"),
        NORTH("degrees?_?n(orth)?", "latitude", "lat|latitude|lats|nav_lat|xlat(_[a-z])?|lat_rho|tlat|geolat", "y", "y|yc|rlat|northing|south_north|y_dim|ydim");

        private final Pattern units;
        private final String standardName;
        private final Pattern geographicNames;
        private final String letter;
        private final Pattern otherNames;

        Direction(String units, String standardName, String geographicNames, String letter, String otherNames)
        {
            this.units = Pattern.compile(units);
            this.standardName = standardName;
            this.geographicNames = Pattern.compile(geographicNames);
            this.letter = letter;
            this.otherNames = Pattern.compile(otherNames);
        }

        /**
         * Whether the variable holds true longitudes, or true latitudes.
         */
        boolean isGeographic(Variable variable)
        {
            String unit = variable.attributes().keyword("units").replace(' ', '_');
            String meaning = variable.attributes().keyword("standard_name");
            if (meaning.startsWith("grid_") || meaning.startsWith("projection_")) {
                return false;
            }
            return units.matcher(unit).matches() || meaning.equals(standardName) || (unit.matches("(deg(rees?)?|rad(ians?)?)?") && geographicNames.matcher(toLowerCase(variable.shortName())).matches());
        }

        private boolean isStatedBy(Variable variable)
        {
            String meaning = variable.attributes().keyword("standard_name");
            return isGeographic(variable) || variable.attributes().keyword("axis").equals(letter) || meaning.equals("grid_" + standardName) || meaning.startsWith("projection_" + letter + "_");
        }

        private boolean isName(String name)
        {
            return geographicNames.matcher(name).matches() || otherNames.matcher(name).matches();
        }
    }

    /**
     * @param named the variables that the attribute {@code coordinates} names
     */
    static Axis of(Contents contents, Variable owner, Dimension dimension, List<Variable> named)
    {
        Predicate<Variable> fits = variable -> variable.type().isPresent() && variable.dimensions().equals(ImmutableList.of(dimension));
        Optional<Variable> own = contents.resolve(owner, dimension.name()).filter(fits).findFirst();
        // Beside true coordinates, a dimension's own may be mere indexes
        boolean projected = owner.attributes().has("grid_mapping");
        Optional<Variable> placing = Stream.concat(own.stream(), named.stream().filter(fits))
                .filter(variable -> Arrays.stream(Direction.values()).anyMatch(direction -> projected ? direction.isStatedBy(variable) : direction.isGeographic(variable)))
                .findFirst();
        return new Axis(dimension, placing.or(() -> own).or(() -> named.stream().filter(fits).findFirst()));
    }

    String unit()
    {
        return variable.map(present -> present.attributes().keyword("units")).orElse("");
    }

    boolean isGeographic(Direction direction)
    {
        return variable.filter(direction::isGeographic).isPresent();
    }

    /**
     * By its attributes, or by its name where they state no direction.
     */
    boolean runs(Direction direction)
    {
        if (variable.isPresent() && Arrays.stream(Direction.values()).anyMatch(any -> any.isStatedBy(variable.get()))) {
            return direction.isStatedBy(variable.get());
        }
        return direction.isName(toLowerCase(dimension.shortName()));
    }

    boolean isTime()
    {
        return variable.filter(TimeUnits::areOf).isPresent() || dimension.shortName().equalsIgnoreCase("time");
    }

    /**
     * The coordinate at each index, or the numbers from 1 where there are none.
     */
    public IntToDoubleFunction values(Coordinates coordinates)
    {
        if (variable.isEmpty()) {
            return index -> index + 1;
        }
        double[] values = coordinates.of(variable.get());
        return index -> values[index];
    }
}
