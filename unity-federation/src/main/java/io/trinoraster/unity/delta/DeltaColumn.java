package io.trinoraster.unity.delta;

import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.type.Type;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.DeltaValues;

import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Locale.ENGLISH;

/**
 * @param schemaJson a Delta schema with this column alone
 */
public record DeltaColumn(String name, Type type, String schemaJson, ColumnMapping mapping, Role role)
        implements ColumnHandle
{
    public enum Role
    {
        DATA,
        PARTITION,
    }

    private static final String COMMENT = "comment";

    static List<DeltaColumn> of(StructType schema, List<String> partitionColumns, ColumnMapping mapping, DeltaTypes types)
    {
        return schema.fields().stream()
                .map(field -> new DeltaColumn(
                        field.getName().toLowerCase(ENGLISH),
                        types.toTrino(field.getDataType()),
                        new StructType().add(field).toJson(),
                        mapping,
                        partitionColumns.stream().anyMatch(field.getName()::equalsIgnoreCase) ? Role.PARTITION : Role.DATA))
                .collect(toImmutableList());
    }

    static StructField toField(ColumnMetadata column)
    {
        FieldMetadata.Builder metadata = FieldMetadata.builder();
        column.getComment().ifPresent(comment -> metadata.putString(COMMENT, comment));
        return new StructField(column.getName(), DeltaTypes.toDelta(column.getType()), column.isNullable(), metadata.build());
    }

    StructField field()
    {
        return DataTypeJsonSerDe.deserializeStructType(schemaJson).at(0);
    }

    String physicalName()
    {
        return mapping.physicalName(field());
    }

    // Statistics from before a type was widened are in the old type and its precision
    boolean hasStatistics()
    {
        return role == Role.DATA && DeltaValues.hasText(type) && field().getTypeChanges().isEmpty();
    }

    ColumnMetadata metadata()
    {
        StructField field = field();
        return ColumnMetadata.builder()
                .setName(name)
                .setType(type)
                .setNullable(field.isNullable())
                .setComment(Optional.ofNullable(field.getMetadata().getString(COMMENT)))
                .build();
    }

    @Override
    public String toString()
    {
        return name + ":" + type.getDisplayName();
    }
}
