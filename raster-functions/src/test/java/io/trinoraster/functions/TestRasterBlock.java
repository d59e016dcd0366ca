package io.trinoraster.functions;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import io.airlift.slice.SliceOutput;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trinoraster.core.codec.BandCodec;
import io.trinoraster.core.codec.DeferredPixels;
import io.trinoraster.core.codec.EncodedPixels;
import io.trinoraster.core.codec.PlainPixels;
import io.trinoraster.core.codec.StoredRow;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.ConstantPixels;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelSource;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

import static io.trinoraster.functions.RasterType.RASTER;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRasterBlock
{
    private static final int SIDE = 100;
    private static final int BAND_BYTES = SIDE * SIDE;

    @Test
    void testComputedBandIsComputedOnce()
    {
        AtomicInteger reads = new AtomicInteger();
        Block block = blockOf(raster(window -> {
            reads.incrementAndGet();
            return filled(7).read(window);
        }));
        assertThat(firstValue(block, 0)).isEqualTo(7);
        assertThat(firstValue(roundTrip(block), 0)).isEqualTo(7);
        assertThat(reads).hasValue(1);
    }

    @Test
    void testRepeatedRasterIsHeldAndSentOnce()
    {
        BlockBuilder builder = RASTER.createBlockBuilder(null, 1);
        builder.appendRepeated(blockOf(raster(filled(3))), 0, 500);
        builder.appendNull();
        Block block = builder.build();
        assertThat(block.getSizeInBytes()).isGreaterThan(500L * BAND_BYTES);
        assertThat(block.getRetainedSizeInBytes()).isBetween((long) BAND_BYTES, 2L * BAND_BYTES);
        assertThat(encode(block).length()).isLessThan(2 * BAND_BYTES);

        Block received = roundTrip(block);
        assertThat(firstValue(received, 499)).isEqualTo(3);
        assertThat(received.isNull(500)).isTrue();
    }

    @Test
    void testPartHoldsOnlyItsRasters()
    {
        Block received = roundTrip(blockOf(raster(filled(1)), raster(filled(2)), raster(filled(3))));
        assertThat(received.getRetainedSizeInBytes()).isGreaterThan(3L * BAND_BYTES);
        Block part = received.getRegion(1, 1);
        assertThat(firstValue(part, 0)).isEqualTo(2);
        assertThat(part.getRetainedSizeInBytes()).isBetween((long) BAND_BYTES, 2L * BAND_BYTES);
        assertThat(((PlainPixels) RASTER.getObject(part, 0).band(1).source()).bytes().array()).hasSize(BAND_BYTES);
    }

    @Test
    void testUnfetchedBandsCountUpToTheirRowGroup()
    {
        StoredRow.Group group = () -> 3L * BAND_BYTES;
        Raster[] rasters = new Raster[10];
        Arrays.setAll(rasters, index -> raster(new DeferredPixels(new FilledRow(index, group), 1, 1, PixelType.UINT8, SIDE, SIDE)));
        Block block = RasterBlock.ofStored(rasters);
        assertThat(block.getSingleValueBlock(4).getRetainedSizeInBytes()).isBetween((long) BAND_BYTES, 2L * BAND_BYTES);
        assertThat(block.getRetainedSizeInBytes()).isBetween(3L * BAND_BYTES, 4L * BAND_BYTES);

        Block received = roundTrip(block);
        assertThat(RASTER.getObject(received, 4).band(1).source()).isInstanceOf(EncodedPixels.class);
        assertThat(firstValue(received, 4)).isEqualTo(4);
    }

    @Test
    void testResetForgetsRasters()
    {
        BlockBuilder builder = RASTER.createBlockBuilder(null, 1);
        builder.appendRange(blockOf(raster(filled(1)), raster(filled(2)), raster(filled(3))), 0, 3);
        builder.resetTo(1);
        assertThat(builder.build().getPositionCount()).isEqualTo(1);
        assertThat(builder.getRetainedSizeInBytes()).isLessThan(2L * BAND_BYTES);
    }

    private record FilledRow(int value, Group group)
            implements StoredRow
    {
        @Override
        public byte[] band(int number)
        {
            Raster raster = raster(filled(value));
            return BandCodec.encode(raster, raster.band(number)).bytes().array();
        }

        @Override
        public long expectedBytes(int number)
        {
            return BAND_BYTES;
        }
    }

    private static Pixels filled(int value)
    {
        return new ConstantPixels(PixelType.UINT8, value).read(new Window(0, 0, SIDE, SIDE));
    }

    private static Raster raster(PixelSource source)
    {
        return new Raster(new Grid(SIDE, SIDE, 0, 0, 1, -1, 0, 0), Crs.NONE, PixelType.UINT8, ImmutableList.of(new Band(BandInfo.PLAIN, source)), ImmutableMap.of());
    }

    private static ValueBlock blockOf(Raster... rasters)
    {
        BlockBuilder builder = RASTER.createBlockBuilder(null, rasters.length);
        Arrays.stream(rasters).forEach(raster -> RASTER.writeObject(builder, raster));
        return builder.buildValueBlock();
    }

    private static double firstValue(Block block, int position)
    {
        return RASTER.getObject(block, position).band(1).read(new Window(0, 0, 1, 1)).value(0);
    }

    private static Slice encode(Block block)
    {
        SliceOutput output = new DynamicSliceOutput(BAND_BYTES);
        new RasterBlockEncoding().writeBlock(null, output, block);
        return output.slice();
    }

    private static Block roundTrip(Block block)
    {
        return new RasterBlockEncoding().readBlock(null, encode(block).getInput());
    }
}
