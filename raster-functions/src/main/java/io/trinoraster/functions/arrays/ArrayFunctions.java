package io.trinoraster.functions.arrays;

import io.trino.spi.block.Block;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoraster.core.arrays.ArrayMath;
import io.trinoraster.core.statistics.Statistic;
import io.trinoraster.core.statistics.Summaries;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toArray;
import static io.trinoraster.functions.SqlValues.toDoubles;

public final class ArrayFunctions
{
    private ArrayFunctions() {}

    @ScalarFunction("RS_Add")
    @Description("Sum of two arrays, element by element")
    @SqlType("array(double)")
    public static Block add(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> a + b);
    }

    @ScalarFunction("RS_Subtract")
    @Description("The second array minus the first")
    @SqlType("array(double)")
    public static Block subtract(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> b - a);
    }

    @ScalarFunction("RS_Multiply")
    @Description("Product of two arrays, element by element")
    @SqlType("array(double)")
    public static Block multiply(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> a * b);
    }

    @ScalarFunction("RS_Divide")
    @Description("The first array divided by the second")
    @SqlType("array(double)")
    public static Block divide(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> a / b);
    }

    @ScalarFunction("RS_NormalizedDifference")
    @Description("(second - first) / (second + first), element by element")
    @SqlType("array(double)")
    public static Block normalizedDifference(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> (b - a) / (b + a));
    }

    @ScalarFunction("RS_BitwiseAND")
    @Description("Bitwise AND of the elements, truncated to integers")
    @SqlType("array(double)")
    public static Block bitwiseAnd(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> Double.isNaN(a + b) ? Double.NaN : (long) a & (long) b);
    }

    @ScalarFunction("RS_BitwiseOR")
    @Description("Bitwise OR of the elements, truncated to integers")
    @SqlType("array(double)")
    public static Block bitwiseOr(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> Double.isNaN(a + b) ? Double.NaN : (long) a | (long) b);
    }

    @ScalarFunction("RS_LogicalDifference")
    @Description("The first array where the two differ, else 0")
    @SqlType("array(double)")
    public static Block logicalDifference(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> a != b ? a : 0);
    }

    @ScalarFunction("RS_LogicalOver")
    @Description("The first array where it is not 0, else the second")
    @SqlType("array(double)")
    public static Block logicalOver(@SqlType("array(double)") Block first, @SqlType("array(double)") Block second)
    {
        return combine(first, second, (a, b) -> a != 0 ? a : b);
    }

    @ScalarFunction("RS_SquareRoot")
    @Description("Square root of each element")
    @SqlType("array(double)")
    public static Block squareRoot(@SqlType("array(double)") Block array)
    {
        return map(array, Math::sqrt);
    }

    @ScalarFunction("RS_MultiplyFactor")
    @Description("Each element times a factor")
    @SqlType("array(double)")
    public static Block multiplyFactor(@SqlType("array(double)") Block array, @SqlType(StandardTypes.DOUBLE) double factor)
    {
        return map(array, value -> value * factor);
    }

    @ScalarFunction("RS_Modulo")
    @Description("Remainder of each element, with its sign")
    @SqlType("array(double)")
    public static Block modulo(@SqlType("array(double)") Block array, @SqlType(StandardTypes.DOUBLE) double divisor)
    {
        return map(array, value -> value % divisor);
    }

    @ScalarFunction("RS_GreaterThan")
    @Description("1 where an element is above the target, else 0")
    @SqlType("array(double)")
    public static Block greaterThan(@SqlType("array(double)") Block array, @SqlType(StandardTypes.DOUBLE) double target)
    {
        return map(array, value -> value > target ? 1 : 0);
    }

    @ScalarFunction("RS_GreaterThanEqual")
    @Description("1 where an element is at least the target, else 0")
    @SqlType("array(double)")
    public static Block greaterThanEqual(@SqlType("array(double)") Block array, @SqlType(StandardTypes.DOUBLE) double target)
    {
        return map(array, value -> value >= target ? 1 : 0);
    }

    @ScalarFunction("RS_LessThan")
    @Description("1 where an element is below the target, else 0")
    @SqlType("array(double)")
    public static Block lessThan(@SqlType("array(double)") Block array, @SqlType(StandardTypes.DOUBLE) double target)
    {
        return map(array, value -> value < target ? 1 : 0);
    }

    @ScalarFunction("RS_LessThanEqual")
    @Description("1 where an element is at most the target, else 0")
    @SqlType("array(double)")
    public static Block lessThanEqual(@SqlType("array(double)") Block array, @SqlType(StandardTypes.DOUBLE) double target)
    {
        return map(array, value -> value <= target ? 1 : 0);
    }

    @ScalarFunction("RS_Normalize")
    @Description("Stretches the elements to the range 0 to 255")
    @SqlType("array(double)")
    public static Block normalize(@SqlType("array(double)") Block array)
    {
        return call(() -> toArray(ArrayMath.normalize(toDoubles(array))));
    }

    @ScalarFunction("RS_Mean")
    @Description("Mean of the elements that are numbers")
    @SqlNullable
    @SqlType(StandardTypes.DOUBLE)
    public static Double mean(@SqlType("array(double)") Block array)
    {
        return Statistic.MEAN.of(Summaries.of(toDoubles(array), 0, array.getPositionCount()));
    }

    @ScalarFunction("RS_Mode")
    @Description("The most frequent element, or all of them if none repeats")
    @SqlType("array(double)")
    public static Block mode(@SqlType("array(double)") Block array)
    {
        return call(() -> toArray(ArrayMath.mode(toDoubles(array))));
    }

    @ScalarFunction("RS_CountValue")
    @Description("Number of elements that equal the target")
    @SqlType(StandardTypes.INTEGER)
    public static long countValue(@SqlType("array(double)") Block array, @SqlType(StandardTypes.DOUBLE) double target)
    {
        return Arrays.stream(toDoubles(array)).filter(value -> value == target).count();
    }

    @ScalarFunction("RS_FetchRegion")
    @Description("The elements in a box (first row, first column, last row, last column) of a row-major array")
    @SqlType("array(double)")
    public static Block fetchRegion(@SqlType("array(double)") Block array, @SqlType("array(bigint)") Block box, @SqlType("array(bigint)") Block dimensions)
    {
        return call(() -> {
            if (box.getPositionCount() != 4 || box.hasNull() || dimensions.getPositionCount() != 2 || dimensions.hasNull()) {
                throw invalid("RS_FetchRegion needs a box of 4 numbers and dimensions of 2, without NULL");
            }
            return toArray(ArrayMath.region(toDoubles(array), BIGINT.getLong(dimensions, 0), BIGINT.getLong(box, 0), BIGINT.getLong(box, 1), BIGINT.getLong(box, 2), BIGINT.getLong(box, 3)));
        });
    }

    // Non-deterministic so that the planner does not put a large array into the plan
    @ScalarFunction(value = "RS_Array", deterministic = false)
    @Description("An array that repeats one value")
    @SqlType("array(double)")
    public static Block array(@SqlType(StandardTypes.BIGINT) long length, @SqlType(StandardTypes.DOUBLE) double value)
    {
        return call(() -> toArray(ArrayMath.constant(length, value)));
    }

    private static Block combine(Block first, Block second, DoubleBinaryOperator operator)
    {
        return call(() -> toArray(ArrayMath.combine(toDoubles(first), toDoubles(second), operator)));
    }

    private static Block map(Block array, DoubleUnaryOperator operator)
    {
        return call(() -> toArray(Arrays.stream(toDoubles(array)).map(operator).toArray()));
    }
}
