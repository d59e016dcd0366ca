package io.trinoraster.functions;

import io.airlift.slice.Slice;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.block.VariableWidthBlockBuilder;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.FlatFixed;
import io.trino.spi.function.FlatFixedOffset;
import io.trino.spi.function.FlatVariableOffset;
import io.trino.spi.function.FlatVariableWidth;
import io.trino.spi.function.ScalarOperator;
import io.trino.spi.type.AbstractVariableWidthType;
import io.trino.spi.type.SqlVarbinary;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeOperatorDeclaration;
import io.trino.spi.type.TypeOperators;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Raster;

import java.nio.ByteBuffer;

import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.function.OperatorType.READ_VALUE;
import static io.trino.spi.type.TypeOperatorDeclaration.extractOperatorDeclaration;
import static io.trinoraster.functions.RasterErrorCode.RASTER_MEMORY_EXCEEDED;
import static java.lang.Math.max;
import static java.lang.invoke.MethodHandles.lookup;

/**
 * Functions take and return {@link Raster} objects, so nested calls serialize nothing. Blocks hold the {@link RasterSerde} form.
 */
public final class RasterType
        extends AbstractVariableWidthType
{
    public static final String NAME = "raster";
    public static final RasterType RASTER = new RasterType();

    private static final int SMALL_VALUE_BYTES = 16 << 10;
    private static final long USUAL_BATCH_BYTES = 32 << 20;
    private static final TypeOperatorDeclaration OPERATORS = extractOperatorDeclaration(RasterType.class, lookup(), Raster.class);

    private RasterType()
    {
        super(new TypeDescriptor(NAME), Raster.class);
    }

    @Override
    public String getDisplayName()
    {
        return NAME;
    }

    @Override
    public TypeOperatorDeclaration getTypeOperatorDeclaration(TypeOperators typeOperators)
    {
        return OPERATORS;
    }

    @Override
    public Object getObjectValue(Block block, int position)
    {
        if (block.isNull(position)) {
            return null;
        }
        return new SqlVarbinary(getSlice(block, position).getBytes());
    }

    @Override
    public Raster getObject(Block block, int position)
    {
        return RasterSerde.deserialize(getSlice(block, position));
    }

    @Override
    public void writeObject(BlockBuilder blockBuilder, Object value)
    {
        checkBatchSize(blockBuilder);
        writeSlice(blockBuilder, RasterSerde.serialize((Raster) value));
    }

    // Trino sizes a projection's batch by the rows before it, so after small rasters it asks for thousands of large ones at once
    private static void checkBatchSize(BlockBuilder batch)
    {
        if (batch.getSizeInBytes() > 2 * max(Limits.maxValueBytes(), USUAL_BATCH_BYTES)) {
            throw new TrinoException(RASTER_MEMORY_EXCEEDED, "%s rasters that are computed in one batch take %s. Work on tiles of similar size, or on the large rasters in a query of their own"
                    .formatted(batch.getPositionCount(), batch.getSizeInBytes() / (1 << 20) + " MB"));
        }
    }

    @Override
    public Slice getSlice(Block block, int position)
    {
        return ((VariableWidthBlock) block.getUnderlyingValueBlock()).getSlice(block.getUnderlyingValuePosition(position));
    }

    @Override
    public void writeSlice(BlockBuilder blockBuilder, Slice value)
    {
        writeSlice(blockBuilder, value, 0, value.length());
    }

    @Override
    public void writeSlice(BlockBuilder blockBuilder, Slice value, int offset, int length)
    {
        ((VariableWidthBlockBuilder) blockBuilder).writeEntry(value, offset, length);
    }

    // Aggregates ask before they copy a value. They report their memory after a whole page, which may repeat one large raster a thousand times.
    @Override
    public int getFlatVariableWidthSize(Block block, int position)
    {
        int bytes = super.getFlatVariableWidthSize(block, position);
        if (bytes > SMALL_VALUE_BYTES) {
            CoreCalls.run(() -> MemoryBudget.checkRoomToKeep(bytes));
        }
        return bytes;
    }

    // The flat form is the superclass's for values of four bytes or more: a big-endian length, and the bytes apart

    @ScalarOperator(READ_VALUE)
    private static Raster readFlat(@FlatFixed byte[] fixed, @FlatFixedOffset int fixedOffset, @FlatVariableWidth byte[] variable, @FlatVariableOffset int variableOffset)
    {
        return RasterSerde.deserialize(wrappedBuffer(variable, variableOffset, ByteBuffer.wrap(fixed).getInt(fixedOffset)));
    }

    @ScalarOperator(READ_VALUE)
    private static void readFlatToBlock(@FlatFixed byte[] fixed, @FlatFixedOffset int fixedOffset, @FlatVariableWidth byte[] variable, @FlatVariableOffset int variableOffset, BlockBuilder blockBuilder)
    {
        ((VariableWidthBlockBuilder) blockBuilder).writeEntry(variable, variableOffset, ByteBuffer.wrap(fixed).getInt(fixedOffset));
    }

    @ScalarOperator(READ_VALUE)
    private static void writeFlat(Raster value, @FlatFixed byte[] fixed, @FlatFixedOffset int fixedOffset, @FlatVariableWidth byte[] variable, @FlatVariableOffset int variableOffset)
    {
        writeFlatBytes(RasterSerde.serialize(value), fixed, fixedOffset, variable, variableOffset);
    }

    @ScalarOperator(READ_VALUE)
    private static void writeFlatFromBlock(@BlockPosition VariableWidthBlock block, @BlockIndex int position, @FlatFixed byte[] fixed, @FlatFixedOffset int fixedOffset, @FlatVariableWidth byte[] variable, @FlatVariableOffset int variableOffset)
    {
        writeFlatBytes(block.getSlice(position), fixed, fixedOffset, variable, variableOffset);
    }

    private static void writeFlatBytes(Slice value, byte[] fixed, int fixedOffset, byte[] variable, int variableOffset)
    {
        ByteBuffer.wrap(fixed).putInt(fixedOffset, value.length());
        value.getBytes(0, variable, variableOffset, value.length());
    }
}
