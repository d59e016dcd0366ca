package io.trinoraster.unity.parquet;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.TimeType;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import io.trino.spi.variant.Variant;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;
import java.util.function.LongFunction;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.StandardTypes.BOOLEAN;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.Timestamps.PICOSECONDS_PER_MICROSECOND;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.TypeUtils.readNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.NANOS;

/**
 * A shredded value of a simple type: what to read its Parquet column as, and how that type's native value becomes a variant.
 */
record VariantScalar(Type type, Function<Object, Variant> conversion)
{
    Variant read(Block block, int position)
    {
        return conversion.apply(readNativeValue(type, block, position));
    }

    static VariantScalar of(PrimitiveType column)
    {
        return switch (column.getLogicalTypeAnnotation()) {
            case null -> plain(column);
            case IntLogicalTypeAnnotation integer when integer.isSigned() -> switch (integer.getBitWidth()) {
                case Byte.SIZE -> ofLong(TINYINT, value -> Variant.ofByte((byte) value));
                case Short.SIZE -> ofLong(SMALLINT, value -> Variant.ofShort((short) value));
                default -> plain(column);
            };
            case DecimalLogicalTypeAnnotation decimal -> new VariantScalar(
                    DecimalType.createDecimalType(decimal.getPrecision(), decimal.getScale()),
                    value -> Variant.ofDecimal(new BigDecimal(value instanceof Int128 wide ? wide.toBigInteger() : BigInteger.valueOf((long) value), decimal.getScale())));
            case StringLogicalTypeAnnotation _ -> new VariantScalar(VARCHAR, value -> Variant.ofString((Slice) value));
            case UUIDLogicalTypeAnnotation _ -> new VariantScalar(UuidType.UUID, value -> Variant.ofUuid(UuidType.trinoUuidToJavaUuid((Slice) value)));
            case DateLogicalTypeAnnotation _ -> ofLong(DATE, value -> Variant.ofDate((int) value));
            case TimeLogicalTypeAnnotation time when time.getUnit() == MICROS -> ofLong(TimeType.TIME_MICROS, picos -> Variant.ofTimeMicrosNtz(picos / PICOSECONDS_PER_MICROSECOND));
            case TimestampLogicalTypeAnnotation time when time.getUnit() == MICROS -> ofLong(BIGINT, time.isAdjustedToUTC() ? Variant::ofTimestampMicrosUtc : Variant::ofTimestampMicrosNtz);
            case TimestampLogicalTypeAnnotation time when time.getUnit() == NANOS -> ofLong(BIGINT, time.isAdjustedToUTC() ? Variant::ofTimestampNanosUtc : Variant::ofTimestampNanosNtz);
            default -> throw invalid(column);
        };
    }

    private static VariantScalar plain(PrimitiveType column)
    {
        return switch (column.getPrimitiveTypeName()) {
            case BOOLEAN -> new VariantScalar(BooleanType.BOOLEAN, value -> Variant.ofBoolean((boolean) value));
            case INT32 -> ofLong(INTEGER, value -> Variant.ofInt((int) value));
            case INT64 -> ofLong(BIGINT, Variant::ofLong);
            case INT96 -> ofLong(TIMESTAMP_MICROS, Variant::ofTimestampMicrosUtc);
            case FLOAT -> ofLong(REAL, bits -> Variant.ofFloat(Float.intBitsToFloat((int) bits)));
            case DOUBLE -> new VariantScalar(DoubleType.DOUBLE, value -> Variant.ofDouble((double) value));
            case BINARY -> new VariantScalar(VARBINARY, value -> Variant.ofBinary((Slice) value));
            case FIXED_LEN_BYTE_ARRAY -> throw invalid(column);
        };
    }

    private static VariantScalar ofLong(Type type, LongFunction<Variant> conversion)
    {
        return new VariantScalar(type, value -> conversion.apply((long) value));
    }

    private static IllegalArgumentException invalid(PrimitiveType column)
    {
        return new IllegalArgumentException("a variant cannot be shredded as " + column);
    }
}
