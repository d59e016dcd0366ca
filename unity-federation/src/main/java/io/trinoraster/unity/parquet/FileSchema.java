package io.trinoraster.unity.parquet;

import com.google.common.collect.ImmutableList;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampType;
import io.trino.parquet.writer.ParquetSchemaConverter;
import io.trino.spi.type.Type;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;
import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

/**
 * The Parquet schema for Delta fields, with their physical names and ids.
 */
final class FileSchema
{
    private final ColumnMapping mapping;
    private final DeltaTypes types;
    private final Map<List<String>, Type> leafTypes = new HashMap<>();
    private final MessageType message;

    FileSchema(List<StructField> fields, ColumnMapping mapping, DeltaTypes types)
    {
        this.mapping = requireNonNull(mapping, "mapping is null");
        this.types = requireNonNull(types, "types is null");
        message = new MessageType("delta", fields(fields, ImmutableList.of()));
    }

    MessageType message()
    {
        return message;
    }

    Map<List<String>, Type> leafTypes()
    {
        return leafTypes;
    }

    private List<org.apache.parquet.schema.Type> fields(List<StructField> fields, List<String> parent)
    {
        return fields.stream()
                .map(field -> {
                    org.apache.parquet.schema.Type column = column(field.getDataType(), OPTIONAL, path(parent, mapping.physicalName(field)));
                    return mapping.id(field).map(column::withId).orElse(column);
                })
                .collect(toImmutableList());
    }

    private org.apache.parquet.schema.Type column(DataType type, Repetition repetition, List<String> path)
    {
        String name = path.getLast();
        return switch (type) {
            case StructType struct -> new GroupType(repetition, name, fields(struct.fields(), path));
            case ArrayType array -> Types.list(repetition).element(column(array.getElementType(), OPTIONAL, path(path, "list", "element"))).named(name);
            case MapType map -> Types.map(repetition)
                    .key(column(map.getKeyType(), REQUIRED, path(path, "key_value", "key")))
                    .value(column(map.getValueType(), OPTIONAL, path(path, "key_value", "value")))
                    .named(name);
            default -> leaf(type, repetition, path);
        };
    }

    private PrimitiveType leaf(DataType type, Repetition repetition, List<String> path)
    {
        Type trinoType = types.toTrino(type);
        leafTypes.put(path, trinoType);
        if (type instanceof TimestampType) {
            return Types.primitive(INT64, repetition).as(LogicalTypeAnnotation.timestampType(true, MICROS)).named(path.getLast());
        }
        PrimitiveType plain = new ParquetSchemaConverter(ImmutableList.of(trinoType), ImmutableList.of("leaf"), false, false).getMessageType().getType(0).asPrimitiveType();
        return Types.primitive(plain.getPrimitiveTypeName(), repetition).length(plain.getTypeLength()).as(plain.getLogicalTypeAnnotation()).named(path.getLast());
    }

    private static List<String> path(List<String> parent, String... names)
    {
        return ImmutableList.<String>builder().addAll(parent).add(names).build();
    }
}
