package io.trinoraster.functions;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.BlockBuilderStatus;
import io.trino.spi.block.ValueBlock;

import java.util.Arrays;

import static com.google.common.primitives.Ints.saturatedCast;
import static io.airlift.slice.SizeOf.instanceSize;
import static io.airlift.slice.SizeOf.sizeOf;

final class RasterBlockBuilder
        implements BlockBuilder
{
    private static final int INSTANCE_SIZE = instanceSize(RasterBlockBuilder.class) + instanceSize(BlockSize.class);

    // Null unless the block is part of a page that is being built
    private final BlockBuilderStatus status;

    private SizedRaster[] rasters = new SizedRaster[1];
    private int count;
    private BlockSize size = new BlockSize();

    RasterBlockBuilder(BlockBuilderStatus status)
    {
        this.status = status;
    }

    void add(SizedRaster nullable)
    {
        if (count == rasters.length) {
            rasters = Arrays.copyOf(rasters, 2 * count);
        }
        rasters[count] = nullable;
        count++;
        size.add(nullable);
        if (status != null) {
            status.addBytes(saturatedCast(BlockSize.bytesOf(nullable)));
        }
    }

    @Override
    public void append(ValueBlock block, int position)
    {
        add(((RasterBlock) block).get(position));
    }

    @Override
    public void appendRepeated(ValueBlock block, int position, int repeats)
    {
        for (int index = 0; index < repeats; index++) {
            append(block, position);
        }
    }

    @Override
    public void appendRange(ValueBlock block, int offset, int length)
    {
        for (int index = 0; index < length; index++) {
            append(block, offset + index);
        }
    }

    @Override
    public void appendPositions(ValueBlock block, int[] positions, int offset, int length)
    {
        for (int index = 0; index < length; index++) {
            append(block, positions[offset + index]);
        }
    }

    @Override
    public BlockBuilder appendNull()
    {
        add(null);
        return this;
    }

    @Override
    public void resetTo(int position)
    {
        Arrays.fill(rasters, position, count, null);
        count = position;
        size = BlockSize.of(rasters, count);
    }

    @Override
    public int getPositionCount()
    {
        return count;
    }

    @Override
    public long getSizeInBytes()
    {
        return size.bytes();
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + sizeOf(rasters) + size.retainedBytes();
    }

    @Override
    public Block build()
    {
        return buildValueBlock();
    }

    @Override
    public RasterBlock buildValueBlock()
    {
        return new RasterBlock(Arrays.copyOf(rasters, count), size);
    }

    @Override
    public BlockBuilder newBlockBuilderLike(int expectedEntries, BlockBuilderStatus newStatus)
    {
        return new RasterBlockBuilder(newStatus);
    }
}
