package io.trinoraster.unity.parquet;

import io.delta.kernel.types.StructField;
import io.trino.parquet.ParquetTypeUtils;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;

import java.util.Map;
import java.util.Optional;

import static java.lang.Math.toIntExact;
import static java.util.Locale.ENGLISH;

/**
 * How a Delta table's fields are found in its Parquet files, statistics and partition values.
 */
public enum ColumnMapping
{
    NONE,
    NAME,
    ID;

    public static final String PROPERTY = "delta.columnMapping.mode";

    public static ColumnMapping of(Map<String, String> tableProperties)
    {
        return valueOf(tableProperties.getOrDefault(PROPERTY, "none").toUpperCase(ENGLISH));
    }

    public String physicalName(StructField field)
    {
        return this == NONE ? field.getName() : field.getMetadata().getString("delta.columnMapping.physicalName");
    }

    Optional<Integer> id(StructField field)
    {
        return this == NONE ? Optional.empty() : Optional.of(toIntExact(field.getMetadata().getLong("delta.columnMapping.id")));
    }

    /**
     * Empty if the file was written before the field was added, or the field is void.
     */
    Optional<Type> find(GroupType parent, StructField field)
    {
        if (StandInTypes.isVoid(field)) {
            return Optional.empty();
        }
        if (this != ID) {
            // An ordinary struct may have the name of a variant's part
            String name = parent.getName().equals(ShreddedKeys.TYPED_VALUE) ? ShreddedKeys.escape(physicalName(field)) : physicalName(field);
            return Optional.ofNullable(ParquetTypeUtils.getParquetTypeByName(name, parent));
        }
        if (parent.getFields().stream().allMatch(child -> child.getId() == null)) {
            throw new IllegalArgumentException("the table maps columns by id, and the file has no field ids");
        }
        int id = id(field).orElseThrow();
        return parent.getFields().stream().filter(child -> child.getId() != null && child.getId().intValue() == id).findFirst();
    }
}
