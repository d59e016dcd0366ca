package io.trinoraster.functions.aggregates;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.Type;
import io.trinoraster.core.areas.AreaStatistics;

import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

@AccumulatorStateMetadata(stateFactoryClass = AreaState.Factory.class, stateSerializerClass = AreaState.Serializer.class)
public final class AreaState
        extends ObjectState<AreaStatistics>
{
    private static final int OVERHEAD_BYTES = 32;

    private final ZoneAreas areas = new ZoneAreas();

    private AreaState()
    {
        super(_ -> AreaStatistics.BYTES + OVERHEAD_BYTES);
    }

    ZoneAreas areas()
    {
        return areas;
    }

    public static final class Factory
            extends StateFactory<AreaState>
    {
        public Factory()
        {
            super(AreaState::new);
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<AreaState>
    {
        @Override
        public Type getSerializedType()
        {
            return VARBINARY;
        }

        @Override
        public void serialize(AreaState state, BlockBuilder output)
        {
            state.get().ifPresentOrElse(statistics -> VARBINARY.writeSlice(output, wrappedBuffer(statistics.toBytes())), output::appendNull);
        }

        @Override
        public void deserialize(Block block, int position, AreaState state)
        {
            state.set(AreaStatistics.fromBytes(VARBINARY.getSlice(block, position).toByteBuffer()));
        }
    }
}
