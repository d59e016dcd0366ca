package io.trinoraster.connector.vectors.parquet;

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
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;

import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Trino reads all of Parquet's integers as signed. This gives the unsigned ones their values back, at any depth.
 */
final class UnsignedIntegers
{
    private UnsignedIntegers() {}

    static boolean occurIn(Field field)
    {
        if (field instanceof GroupField group) {
            return group.getChildren().stream().flatMap(Optional::stream).anyMatch(UnsignedIntegers::occurIn);
        }
        return annotation(field).filter(integer -> !integer.isSigned()).isPresent();
    }

    private static Optional<IntLogicalTypeAnnotation> annotation(Field field)
    {
        return field instanceof PrimitiveField primitive && primitive.getDescriptor().getPrimitiveType().getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer ? Optional.of(integer) : Optional.empty();
    }

    /**
     * A block of that one value.
     */
    static Block restore(Field field, Block block, int position)
    {
        BlockBuilder builder = field.getType().createBlockBuilder(null, 1);
        copy(field, block, position, builder);
        return builder.build();
    }

    private static void copy(Field field, Block block, int position, BlockBuilder builder)
    {
        if (block.isNull(position) || !occurIn(field)) {
            builder.append(block.getUnderlyingValueBlock(), block.getUnderlyingValuePosition(position));
            return;
        }
        switch (field.getType()) {
            case ArrayType type -> ((ArrayBlockBuilder) builder).buildEntry(target -> {
                Block elements = type.getObject(block, position);
                for (int index = 0; index < elements.getPositionCount(); index++) {
                    copy(child(field, 0), elements, index, target);
                }
            });
            case MapType type -> ((MapBlockBuilder) builder).buildEntry((keys, values) -> {
                SqlMap map = type.getObject(block, position);
                for (int index = 0; index < map.getSize(); index++) {
                    copy(child(field, 0), map.getRawKeyBlock(), map.getRawOffset() + index, keys);
                    copy(child(field, 1), map.getRawValueBlock(), map.getRawOffset() + index, values);
                }
            });
            case RowType type -> ((RowBlockBuilder) builder).buildEntry(targets -> {
                SqlRow row = type.getObject(block, position);
                for (int index = 0; index < targets.size(); index++) {
                    copy(child(field, index), row.getRawFieldBlock(index), row.getRawIndex(), targets.get(index));
                }
            });
            default -> {
                long number = BIGINT.getLong(block, position) & (-1L >>> (Long.SIZE - annotation(field).orElseThrow().getBitWidth()));
                if (number < 0) {
                    throw invalid("Its value %s is too large for a bigint. Leave that column out", Long.toUnsignedString(number));
                }
                BIGINT.writeLong(builder, number);
            }
        }
    }

    private static Field child(Field group, int index)
    {
        return ((GroupField) group).getChildren().get(index).orElseThrow();
    }
}
