package io.trinoraster.connector.format;

import com.google.common.collect.Lists;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.block.SqlRow;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Map;

import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trinoraster.functions.RasterErrorCode.RASTER_BAD_DATA;
import static java.util.Objects.requireNonNull;

/**
 * Where a table's struct has the format's fields. They are found by name, since other engines may add and reorder fields.
 */
final class StructLayout<F extends StructField>
{
    private static final int MISSING = -1;

    private final RowType struct;
    private final int[] indexes;

    StructLayout(RowType struct, F[] fields)
    {
        this.struct = requireNonNull(struct, "struct is null");
        List<String> names = Lists.transform(struct.getFields(), field -> field.getName().orElseThrow());
        indexes = new int[fields.length];
        for (F field : fields) {
            int index = names.indexOf(field.fieldName());
            indexes[field.ordinal()] = index;
            if (index != MISSING && !fits(field.type(), struct.getFields().get(index).getType())) {
                throw new TrinoException(RASTER_BAD_DATA, "Field %s of a stored raster must have type %s".formatted(field.fieldName(), field.type().getDisplayName()));
            }
        }
    }

    /**
     * The layout of the elements of a list of structs.
     */
    <E extends StructField> StructLayout<E> elementsOf(F list, E[] fields)
    {
        int index = indexes[list.ordinal()];
        Type listType = index == MISSING ? list.type() : struct.getFields().get(index).getType();
        return new StructLayout<>((RowType) ((ArrayType) listType).getElementType(), fields);
    }

    StructValues<F> read(Block block, int position)
    {
        SqlRow row = struct.getObject(block, position);
        Block[] blocks = new Block[indexes.length];
        for (int field = 0; field < indexes.length; field++) {
            blocks[field] = indexes[field] == MISSING ? null : row.getRawFieldBlock(indexes[field]);
        }
        return new StructValues<>(blocks, row.getRawIndex());
    }

    /**
     * Writes Trino's native values, or has a {@link Nested} write itself. Fields without a value become null.
     */
    void write(BlockBuilder builder, Map<F, Object> values)
    {
        Object[] ordered = new Object[struct.getFields().size()];
        values.forEach((field, value) -> {
            if (indexes[field.ordinal()] == MISSING) {
                throw new TrinoException(RASTER_BAD_DATA, "The table's raster struct has lost its field " + field.fieldName());
            }
            ordered[indexes[field.ordinal()]] = value;
        });
        ((RowBlockBuilder) builder).buildEntry(fieldBuilders -> {
            for (int index = 0; index < ordered.length; index++) {
                if (ordered[index] instanceof Nested nested) {
                    nested.writeTo(fieldBuilders.get(index));
                }
                else {
                    writeNativeValue(struct.getFields().get(index).getType(), fieldBuilders.get(index), ordered[index]);
                }
            }
        });
    }

    private static boolean fits(Type expected, Type actual)
    {
        if (expected instanceof ArrayType list && list.getElementType() instanceof RowType) {
            return actual instanceof ArrayType actualList && actualList.getElementType() instanceof RowType;
        }
        return expected.equals(actual);
    }

    interface Nested
    {
        void writeTo(BlockBuilder builder);
    }
}
