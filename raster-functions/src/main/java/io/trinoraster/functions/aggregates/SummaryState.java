package io.trinoraster.functions.aggregates;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.Type;
import io.trinoraster.core.statistics.Summary;

import java.nio.ByteBuffer;

import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

@AccumulatorStateMetadata(stateFactoryClass = SummaryState.Factory.class, stateSerializerClass = SummaryState.Serializer.class)
public final class SummaryState
        extends ObjectState<Summary>
{
    private static final int FIELD_BYTES = 5 * Long.BYTES;
    private static final int SUMMARY_BYTES = FIELD_BYTES + 16;

    private SummaryState()
    {
        super(_ -> SUMMARY_BYTES);
    }

    void add(Summary summary)
    {
        set(get().orElse(Summary.EMPTY).merge(summary));
    }

    private static Slice toBytes(Summary summary)
    {
        return wrappedBuffer(ByteBuffer.allocate(FIELD_BYTES)
                .putLong(summary.count())
                .putDouble(summary.sum())
                .putDouble(summary.squaredDeviations())
                .putDouble(summary.min())
                .putDouble(summary.max())
                .array());
    }

    public static final class Factory
            extends StateFactory<SummaryState>
    {
        public Factory()
        {
            super(SummaryState::new);
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<SummaryState>
    {
        @Override
        public Type getSerializedType()
        {
            return VARBINARY;
        }

        @Override
        public void serialize(SummaryState state, BlockBuilder output)
        {
            state.get().ifPresentOrElse(summary -> VARBINARY.writeSlice(output, toBytes(summary)), output::appendNull);
        }

        @Override
        public void deserialize(Block block, int position, SummaryState state)
        {
            ByteBuffer bytes = VARBINARY.getSlice(block, position).toByteBuffer();
            state.set(new Summary(bytes.getLong(), bytes.getDouble(), bytes.getDouble(), bytes.getDouble(), bytes.getDouble()));
        }
    }
}
