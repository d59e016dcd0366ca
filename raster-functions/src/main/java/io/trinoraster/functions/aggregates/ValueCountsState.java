package io.trinoraster.functions.aggregates;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorStateFactory;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.Type;
import io.trinoraster.core.zones.ValueCounts;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.spatial.GeometryReader;

import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.functions.CoreCalls.run;

@AccumulatorStateMetadata(stateFactoryClass = ValueCountsState.Factory.class, stateSerializerClass = ValueCountsState.Serializer.class)
public final class ValueCountsState
        extends ObjectState<ValueCounts>
{
    private final ZonePlacer placer = new ZonePlacer();
    private final GeometryReader geometries = new GeometryReader();

    private ValueCountsState()
    {
        super(ValueCounts::retainedBytes);
    }

    GeometryReader geometries()
    {
        return geometries;
    }

    ZonePlacer placer()
    {
        return placer;
    }

    public static final class Factory
            implements AccumulatorStateFactory<ValueCountsState>
    {
        @Override
        public ValueCountsState createSingleState()
        {
            return new ValueCountsState();
        }

        @Override
        public ValueCountsState createGroupedState()
        {
            return new ValueCountsState();
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<ValueCountsState>
    {
        @Override
        public Type getSerializedType()
        {
            return VARBINARY;
        }

        @Override
        public void serialize(ValueCountsState state, BlockBuilder output)
        {
            state.get().ifPresentOrElse(counts -> VARBINARY.writeSlice(output, wrappedBuffer(counts.toBytes())), output::appendNull);
        }

        @Override
        public void deserialize(Block block, int position, ValueCountsState state)
        {
            run(() -> state.set(ValueCounts.fromBytes(VARBINARY.getSlice(block, position).toByteBuffer())));
        }
    }
}
