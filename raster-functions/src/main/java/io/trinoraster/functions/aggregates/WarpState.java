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
import io.trinoraster.core.grids.TileGrid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.PieceWarp;
import io.trinoraster.core.warp.Resampling;

import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.RasterType.RASTER;

@AccumulatorStateMetadata(stateFactoryClass = WarpState.Factory.class, stateSerializerClass = WarpState.Serializer.class)
public final class WarpState
        extends ObjectState<PieceWarp>
{
    // The algorithm, the reference, the description and the pieces
    private static final ArrayType PIECES = new ArrayType(RASTER);
    private static final RowType SERIALIZED = RowType.anonymousRow(VARCHAR, RASTER, RASTER, PIECES);

    private WarpState()
    {
        super(PieceWarp::retainedBytes);
    }

    private static void write(PieceWarp warp, BlockBuilder output)
    {
        ((RowBlockBuilder) output).buildEntry(fields -> {
            VARCHAR.writeString(fields.get(0), warp.target().resampling().name());
            RASTER.writeObject(fields.get(1), TileGrid.referenceOf(warp.target()));
            RASTER.writeObject(fields.get(2), warp.description());
            ((ArrayBlockBuilder) fields.get(3)).buildEntry(pieces -> warp.pieces().forEach(piece -> RASTER.writeObject(pieces, piece)));
        });
    }

    private static PieceWarp read(SqlRow row)
    {
        int index = row.getRawIndex();
        Resampling resampling = Resampling.valueOf(VARCHAR.getSlice(row.getRawFieldBlock(0), index).toStringUtf8());
        PieceWarp warp = new PieceWarp(TileGrid.targetOf(RASTER.getObject(row.getRawFieldBlock(1), index), resampling));
        warp.describe(RASTER.getObject(row.getRawFieldBlock(2), index));
        Block pieces = PIECES.getObject(row.getRawFieldBlock(3), index);
        for (int position = 0; position < pieces.getPositionCount(); position++) {
            Raster piece = RASTER.getObject(pieces, position);
            run(() -> warp.restore(piece));
        }
        return warp;
    }

    public static final class Factory
            extends StateFactory<WarpState>
    {
        public Factory()
        {
            super(WarpState::new);
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<WarpState>
    {
        @Override
        public Type getSerializedType()
        {
            return SERIALIZED;
        }

        @Override
        public void serialize(WarpState state, BlockBuilder output)
        {
            state.get().ifPresentOrElse(warp -> write(warp, output), output::appendNull);
        }

        @Override
        public void deserialize(Block block, int position, WarpState state)
        {
            state.set(read(SERIALIZED.getObject(block, position)));
        }
    }
}
