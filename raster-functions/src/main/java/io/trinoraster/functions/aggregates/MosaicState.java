package io.trinoraster.functions.aggregates;

import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.AccumulatorStateFactory;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.mosaic.Layer;
import io.trinoraster.core.mosaic.Mosaic;
import io.trinoraster.core.mosaic.MosaicMethod;

import java.util.Optional;

import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.RasterType.RASTER;

@AccumulatorStateMetadata(stateFactoryClass = MosaicState.Factory.class, stateSerializerClass = MosaicState.Serializer.class)
public final class MosaicState
        extends ObjectState<Mosaic>
{
    // The method, and each layer's values followed by its counts or NULL
    private static final ArrayType LAYERS = new ArrayType(RASTER);
    private static final RowType SERIALIZED = RowType.anonymousRow(VARCHAR, LAYERS);

    private MosaicState()
    {
        super(Mosaic::retainedBytes);
    }

    private static void write(Mosaic mosaic, BlockBuilder output)
    {
        ((RowBlockBuilder) output).buildEntry(fields -> {
            VARCHAR.writeString(fields.getFirst(), mosaic.method().name());
            ((ArrayBlockBuilder) fields.getLast()).buildEntry(rasters -> {
                for (Layer layer : mosaic.layers()) {
                    RASTER.writeObject(rasters, layer.values());
                    layer.counts().ifPresentOrElse(counts -> RASTER.writeObject(rasters, counts), rasters::appendNull);
                }
            });
        });
    }

    private static Mosaic read(SqlRow row)
    {
        Mosaic mosaic = new Mosaic(MosaicMethod.valueOf(VARCHAR.getSlice(row.getRawFieldBlock(0), row.getRawIndex()).toStringUtf8()));
        Block rasters = LAYERS.getObject(row.getRawFieldBlock(1), row.getRawIndex());
        for (int next = 0; next < rasters.getPositionCount(); next += 2) {
            Raster values = RASTER.getObject(rasters, next);
            Optional<Raster> counts = rasters.isNull(next + 1) ? Optional.empty() : Optional.of(RASTER.getObject(rasters, next + 1));
            run(() -> mosaic.add(new Layer(values, counts)));
        }
        return mosaic;
    }

    public static final class Factory
            implements AccumulatorStateFactory<MosaicState>
    {
        @Override
        public MosaicState createSingleState()
        {
            return new MosaicState();
        }

        @Override
        public MosaicState createGroupedState()
        {
            return new MosaicState();
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<MosaicState>
    {
        @Override
        public Type getSerializedType()
        {
            return SERIALIZED;
        }

        @Override
        public void serialize(MosaicState state, BlockBuilder output)
        {
            state.get().ifPresentOrElse(mosaic -> write(mosaic, output), output::appendNull);
        }

        @Override
        public void deserialize(Block block, int position, MosaicState state)
        {
            state.set(read(SERIALIZED.getObject(block, position)));
        }
    }
}
