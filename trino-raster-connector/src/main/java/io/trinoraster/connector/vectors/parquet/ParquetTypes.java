package io.trinoraster.connector.vectors.parquet;

import io.trino.parquet.ParquetTypeUtils;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trino.spi.type.UuidType;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.GroupColumnIO;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimeType.TIME_MICROS;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Locale.ENGLISH;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

/**
 * The SQL types of Parquet columns. Numbers widen to those of the other formats.
 */
public final class ParquetTypes
{
    private static final TypeOperators OPERATORS = new TypeOperators();

    private ParquetTypes() {}

    public static Type of(ColumnIO column)
    {
        Type type = ofElement(column);
        return column.getType().isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED) ? new ArrayType(type) : type;
    }

    private static Type ofElement(ColumnIO column)
    {
        LogicalTypeAnnotation annotation = column.getType().getLogicalTypeAnnotation();
        if (!(column instanceof GroupColumnIO group)) {
            return primitive(column.getType().asPrimitiveType(), annotation);
        }
        return switch (annotation) {
            case LogicalTypeAnnotation.ListLogicalTypeAnnotation _ -> new ArrayType(ofElement(ParquetTypeUtils.getArrayElementColumn(group.getChild(0))));
            case LogicalTypeAnnotation.MapLogicalTypeAnnotation _, LogicalTypeAnnotation.MapKeyValueTypeAnnotation _ -> {
                GroupColumnIO entry = ParquetTypeUtils.getMapKeyValueColumn(group);
                yield new MapType(of(entry.getChild(0)), of(entry.getChild(1)), OPERATORS);
            }
            case null, default -> RowType.from(IntStream.range(0, group.getChildrenCount())
                    .mapToObj(group::getChild)
                    .map(child -> RowType.field(child.getName().toLowerCase(ENGLISH), of(child)))
                    .toList());
        };
    }

    private static Type primitive(PrimitiveType type, LogicalTypeAnnotation annotation)
    {
        return switch (annotation) {
            case LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal -> DecimalType.createDecimalType(decimal.getPrecision(), decimal.getScale());
            case LogicalTypeAnnotation.DateLogicalTypeAnnotation _ -> DATE;
            // Trino's reader takes nanoseconds only as a number
            case LogicalTypeAnnotation.TimeLogicalTypeAnnotation time -> time.getUnit() == LogicalTypeAnnotation.TimeUnit.NANOS ? BIGINT : TIME_MICROS;
            case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp when !timestamp.isAdjustedToUTC() -> TIMESTAMP_MICROS;
            // Trino's reader does not widen milliseconds that have a zone
            case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation timestamp -> timestamp.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS ? TIMESTAMP_TZ_MILLIS : TIMESTAMP_TZ_MICROS;
            case LogicalTypeAnnotation.StringLogicalTypeAnnotation _, LogicalTypeAnnotation.EnumLogicalTypeAnnotation _, LogicalTypeAnnotation.JsonLogicalTypeAnnotation _ -> VARCHAR;
            case LogicalTypeAnnotation.UUIDLogicalTypeAnnotation _ -> UuidType.UUID;
            case null, default -> switch (type.getPrimitiveTypeName()) {
                case BOOLEAN -> BOOLEAN;
                case INT32, INT64 -> BIGINT;
                case INT96 -> TIMESTAMP_MICROS;
                case FLOAT, DOUBLE -> DOUBLE;
                case BINARY, FIXED_LEN_BYTE_ARRAY -> VARBINARY;
            };
        };
    }
}
