package io.trinoraster.unity.parquet;

import com.google.common.collect.ImmutableList;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.GeographyType;
import io.delta.kernel.types.GeometryType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.parquet.Field;
import io.trino.parquet.GroupField;
import io.trino.parquet.PrimitiveField;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.block.SqlMap;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.connector.geometry.CrsNames;
import org.apache.parquet.io.ColumnIO;
import org.apache.parquet.io.GroupColumnIO;
import org.apache.parquet.io.PrimitiveColumnIO;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.parquet.ParquetTypeUtils.getArrayElementColumn;
import static io.trino.parquet.ParquetTypeUtils.getMapKeyValueColumn;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimeZoneKey.UTC_KEY;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_DAY;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.lang.Math.multiplyExact;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MILLIS;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;

/**
 * A Delta field as one Parquet file holds it: what to ask of Trino's reader, and how its values become the table's
 * where that reader cannot deliver them, as after a type was widened.
 */
record FileField(Field field, Optional<Conversion> conversion)
{
    interface Conversion
    {
        void append(Block from, int position, BlockBuilder to);
    }

    static Optional<FileField> resolve(DataType delta, Type type, ColumnIO column, ColumnMapping mapping)
    {
        return switch (delta) {
            case StructType struct -> row(struct, (RowType) type, (GroupColumnIO) column, mapping);
            case io.delta.kernel.types.ArrayType array -> array(array.getElementType(), (ArrayType) type, (GroupColumnIO) column, mapping);
            case io.delta.kernel.types.MapType map -> map(map, (MapType) type, (GroupColumnIO) column, mapping);
            case VariantType _ -> Optional.of(VariantPart.resolve((GroupColumnIO) column));
            default -> Optional.of(primitive(delta, type, (PrimitiveColumnIO) column));
        };
    }

    Block convert(Type type, Block block)
    {
        BlockBuilder converted = type.createBlockBuilder(null, block.getPositionCount());
        for (int position = 0; position < block.getPositionCount(); position++) {
            append(block, position, converted);
        }
        return converted.build();
    }

    private void append(Block from, int position, BlockBuilder to)
    {
        if (from.isNull(position)) {
            to.appendNull();
        }
        else if (conversion.isPresent()) {
            conversion.orElseThrow().append(from, position, to);
        }
        else {
            to.append(from.getUnderlyingValueBlock(), from.getUnderlyingValuePosition(position));
        }
    }

