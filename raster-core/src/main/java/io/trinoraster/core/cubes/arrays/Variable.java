package io.trinoraster.core.cubes.arrays;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import static com.google.common.base.Ascii.truncate;
import static java.util.stream.Collectors.joining;

/**
 * An array of a NetCDF file or a Zarr store.
 *
 * @param name its path, if it is inside a group
 * @param type empty if the values are not numbers that can be read
 * @param typeName what errors call the type where that is empty
 * @param chunks fails if the values cannot be read, which must not keep the other variables from being read
 */
public record Variable(String name, List<Dimension> dimensions, Optional<NumberType> type, String typeName, Attributes attributes, Supplier<Chunks> chunks)
{
    // As in the NetCDF library. A file can repeat a longer one thousands of times
    private static final int LONGEST_NAME = 256;

    public Variable
    {
        dimensions = ImmutableList.copyOf(dimensions);
    }

    public int rank()
    {
        return dimensions.size();
    }

    public int[] shape()
    {
        return dimensions.stream().mapToInt(Dimension::length).toArray();
    }

    /**
     * The path of its group with a closing slash, or the empty string.
     */
    public String group()
    {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    public String shortName()
    {
        return name.substring(group().length());
    }

    @Override
    public String toString()
    {
        return dimensions.stream().map(dimension -> truncate(dimension.name(), LONGEST_NAME, "...") + "=" + dimension.length()).collect(joining(", ", name + "(", ")"));
    }
}
