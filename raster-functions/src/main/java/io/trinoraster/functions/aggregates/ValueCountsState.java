package io.trinoraster.functions.aggregates;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.outdb.ComingReads;
import io.trinoraster.core.zones.BandValues;
import io.trinoraster.core.zones.InvalidPixels;
import io.trinoraster.core.zones.PixelRuns;
import io.trinoraster.core.zones.SelectionRule;
import io.trinoraster.core.zones.ValueCounts;
import io.trinoraster.core.zones.Zone;
import io.trinoraster.core.zones.ZonePlacer;
import io.trinoraster.functions.spatial.GeometryReader;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.CoreCalls.run;
import static java.lang.Math.min;
import static java.lang.Math.pow;

/**
 * The counts of each group. Pixels in files are not read row by row, but later and together: then each block is read once, and many at a time.
 */
@AccumulatorStateMetadata(stateFactoryClass = ValueCountsState.Factory.class, stateSerializerClass = ValueCountsState.Serializer.class)
public final class ValueCountsState
        extends ObjectState<ValueCounts>
{
    private static final int MAX_PUT_OFF_PIECES = 4096;
    // The engine learns of the counts only after they are made
    private static final long MAX_PUT_OFF_BYTES = 32 << 20;
    private static final int DISTINCT_VALUE_BYTES = 16;
    private static final int PIECE_BYTES = 256;

    private final ZonePlacer placer = new ZonePlacer();
    private final GeometryReader geometries = new GeometryReader();
    private final List<Piece> putOff = new ArrayList<>();
    // What the pieces hold, and what their counts may come to
    private long pieceBytes;
    private long countBytes;

    private record Piece(int group, Band band, PixelRuns runs) {}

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

    void add(Band band, PixelType type, Zone zone, SelectionRule rule)
    {
        ValueCounts counts = get().orElseGet(ValueCounts::new);
        set(counts);
        zone.select(rule, runs -> {
            Piece piece = new Piece(group(), band, runs);
            if (band.source().file().isPresent()) {
                putOff(piece, type);
            }
            else {
                count(piece);
            }
        });
    }

    private void putOff(Piece piece, PixelType type)
    {
        putOff.add(piece);
        pieceBytes += PIECE_BYTES + piece.runs().retainedBytes() + piece.band().source().descriptionBytes();
        countBytes += DISTINCT_VALUE_BYTES * (long) min(piece.runs().pixelCount(), pow(2, type.bytes() * Byte.SIZE));
        if (putOff.size() == MAX_PUT_OFF_PIECES || pieceBytes + countBytes > MAX_PUT_OFF_BYTES) {
            catchUp();
        }
    }

    private void catchUp()
    {
        try (ComingReads<Piece> pieces = ComingReads.inFileOrder(putOff, piece -> piece.band().source().fileReads(piece.runs().window()))) {
            pieces.forEachRemaining(this::count);
        }
        putOff.clear();
        pieceBytes = 0;
        countBytes = 0;
    }

    private void count(Piece piece)
    {
        Cancellation.poll();
        ValueCounts counts = get(piece.group()).orElseThrow();
        BandValues.feed(piece.band(), piece.runs(), InvalidPixels.SKIPPED, counts);
        set(piece.group(), counts);
    }

    /**
     * Of all rows of the group so far.
     */
    Optional<ValueCounts> counts()
    {
        if (!putOff.isEmpty()) {
            catchUp();
        }
        return get();
    }

    @Override
    public long getEstimatedSize()
    {
        return super.getEstimatedSize() + pieceBytes;
    }

    public static final class Factory
            extends StateFactory<ValueCountsState>
    {
        public Factory()
        {
            super(ValueCountsState::new);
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
            call(state::counts).ifPresentOrElse(counts -> VARBINARY.writeSlice(output, wrappedBuffer(counts.toBytes())), output::appendNull);
        }

        @Override
        public void deserialize(Block block, int position, ValueCountsState state)
        {
            run(() -> state.set(ValueCounts.fromBytes(VARBINARY.getSlice(block, position).toByteBuffer())));
        }
    }
}
