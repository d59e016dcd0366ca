package io.trinoraster.unity.delta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import io.trino.spi.block.Block;
import io.trino.spi.type.DateType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import io.trinoraster.unity.parquet.DeltaValues;
import io.trinoraster.unity.parquet.ParquetFiles;

import java.lang.invoke.MethodHandle;
import java.math.BigDecimal;

import static com.google.common.base.Throwables.throwIfUnchecked;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.BLOCK_POSITION_NOT_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FAIL_ON_NULL;
import static io.trino.spi.function.InvocationConvention.simpleConvention;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.TypeUtils.readNativeValue;
import static java.util.Objects.requireNonNull;

/**
 * The statistics of one column of a data file. NaN is the largest number, as Delta's readers assume.
 */
final class ColumnBounds
{
    private static final int PREFIX_LENGTH = 32;
    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    private final String name;
    private final Type type;
    private final MethodHandle comparison;

    private Block min;
    private Block max;
    private long nulls;

    ColumnBounds(String name, Type type)
    {
        this.name = requireNonNull(name, "name is null");
        this.type = requireNonNull(type, "type is null");
        comparison = ParquetFiles.TYPE_OPERATORS.getComparisonUnorderedLastOperator(type, simpleConvention(FAIL_ON_NULL, BLOCK_POSITION_NOT_NULL, BLOCK_POSITION_NOT_NULL));
    }

    void add(Block block)
    {
        int lowest = -1;
        int highest = -1;
        for (int position = 0; position < block.getPositionCount(); position++) {
            if (block.isNull(position)) {
                nulls++;
                continue;
            }
            if (lowest < 0 || compare(block, position, block, lowest) < 0) {
                lowest = position;
            }
            if (highest < 0 || compare(block, position, block, highest) > 0) {
                highest = position;
            }
        }
        if (lowest >= 0 && (min == null || compare(block, lowest, min, 0) < 0)) {
            min = block.getSingleValueBlock(lowest);
        }
        if (highest >= 0 && (max == null || compare(block, highest, max, 0) > 0)) {
            max = block.getSingleValueBlock(highest);
        }
    }

    void writeTo(ObjectNode statistics)
    {
        statistics.withObjectProperty("nullCount").put(name, nulls);
        if (min == null || type.equals(BOOLEAN)) {
            return;
        }
        String low = DeltaValues.format(type, readNativeValue(type, min, 0));
        String high = DeltaValues.format(type, readNativeValue(type, max, 0));
        ObjectNode minValues = statistics.withObjectProperty("minValues");
        ObjectNode maxValues = statistics.withObjectProperty("maxValues");
        switch (type) {
            case VarcharType _ -> {
                minValues.put(name, prefix(low));
                String prefix = prefix(high);
                if (!high.startsWith(LAST_CHARACTER, prefix.length())) {
                    maxValues.put(name, prefix.equals(high) ? high : prefix + LAST_CHARACTER);
                }
            }
            case DateType _, TimestampType _, TimestampWithTimeZoneType _ -> {
                minValues.put(name, toMilliseconds(low));
                maxValues.put(name, toMilliseconds(high));
            }
            default -> {
                // Infinity and NaN are no JSON numbers
                if (CharMatcher.anyOf("IN").matchesNoneOf(low + high)) {
                    minValues.put(name, new BigDecimal(low));
                    maxValues.put(name, new BigDecimal(high));
                }
            }
        }
    }

    private static String prefix(String text)
    {
        return text.substring(0, text.offsetByCodePoints(0, Math.min(PREFIX_LENGTH, text.codePointCount(0, text.length()))));
    }

    // Readers expect this cut, and add a millisecond to the upper bound
    private static String toMilliseconds(String time)
    {
        return time.replaceFirst("(\\.\\d{3})\\d{3}", "$1");
    }

    private long compare(Block left, int leftPosition, Block right, int rightPosition)
    {
        try {
            return (long) comparison.invokeExact(left, leftPosition, right, rightPosition);
        }
        catch (Throwable e) {
            throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
    }
}
