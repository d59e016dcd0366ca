package io.trinoraster.functions;

import io.trino.spi.block.Bitmap;
import io.trino.spi.block.ValueBlock;
import io.trinoraster.core.model.Raster;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

import static io.airlift.slice.SizeOf.instanceSize;
import static io.airlift.slice.SizeOf.sizeOf;
import static java.util.Objects.checkFromIndexSize;

/**
 * A column of {@link Raster} objects. Copying a position copies a pointer, and pixels become bytes only in {@link RasterBlockEncoding}.
 */
public final class RasterBlock
        implements ValueBlock
{
    private static final int INSTANCE_SIZE = instanceSize(RasterBlock.class);

    // A part of a block has an array of its own, so that it keeps no other rasters alive. An element is null for NULL.
    private final SizedRaster[] rasters;
    private final long sizeInBytes;
    private final long retainedBytes;

    RasterBlock(SizedRaster[] rasters)
    {
        this(rasters, BlockSize.of(rasters, rasters.length));
    }

    RasterBlock(SizedRaster[] rasters, BlockSize size)
    {
        this.rasters = rasters;
        this.sizeInBytes = size.bytes();
        this.retainedBytes = sizeOf(rasters) + size.retainedBytes();
    }

    /**
     * A block of rasters as a table's reader makes them, with nothing left to compute. An element may be null.
     */
    public static RasterBlock ofStored(Raster[] stored)
    {
        SizedRaster[] rasters = new SizedRaster[stored.length];
        Arrays.setAll(rasters, position -> stored[position] == null ? null : SizedRaster.of(stored[position]));
        return new RasterBlock(rasters);
    }

    SizedRaster get(int position)
    {
        return rasters[position];
    }

    @Override
    public int getPositionCount()
    {
        return rasters.length;
    }

    @Override
    public boolean isNull(int position)
    {
        return rasters[position] == null;
    }

    @Override
    public Optional<Bitmap> getValidityBitmap()
    {
        long[] words = Bitmap.allocateWords(rasters.length, false);
        for (int position = 0; position < rasters.length; position++) {
            if (!isNull(position)) {
                Bitmap.set(words, 0, position);
            }
        }
        return Optional.of(new Bitmap(words, 0, rasters.length));
    }

    @Override
    public long getSizeInBytes()
    {
        return sizeInBytes;
    }

    @Override
    public long getRegionSizeInBytes(int position, int length)
    {
        return Arrays.stream(rasters, position, position + length).mapToLong(BlockSize::bytesOf).sum();
    }

    @Override
    public long getEstimatedDataSizeForStats(int position)
    {
        return isNull(position) ? 0 : rasters[position].bytes();
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return INSTANCE_SIZE + retainedBytes;
    }

    @Override
    public void retainedBytesForEachPart(ObjLongConsumer<Object> consumer)
    {
        consumer.accept(rasters, retainedBytes);
        consumer.accept(this, INSTANCE_SIZE);
    }

    @Override
    public RasterBlock getSingleValueBlock(int position)
    {
        return getRegion(position, 1);
    }

    @Override
    public RasterBlock getRegion(int position, int length)
    {
        checkFromIndexSize(position, length, rasters.length);
        return length == rasters.length ? this : new RasterBlock(Arrays.copyOfRange(rasters, position, position + length));
    }

    @Override
    public RasterBlock copyRegion(int position, int length)
    {
        return getRegion(position, length);
    }

    @Override
    public RasterBlock copyPositions(int[] positions, int offset, int length)
    {
        SizedRaster[] copies = new SizedRaster[length];
        Arrays.setAll(copies, index -> rasters[positions[offset + index]]);
        return new RasterBlock(copies);
    }

    @Override
    public RasterBlock copyWithAppendedNull()
    {
        return new RasterBlock(Arrays.copyOf(rasters, rasters.length + 1));
    }
}
