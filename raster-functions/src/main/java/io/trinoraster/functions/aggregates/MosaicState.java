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
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.mosaic.Layer;
import io.trinoraster.core.mosaic.Mosaic;
import io.trinoraster.core.mosaic.MosaicMethod;

import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.RasterType.RASTER;

@AccumulatorStateMetadata(stateFactoryClass = MosaicState.Factory.class, stateSerializerClass = MosaicState.Serializer.class)
public final class MosaicState
        extends ObjectState<Mosaic>
{
    private static final ArrayType PLANES = new ArrayType(RASTER);
    private static final RowType LAYER = RowType.anonymousRow(PLANES, DOUBLE);
    private static final ArrayType LAYERS = new ArrayType(LAYER);
    // The method's kind and parameter, and the layers
    private static final RowType SERIALIZED = RowType.anonymousRow(VARCHAR, DOUBLE, LAYERS);

    private final MosaicResults results = new MosaicResults();

    private MosaicState()
    {
        super(Mosaic::retainedBytes);
    }

    void add(MosaicMethod method, Raster raster, double time)
    {
        Mosaic mosaic = get().orElseGet(() -> new Mosaic(method));
        mosaic.checkMethod(method);
        mosaic.add(raster, time);
        set(mosaic);
    }

    void addAll(MosaicState other)
    {
        run(() -> merge(other, Mosaic::addAll));
    }

    void writeResult(BlockBuilder output)
    {
        get().ifPresentOrElse(mosaic -> RASTER.writeObject(output, results.take(this, mosaic)), output::appendNull);
    }

    @Override
    public long getEstimatedSize()
    {
        return super.getEstimatedSize() + results.retainedBytes();
    }

    private static void write(Mosaic mosaic, BlockBuilder output)
    {
        ((RowBlockBuilder) output).buildEntry(fields -> {
            VARCHAR.writeString(fields.get(0), mosaic.method().kind().name());
            DOUBLE.writeDouble(fields.get(1), mosaic.method().parameter());
            ((ArrayBlockBuilder) fields.get(2)).buildEntry(layers -> mosaic.layers().forEach(layer -> write(layer, layers)));
        });
    }

    private static void write(Layer layer, BlockBuilder output)
    {
        ((RowBlockBuilder) output).buildEntry(fields -> {
            ((ArrayBlockBuilder) fields.get(0)).buildEntry(planes -> layer.planes().forEach(plane -> RASTER.writeObject(planes, plane)));
            DOUBLE.writeDouble(fields.get(1), layer.time());
        });
    }

    private static Mosaic read(SqlRow row)
    {
        MosaicMethod.Kind kind = MosaicMethod.Kind.valueOf(VARCHAR.getSlice(row.getRawFieldBlock(0), row.getRawIndex()).toStringUtf8());
        Mosaic mosaic = new Mosaic(new MosaicMethod(kind, DOUBLE.getDouble(row.getRawFieldBlock(1), row.getRawIndex())));
        Block layers = LAYERS.getObject(row.getRawFieldBlock(2), row.getRawIndex());
        for (int position = 0; position < layers.getPositionCount(); position++) {
            SqlRow layer = LAYER.getObject(layers, position);
            Block planes = PLANES.getObject(layer.getRawFieldBlock(0), layer.getRawIndex());
            List<Raster> rasters = IntStream.range(0, planes.getPositionCount()).mapToObj(plane -> RASTER.getObject(planes, plane)).collect(toImmutableList());
            run(() -> mosaic.add(new Layer(rasters, DOUBLE.getDouble(layer.getRawFieldBlock(1), layer.getRawIndex()))));
        }
        return mosaic;
    }

    public static final class Factory
            extends StateFactory<MosaicState>
    {
        public Factory()
        {
            super(MosaicState::new);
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