    private static Optional<FileField> row(StructType struct, RowType type, GroupColumnIO column, ColumnMapping mapping)
    {
        List<Optional<FileField>> children = new ArrayList<>();
        List<RowType.Field> fields = new ArrayList<>();
        for (int index = 0; index < struct.length(); index++) {
            StructField field = struct.at(index);
            Type fieldType = type.getFields().get(index).getType();
            Optional<FileField> child = mapping.find(column.getType().asGroupType(), field)
                    .flatMap(found -> resolve(field.getDataType(), fieldType, column.getChild(found.getName()), mapping));
            children.add(child);
            fields.add(RowType.field(field.getName(), child.map(present -> present.field.getType()).orElse(fieldType)));
        }
        if (children.stream().allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        RowType fileType = RowType.from(fields);
        return Optional.of(group(fileType, column, children, (from, position, to) -> {
            SqlRow row = fileType.getObject(from, position);
            ((RowBlockBuilder) to).buildEntry(builders -> {
                for (int index = 0; index < builders.size(); index++) {
                    Optional<FileField> child = children.get(index);
                    if (child.isPresent()) {
                        child.orElseThrow().append(row.getRawFieldBlock(index), row.getRawIndex(), builders.get(index));
                    }
                    else {
                        builders.get(index).appendNull();
                    }
                }
            });
        }));
    }

    private static Optional<FileField> array(DataType delta, ArrayType type, GroupColumnIO column, ColumnMapping mapping)
    {
        return resolve(delta, type.getElementType(), getArrayElementColumn(column.getChild(0)), mapping).map(element -> {
            ArrayType fileType = new ArrayType(element.field.getType());
            return group(fileType, column, ImmutableList.of(Optional.of(element)), (from, position, to) -> {
                Block elements = fileType.getObject(from, position);
                ((ArrayBlockBuilder) to).buildEntry(builder -> {
                    for (int index = 0; index < elements.getPositionCount(); index++) {
                        element.append(elements, index, builder);
                    }
                });
            });
        });
    }

    private static Optional<FileField> map(io.delta.kernel.types.MapType delta, MapType type, GroupColumnIO column, ColumnMapping mapping)
    {
        GroupColumnIO entry = getMapKeyValueColumn(column);
        FileField key = resolve(delta.getKeyType(), type.getKeyType(), entry.getChild(0), mapping).orElseThrow();
        return resolve(delta.getValueType(), type.getValueType(), entry.getChild(1), mapping).map(value -> {
            MapType fileType = new MapType(key.field.getType(), value.field.getType(), ParquetFiles.TYPE_OPERATORS);
            return group(fileType, column, ImmutableList.of(Optional.of(key), Optional.of(value)), (from, position, to) -> {
                SqlMap map = fileType.getObject(from, position);
                ((MapBlockBuilder) to).buildEntry((keys, values) -> {
                    for (int index = map.getRawOffset(); index < map.getRawOffset() + map.getSize(); index++) {
                        key.append(map.getRawKeyBlock(), index, keys);
                        value.append(map.getRawValueBlock(), index, values);
                    }
                });
            });
        });
    }

    private static FileField group(Type fileType, ColumnIO column, List<Optional<FileField>> children, Conversion conversion)
    {
        List<Optional<Field>> fields = children.stream().map(child -> child.map(FileField::field)).collect(toImmutableList());
        return new FileField(
                groupField(fileType, column, fields),
                Optional.of(conversion).filter(_ -> children.stream().flatMap(Optional::stream).anyMatch(child -> child.conversion.isPresent())));
    }

    static Field groupField(Type fileType, ColumnIO column, List<Optional<Field>> fields)
    {
        return new GroupField(fileType, column.getRepetitionLevel(), column.getDefinitionLevel(), isRequired(column), fields);
    }

    private static FileField primitive(DataType delta, Type type, PrimitiveColumnIO column)
    {
        LogicalTypeAnnotation annotation = column.getType().getLogicalTypeAnnotation();
        boolean int32 = column.getPrimitive() == INT32;
        return switch (delta) {
            case DoubleType _ when int32 -> converted(INTEGER, column, (from, position, to) -> DOUBLE.writeDouble(to, INTEGER.getInt(from, position)));
            case TimestampNTZType _ when int32 -> converted(DATE, column, (from, position, to) -> type.writeLong(to, multiplyExact(MICROSECONDS_PER_DAY, (long) DATE.getInt(from, position))));
            case TimestampType _ when annotation instanceof TimestampLogicalTypeAnnotation timestamp && timestamp.getUnit() == MILLIS -> converted(
                    BIGINT,
                    column,
                    (from, position, to) -> type.writeObject(to, LongTimestampWithTimeZone.fromEpochMillisAndFraction(BIGINT.getLong(from, position), 0, UTC_KEY)));
            case io.delta.kernel.types.DecimalType decimal when !(annotation instanceof DecimalLogicalTypeAnnotation) -> converted(
                    BIGINT,
                    column,
                    (from, position, to) -> writeNativeValue(type, to, DeltaValues.decimal((DecimalType) type, BigDecimal.valueOf(BIGINT.getLong(from, position)).setScale(decimal.getScale()))));
            case GeometryType geometry -> shape(geometry.getCRS(), column);
            case GeographyType geography -> shape(geography.getCRS(), column);
            default -> new FileField(leaf(type, column), Optional.empty());
        };
    }

    private static FileField shape(String crs, PrimitiveColumnIO column)
    {
        int srid = CrsNames.srid(crs).orElseThrow();
        return converted(VARBINARY, column, (from, position, to) -> VARBINARY.writeSlice(to, JtsGeometrySerde.wkbToEwkb(VARBINARY.getSlice(from, position), srid)));
    }

    private static FileField converted(Type fileType, PrimitiveColumnIO column, Conversion conversion)
    {
        return new FileField(leaf(fileType, column), Optional.of(conversion));
    }

    static Field leaf(Type type, PrimitiveColumnIO column)
    {
        return new PrimitiveField(type, isRequired(column), column.getColumnDescriptor(), column.getId());
    }

    private static boolean isRequired(ColumnIO column)
    {
        return !column.getType().isRepetition(OPTIONAL);
    }
}
