package io.trinoraster.core.formats.netcdf;

import io.trinoraster.core.memory.Limits;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import static com.google.common.base.Ascii.truncate;
import static java.util.stream.Collectors.joining;

/**
 * @param type empty if the values are not numbers
 * @param loader gives all values, with the last dimension varying fastest
 */
record Variable(String name, List<Dimension> dimensions, Optional<NumberType> type, Attributes attributes, Supplier<ByteBuffer> loader)
{
    // As in the NetCDF library. A file can repeat a longer one thousands of times
    private static final int LONGEST_NAME = 256;

    record Dimension(String name, int length) {}

    /**
     * Call before loading.
     */
    void reserve(String file, int bytesPerValue)
    {
        Limits.reserveResult("Variable %s of %s".formatted(this, file), dimensions.stream().mapToDouble(Dimension::length).reduce(bytesPerValue, (left, right) -> left * right));
    }

    @Override
    public String toString()
    {
        return dimensions.stream().map(dimension -> truncate(dimension.name(), LONGEST_NAME, "...") + "=" + dimension.length()).collect(joining(", ", name + "(", ")"));
    }
}
