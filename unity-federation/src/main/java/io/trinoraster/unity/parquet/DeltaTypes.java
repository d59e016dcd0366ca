package io.trinoraster.unity.parquet;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import com.google.inject.Inject;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.GeographyType;
import io.delta.kernel.types.GeometryType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import io.trino.spi.TrinoException;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.CharType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.VarcharType;

import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.SmallintType.SMALLINT;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.TinyintType.TINYINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.spi.type.VariantType.VARIANT;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * Delta's types and Trino's, in both directions.
 */
public final class DeltaTypes
{
    private static final BiMap<DataType, Type> PLAIN = ImmutableBiMap.<DataType, Type>builder()
            .put(BooleanType.BOOLEAN, BOOLEAN)
            .put(ByteType.BYTE, TINYINT)
            .put(ShortType.SHORT, SMALLINT)
            .put(IntegerType.INTEGER, INTEGER)
            .put(LongType.LONG, BIGINT)
            .put(FloatType.FLOAT, REAL)
            .put(DoubleType.DOUBLE, DOUBLE)
            .put(StringType.STRING, VARCHAR)
            .put(BinaryType.BINARY, VARBINARY)
            .put(DateType.DATE, DATE)
            .put(TimestampNTZType.TIMESTAMP_NTZ, TIMESTAMP_MICROS)
            .put(TimestampType.TIMESTAMP, TIMESTAMP_TZ_MICROS)
            .buildOrThrow();

    private final TypeManager typeManager;

    @Inject
    public DeltaTypes(TypeManager typeManager)
    {
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
    }

    public Type toTrino(DataType type)
    {
        return switch (type) {
            case StructType struct -> RowType.from(struct.fields().stream()
                    .map(field -> RowType.field(field.getName(), toTrino(field.getDataType())))
                    .collect(toImmutableList()));
            case io.delta.kernel.types.ArrayType array -> new ArrayType(toTrino(array.getElementType()));
            case io.delta.kernel.types.MapType map -> new MapType(toTrino(map.getKeyType()), toTrino(map.getValueType()), typeManager.getTypeOperators());
            case io.delta.kernel.types.DecimalType decimal -> DecimalType.createDecimalType(decimal.getPrecision(), decimal.getScale());
            case StringType _ -> VARCHAR;
            case VariantType _ -> VARIANT;
            case GeometryType _ -> typeManager.fromSqlType("Geometry");
            case GeographyType _ -> typeManager.fromSqlType("SphericalGeography");
            default -> Optional.ofNullable(PLAIN.get(type)).orElseThrow(() -> new TrinoException(NOT_SUPPORTED, "Delta type %s is not supported".formatted(type)));
        };
    }

    /**
     * The type that a column has after it was stored.
     */
    public Type stored(Type type)
    {
        return toTrino(toDelta(type));
    }

    public static DataType toDelta(Type type)
    {
        return switch (type) {
            case RowType row -> new StructType(row.getFields().stream()
                    .map(field -> new StructField(
                            field.getName().orElseThrow(() -> new TrinoException(NOT_SUPPORTED, "Delta needs a name for each field of " + type)),
                            toDelta(field.getType()),
                            true))
                    .collect(toImmutableList()));
            case ArrayType array -> new io.delta.kernel.types.ArrayType(toDelta(array.getElementType()), true);
            case MapType map -> new io.delta.kernel.types.MapType(toDelta(map.getKeyType()), toDelta(map.getValueType()), true);
            case DecimalType decimal -> new io.delta.kernel.types.DecimalType(decimal.getPrecision(), decimal.getScale());
            case VarcharType _, CharType _ -> StringType.STRING;
            case io.trino.spi.type.TimestampType _ -> TimestampNTZType.TIMESTAMP_NTZ;
            case TimestampWithTimeZoneType _ -> TimestampType.TIMESTAMP;
            default -> Optional.ofNullable(PLAIN.inverse().get(type)).orElseThrow(() -> unwritable(type));
        };
    }

    private static TrinoException unwritable(Type type)
    {
        return new TrinoException(NOT_SUPPORTED, switch (type.getBaseName().toLowerCase(ENGLISH)) {
            case "raster" -> "Delta has no raster type: store RS_AsGeoTiff(raster), or write an Iceberg table";
            case "geometry", "geography", "sphericalgeography" -> "Delta has no geometry type that all of its readers accept: store ST_AsBinary(geometry), or write an Iceberg table";
            default -> "Type %s cannot be written to a Delta table".formatted(type.getDisplayName());
        });
    }
}
