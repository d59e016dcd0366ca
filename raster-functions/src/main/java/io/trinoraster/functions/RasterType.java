package io.trinoraster.functions;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.slice.SliceOutput;
import io.airlift.slice.XxHash64;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.BlockBuilderStatus;
import io.trino.spi.function.FlatFixed;
import io.trino.spi.function.FlatFixedOffset;
import io.trino.spi.function.FlatVariableOffset;
import io.trino.spi.function.FlatVariableWidth;
import io.trino.spi.function.ScalarOperator;
import io.trino.spi.type.AbstractType;
import io.trino.spi.type.SqlVarbinary;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeOperatorDeclaration;
import io.trino.spi.type.TypeOperators;
import io.trino.spi.type.VariableWidthType;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.OnDemandPixels;
import io.trinoraster.core.model.Raster;

import java.nio.ByteBuffer;

import static io.airlift.slice.Slices.utf8Slice;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.function.OperatorType.EQUAL;
import static io.trino.spi.function.OperatorType.READ_VALUE;
import static io.trino.spi.function.OperatorType.XX_HASH_64;
import static io.trino.spi.type.TypeOperatorDeclaration.extractOperatorDeclaration;
import static java.lang.invoke.MethodHandles.lookup;

/**
 * Functions take and return {@link Raster} objects, and a {@link RasterBlock} holds them as they are.
 */
public final class RasterType
        extends AbstractType
        implements VariableWidthType
{
    public static final String NAME = "raster";
    public static final RasterType RASTER = new RasterType();

    private static final int SMALL_VALUE_BYTES = 16 << 10;
    private static final long CHECK_EVERY_BYTES = 1 << 20;
    // Under 2 kB in the protocol's base64
    private static final int MAX_DESCRIPTION_BYTES = 1400;
    private static final TypeOperatorDeclaration OPERATORS = extractOperatorDeclaration(RasterType.class, lookup(), Raster.class);

    private RasterType()
    {
        super(new TypeDescriptor(NAME), Raster.class, RasterBlock.class);
    }

    @Override
    public String getDisplayName()
    {
        return NAME;
    }

    @Override
    public boolean isComparable()
    {
        return true;
    }

    @Override
    public TypeOperatorDeclaration getTypeOperatorDeclaration(TypeOperators typeOperators)
    {
        return OPERATORS;
    }

    @Override
    public BlockBuilder createBlockBuilder(BlockBuilderStatus status, int expectedEntries, int expectedBytesPerEntry)
    {
        return new RasterBlockBuilder(status);
    }

    @Override
    public BlockBuilder createBlockBuilder(BlockBuilderStatus status, int expectedEntries)
    {
        return new RasterBlockBuilder(status);
    }

    /**
     * What a client gets. It is bytes because clients decode every type that they do not know as base64.
     */
    @Override
    public Object getObjectValue(Block block, int position)
    {
        if (block.isNull(position)) {
            return null;
        }
        Slice description = utf8Slice(RasterDescription.of(getObject(block, position)));
        return new SqlVarbinary(description.getBytes(0, Math.min(description.length(), MAX_DESCRIPTION_BYTES)));
    }

    @Override
    public Raster getObject(Block block, int position)
    {
        return ((RasterBlock) block.getUnderlyingValueBlock()).get(block.getUnderlyingValuePosition(position)).raster();
    }

    @Override
    public void writeObject(BlockBuilder blockBuilder, Object value)
    {
        long before = blockBuilder.getRetainedSizeInBytes();
        ((RasterBlockBuilder) blockBuilder).add(SizedRaster.finish((Raster) value));
        // Trino sizes a projection's batch by the rows before it, so after small rasters it asks for thousands of large ones at once
        if (blockBuilder.getRetainedSizeInBytes() / CHECK_EVERY_BYTES > before / CHECK_EVERY_BYTES) {
            CoreCalls.run(() -> MemoryBudget.checkRoomToKeep(CHECK_EVERY_BYTES));
        }
    }

    @ScalarOperator(EQUAL)
    private static boolean equal(Raster left, Raster right)
    {
        return RasterEquality.equal(left, right);
    }

    @ScalarOperator(XX_HASH_64)
    private static long hash(Raster raster)
    {
        return XxHash64.hash(RasterEquality.hash(raster));
    }

    // The flat form, in which aggregates such as array_agg keep values, is a length and the bytes of RasterSerde
    @Override
    public int getFlatFixedSize()
    {
        return Integer.BYTES;
    }

    @Override
    public boolean isFlatVariableWidth()
    {
        return true;
    }

    @Override
    public int getFlatVariableWidthSize(Block block, int position)
    {
        int bytes = CoreCalls.call(() -> RasterSerde.length(detached(getObject(block, position))));
        checkRoomToKeep(bytes);
        return bytes;
    }

    // An aggregate keeps many rows at once, even on their way to a table
    private static Raster detached(Raster raster)
    {
        if (raster.bands().stream().noneMatch(band -> band.source() instanceof OnDemandPixels)) {
            return raster;
        }
        return raster.withBands(raster.pixelType(), Lists.transform(raster.bands(), band -> band.source() instanceof OnDemandPixels unread ? new Band(band.info(), unread.detached()) : band));
    }

    // Aggregates ask before they copy a value. They report their memory after a whole page, which may repeat one large raster a thousand times.
    private static void checkRoomToKeep(int bytes)
    {
        if (bytes > SMALL_VALUE_BYTES) {
            CoreCalls.run(() -> MemoryBudget.checkRoomToKeep(bytes));
        }
    }

    @Override
    public int getFlatVariableWidthLength(byte[] fixed, int fixedOffset)
    {
        return ByteBuffer.wrap(fixed).getInt(fixedOffset);
    }

    @ScalarOperator(READ_VALUE)
    private static Raster readFlat(@FlatFixed byte[] fixed, @FlatFixedOffset int fixedOffset, @FlatVariableWidth byte[] variable, @FlatVariableOffset int variableOffset)
    {
        return RasterSerde.deserialize(wrappedBuffer(variable, variableOffset, RASTER.getFlatVariableWidthLength(fixed, fixedOffset)));
    }

    @ScalarOperator(READ_VALUE)
    private static void readFlatToBlock(@FlatFixed byte[] fixed, @FlatFixedOffset int fixedOffset, @FlatVariableWidth byte[] variable, @FlatVariableOffset int variableOffset, BlockBuilder blockBuilder)
    {
        ((RasterBlockBuilder) blockBuilder).add(SizedRaster.of(readFlat(fixed, fixedOffset, variable, variableOffset)));
    }

    @ScalarOperator(READ_VALUE)
    private static void writeFlat(Raster value, @FlatFixed byte[] fixed, @FlatFixedOffset int fixedOffset, @FlatVariableWidth byte[] variable, @FlatVariableOffset int variableOffset)
    {
        SliceOutput output = wrappedBuffer(variable, variableOffset, variable.length - variableOffset).getOutput();
        RasterSerde.write(output, detached(SizedRaster.finish(value).raster()));
        ByteBuffer.wrap(fixed).putInt(fixedOffset, output.size());
    }
}
