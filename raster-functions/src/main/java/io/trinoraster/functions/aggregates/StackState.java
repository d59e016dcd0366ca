package io.trinoraster.functions.aggregates;

import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.functions.RasterSerde;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.RasterType.RASTER;

@AccumulatorStateMetadata(stateFactoryClass = StackState.Factory.class, stateSerializerClass = StackState.Serializer.class)
public final class StackState
        extends ObjectState<IndexedRasters>
{
    private static final RowType ENTRY = RowType.anonymousRow(BIGINT, RASTER);
    private static final ArrayType SERIALIZED = new ArrayType(ENTRY);

    private StackState()
    {
        super(IndexedRasters::retainedBytes);
    }

    private static void write(IndexedRasters rasters, BlockBuilder output)
    {
        ((ArrayBlockBuilder) output).buildEntry(entries -> rasters.byIndex().forEach((index, raster) -> ((RowBlockBuilder) entries).buildEntry(fields -> {
            BIGINT.writeLong(fields.getFirst(), index);
            RASTER.writeObject(fields.getLast(), RasterSerde.deserialize(raster));
        })));
    }

    private static IndexedRasters read(Block entries)
    {
        IndexedRasters rasters = new IndexedRasters();
        for (int position = 0; position < entries.getPositionCount(); position++) {
            SqlRow entry = ENTRY.getObject(entries, position);
            run(() -> rasters.add(BIGINT.getLong(entry.getRawFieldBlock(0), entry.getRawIndex()), RasterSerde.serialize(RASTER.getObject(entry.getRawFieldBlock(1), entry.getRawIndex()))));
        }
        return rasters;
    }

    public static final class Factory
            extends StateFactory<StackState>
    {
        public Factory()
        {
            super(StackState::new);
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<StackState>
    {
        @Override
        public Type getSerializedType()
        {
            return SERIALIZED;
        }

        @Override
        public void serialize(StackState state, BlockBuilder output)
        {
            state.get().ifPresentOrElse(rasters -> write(rasters, output), output::appendNull);
        }

        @Override
        public void deserialize(Block block, int position, StackState state)
        {
            state.set(read(SERIALIZED.getObject(block, position)));
        }
    }
}
