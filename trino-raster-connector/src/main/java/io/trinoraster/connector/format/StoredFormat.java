package io.trinoraster.connector.format;

import com.google.common.collect.ImmutableList;
import io.trino.spi.TrinoException;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trinoraster.functions.RasterType.RASTER;

/**
 * Tells stored rasters from other structs, and maps types between a table and the engine.
 */
public final class StoredFormat
{
    static final int FIRST_VERSION = 1;
    static final int VERSION = 2;
    static final RowType STRUCT = StructField.structOf(StoredField.values());
    private static final String MARKER = StoredField.RASTER_FORMAT_VERSION.fieldName();

    private StoredFormat() {}

    public static boolean isRaster(Type stored)
    {
        return stored instanceof RowType row && row.getFields().stream().anyMatch(field -> field.getName().filter(MARKER::equals).isPresent());
    }

    public static boolean holdsRasters(Type stored)
    {
        return ColumnTypes.contains(stored, StoredFormat::isRaster);
    }

    public static Type exposedType(Type stored)
    {
        return ColumnTypes.replace(stored, StoredFormat::isRaster, _ -> RASTER);
    }

    public static Type storedType(Type exposed)
    {
        if (holdsRasters(exposed)) {
            throw reservedName();
        }
        return ColumnTypes.replace(exposed, RASTER::equals, _ -> STRUCT);
    }

    public static void checkFieldName(String name)
    {
        if (name.equals(MARKER)) {
            throw reservedName();
        }
    }

    public static List<Types.StructType> rasterStructs(Schema schema)
    {
        return TypeUtil.indexById(schema.asStruct()).values().stream()
                .map(NestedField::type)
                .filter(type -> type.isStructType() && type.asStructType().field(MARKER) != null)
                .map(org.apache.iceberg.types.Type::asStructType)
                .collect(toImmutableList());
    }

    /**
     * The Iceberg ids of the wanted fields. A list is represented by its element, which is what has metrics.
     */
    public static List<Integer> fieldIds(Types.StructType raster, Predicate<StoredField> wanted)
    {
        return Arrays.stream(StoredField.values())
                .filter(wanted)
                .map(field -> raster.field(field.fieldName()))
                .filter(Objects::nonNull)
                .map(field -> field.type().isListType() ? field.type().asListType().elementId() : field.fieldId())
                .collect(toImmutableList());
    }

    /**
     * @param parent the full name of a struct
     */
    public record MissingField(String parent, String name, Type type) {}

    /**
     * The fields of today's format that the rasters of a table lack.
     */
    public static List<MissingField> missingFields(Schema schema)
    {
        ImmutableList.Builder<MissingField> missing = ImmutableList.builder();
        TypeUtil.indexById(schema.asStruct()).values().stream()
                .filter(field -> field.type().isStructType() && field.type().asStructType().field(MARKER) != null)
                .forEach(raster -> findMissing(schema, raster, STRUCT, missing));
        return missing.build();
    }

    private static void findMissing(Schema schema, NestedField struct, RowType known, ImmutableList.Builder<MissingField> missing)
    {
        for (RowType.Field field : known.getFields()) {
            String name = field.getName().orElseThrow();
            NestedField stored = struct.type().asStructType().field(name);
            if (stored == null) {
                missing.add(new MissingField(schema.findColumnName(struct.fieldId()), name, field.getType()));
            }
            else if (field.getType() instanceof ArrayType list && list.getElementType() instanceof RowType element && stored.type() instanceof Types.ListType storedList && storedList.elementType().isStructType()) {
                findMissing(schema, storedList.fields().getFirst(), element, missing);
            }
        }
    }

    /**
     * A raster has no room for fields that another engine added to its struct, so rewriting its row would empty them.
     */
    public static void checkRewritable(Schema schema)
    {
        rasterStructs(schema).forEach(raster -> checkNoFieldAdded(schema, raster, STRUCT));
    }

    private static void checkNoFieldAdded(Schema schema, Types.StructType struct, RowType known)
    {
        for (NestedField field : struct.fields()) {
            Type type = known.getFields().stream()
                    .filter(candidate -> candidate.getName().orElseThrow().equals(field.name()))
                    .findAny()
                    .orElseThrow(() -> new TrinoException(NOT_SUPPORTED, "Rewriting rows would lose %s, which another engine added to a raster. Move it to a column of its own, or rewrite the table there".formatted(schema.findColumnName(field.fieldId()))))
                    .getType();
            if (type instanceof ArrayType list && list.getElementType() instanceof RowType element && field.type() instanceof Types.ListType stored && stored.elementType().isStructType()) {
                checkNoFieldAdded(schema, stored.elementType().asStructType(), element);
            }
        }
    }

    /**
     * Whether the struct starts with the format's fields in their order, as bucket functions take for granted.
     */
    public static boolean hasUsualOrder(Type raster)
    {
        return Collections.indexOfSubList(((RowType) raster).getFields(), STRUCT.getFields()) == 0;
    }

    private static TrinoException reservedName()
    {
        return new TrinoException(NOT_SUPPORTED, "The field name %s is reserved: it marks a stored raster".formatted(MARKER));
    }
}
