package io.trinoraster.connector.index;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlock;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trinoraster.connector.format.ColumnTypes;
import io.trinoraster.connector.geometry.GeometryColumns;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.base.Throwables.throwIfUnchecked;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.BLOCK_POSITION_NOT_NULL;
import static io.trino.spi.function.InvocationConvention.InvocationArgumentConvention.FLAT;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.BLOCK_BUILDER;
import static io.trino.spi.function.InvocationConvention.InvocationReturnConvention.FLAT_RETURN;
import static io.trino.spi.function.InvocationConvention.simpleConvention;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/**
 * Turns rows into bytes and back, in the flat layout of Trino's hash tables.
 */
final class FlatRows
{
    private final RowType type;
    private final MethodHandle write;
    private final MethodHandle read;

    FlatRows(List<Type> columns, TypeOperators typeOperators)
    {
        // A geometry's block holds bytes, which need no parsing here
        type = (RowType) ColumnTypes.replace(RowType.anonymous(columns), GeometryColumns::isSpatial, _ -> VARBINARY);
        write = typeOperators.getReadValueOperator(type, simpleConvention(FLAT_RETURN, BLOCK_POSITION_NOT_NULL));
        read = typeOperators.getReadValueOperator(type, simpleConvention(BLOCK_BUILDER, FLAT));
    }

    List<byte[]> flatten(Page page)
    {
        Block rows = RowBlock.fromFieldBlocks(page.getPositionCount(), IntStream.range(0, page.getChannelCount()).mapToObj(page::getBlock).toArray(Block[]::new));
        int fixedSize = type.getFlatFixedSize();
        List<byte[]> flat = new ArrayList<>(page.getPositionCount());
        try {
            for (int position = 0; position < page.getPositionCount(); position++) {
                byte[] row = new byte[Math.addExact(fixedSize, type.getFlatVariableWidthSize(rows, position))];
                write.invokeExact(rows, position, row, 0, row, fixedSize);
                flat.add(row);
            }
        }
        catch (Throwable e) {
            throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
        return flat;
    }

    Page toPage(List<byte[]> flat)
    {
        BlockBuilder rows = type.createBlockBuilder(null, flat.size());
        int fixedSize = type.getFlatFixedSize();
        try {
            for (byte[] row : flat) {
                read.invokeExact(row, 0, row, fixedSize, rows);
            }
        }
        catch (Throwable e) {
            throwIfUnchecked(e);
            throw new IllegalStateException(e);
        }
        return new Page(flat.size(), RowBlock.getRowFieldsFromBlock(rows.build()).toArray(Block[]::new));
    }
}
