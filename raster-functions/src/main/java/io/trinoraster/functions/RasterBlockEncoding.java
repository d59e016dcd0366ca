package io.trinoraster.functions;

import io.airlift.slice.SliceInput;
import io.airlift.slice.SliceOutput;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockEncoding;
import io.trino.spi.block.BlockEncodingSerde;
import io.trinoraster.core.memory.MemoryBudget;

import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Turns a block into bytes for an exchange, a spill file or a plan. A raster that the block repeats is written once.
 */
public final class RasterBlockEncoding
        implements BlockEncoding
{
    // Any other mark is the earlier position that holds the same raster
    private static final int NULL_MARK = -1;
    private static final int RASTER_MARK = -2;

    @Override
    public String getName()
    {
        return "RASTER";
    }

    @Override
    public Class<? extends Block> getBlockClass()
    {
        return RasterBlock.class;
    }

    @Override
    public void writeBlock(BlockEncodingSerde serde, SliceOutput output, Block block)
    {
        Map<SizedRaster, Integer> written = new IdentityHashMap<>();
        output.writeInt(block.getPositionCount());
        for (int position = 0; position < block.getPositionCount(); position++) {
            SizedRaster raster = ((RasterBlock) block).get(position);
            int mark = raster == null ? NULL_MARK : written.getOrDefault(raster, RASTER_MARK);
            output.writeInt(mark);
            if (mark == RASTER_MARK) {
                written.put(raster, position);
                CoreCalls.run(() -> {
                    // The engine's buffer, which grows, and the finished page
                    MemoryBudget.reserveCopies(2 * raster.bytes());
                    RasterSerde.write(output, raster.raster());
                });
            }
        }
    }

    @Override
    public Block readBlock(BlockEncodingSerde serde, SliceInput input)
    {
        SizedRaster[] rasters = new SizedRaster[input.readInt()];
        for (int position = 0; position < rasters.length; position++) {
            int mark = input.readInt();
            rasters[position] = switch (mark) {
                case NULL_MARK -> null;
                case RASTER_MARK -> SizedRaster.of(RasterSerde.read(input));
                default -> rasters[mark];
            };
        }
        return new RasterBlock(rasters);
    }
}
