package io.trinoraster.functions;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.RowType;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Converts between SQL's integers, arrays and rows and the core's primitives.
 */
public final class SqlValues
{
    private SqlValues() {}

    public static int toInt(long value, String argument)
    {
        if (value != (int) value) {
            throw invalid("%s is %s, outside the range %s to %s", argument, value, Integer.MIN_VALUE, Integer.MAX_VALUE);
        }
        return (int) value;
    }

    /**
     * Reads an {@code array(double)}, with NaN for NULL.
     */
    public static double[] toDoubles(Block array)
    {
        double[] values = new double[array.getPositionCount()];
        for (int i = 0; i < values.length; i++) {
            values[i] = array.isNull(i) ? Double.NaN : DOUBLE.getDouble(array, i);
        }
        return values;
    }

    public static OptionalDouble toOptional(Double nullable)
    {
        return nullable == null ? OptionalDouble.empty() : OptionalDouble.of(nullable);
    }

    /**
     * Reads an {@code array(bigint)} that may not hold NULL.
     */
    public static long[] toBandNumbers(Block array)
    {
        long[] numbers = new long[array.getPositionCount()];
        for (int i = 0; i < numbers.length; i++) {
            if (array.isNull(i)) {
                throw invalid("Element %s of the array of bands is NULL", i + 1);
            }
            numbers[i] = BIGINT.getLong(array, i);
        }
        return numbers;
    }

    public static Block toArray(double[] values)
    {
        long[] bits = new long[values.length];
        for (int i = 0; i < values.length; i++) {
            bits[i] = Double.doubleToLongBits(values[i]);
        }
        return new LongArrayBlock(values.length, Optional.empty(), bits);
    }

    public static Block toArray(List<String> texts)
    {
        BlockBuilder array = VARCHAR.createBlockBuilder(null, texts.size());
        texts.forEach(text -> VARCHAR.writeString(array, text));
        return array.build();
    }

    /**
     * Reads an {@code array(varchar)} that holds no NULL.
     */
    public static List<String> toTexts(Block array)
    {
        return IntStream.range(0, array.getPositionCount()).mapToObj(position -> VARCHAR.getSlice(array, position).toStringUtf8()).collect(toImmutableList());
    }

    /**
     * Writes an {@code array(double)}, with NULL for NaN.
     */
    public static Block toArrayWithNulls(double[] values)
    {
        BlockBuilder array = DOUBLE.createFixedSizeBlockBuilder(values.length);
        appendWithNulls(array, values);
        return array.build();
    }

    public static void appendWithNulls(BlockBuilder array, double[] values)
    {
        for (double value : values) {
            if (Double.isNaN(value)) {
                array.appendNull();
            }
            else {
                DOUBLE.writeDouble(array, value);
            }
        }
    }

    /**
     * Builds a row from each field's native value, or null.
     */
    public static SqlRow toRow(RowType type, Object... values)
    {
        Block[] fields = new Block[values.length];
        for (int field = 0; field < values.length; field++) {
            // A builder for each number would cost as much as the statistics of a small band
            fields[field] = values[field] instanceof Double number
                    ? new LongArrayBlock(1, Optional.empty(), new long[] {Double.doubleToLongBits(number)})
                    : writeNativeValue(type.getFields().get(field).getType(), values[field]);
        }
        return new SqlRow(0, fields);
    }
}
