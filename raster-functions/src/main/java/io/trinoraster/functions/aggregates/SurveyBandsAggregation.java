package io.trinoraster.functions.aggregates;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterType;
import io.trinoraster.functions.accessors.FileMetadataAccessors;

import java.util.List;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.SqlValues.toArray;
import static io.trinoraster.functions.SqlValues.toRow;
import static io.trinoraster.functions.SqlValues.toTexts;

/**
 * For the map, like {@link SurveyExtentAggregation}.
 */
@AggregationFunction(value = "RS_SurveyBands", hidden = true)
@Description("The rasters' in-db pixels, how many are out-db or lack a CRS, a pixel type, a colour table if all have one, the names of the fewest bands, and whether the first bands' names differ")
public final class SurveyBandsAggregation
{
    private static final ArrayType TEXTS = new ArrayType(VARCHAR);
    private static final RowType BANDS = RowType.anonymousRow(DOUBLE, BIGINT, BIGINT, VARCHAR, TEXTS, TEXTS, BOOLEAN);
    private static final int TEXT_BYTES = 64;

    private SurveyBandsAggregation() {}

    @InputFunction
    public static void input(@AggregationState State state, @SqlType(RasterType.NAME) Raster raster)
    {
        Band first = call(() -> raster.band(1));
        boolean inDb = first.source().file().isEmpty();
        // Views, since most rows' texts are never looked at
        state.add(new Bands(
                inDb ? raster.grid().size() : 0,
                inDb ? 0 : 1,
                raster.crs().isNone() ? 1 : 0,
                raster.pixelType().longName(),
                Lists.transform(first.info().colorTable(), FileMetadataAccessors::colorText),
                Lists.transform(raster.bands(), band -> band.info().name().orElse("")),
                false));
    }

    @CombineFunction
    public static void combine(@AggregationState State state, @AggregationState State other)
    {
        other.get().ifPresent(state::add);
    }

    @SqlNullable
    @OutputFunction("row(double, bigint, bigint, varchar, array(varchar), array(varchar), boolean)")
    public static void output(@AggregationState State state, BlockBuilder output)
    {
        state.get().ifPresentOrElse(
                bands -> BANDS.writeObject(output, toRow(BANDS, bands.inDbPixels(), bands.outDb(), bands.withoutCrs(), utf8Slice(bands.pixelType()), toArray(bands.colors()), toArray(bands.names()), bands.namesDiffer())),
                output::appendNull);
    }

    private record Bands(double inDbPixels, long outDb, long withoutCrs, String pixelType, List<String> colors, List<String> names, boolean namesDiffer)
    {
        /**
         * The result holds no view of the other.
         */
        Bands merge(Bands other)
        {
            return new Bands(
                    inDbPixels + other.inDbPixels,
                    outDb + other.outDb,
                    withoutCrs + other.withoutCrs,
                    pixelType,
                    other.colors.isEmpty() ? ImmutableList.of() : colors,
                    other.names.size() < names.size() ? ImmutableList.copyOf(other.names) : names,
                    namesDiffer || other.namesDiffer || !names.getFirst().equals(other.names.getFirst()));
        }

        Bands copy()
        {
            return new Bands(inDbPixels, outDb, withoutCrs, pixelType, ImmutableList.copyOf(colors), ImmutableList.copyOf(names), namesDiffer);
        }
    }

    @AccumulatorStateMetadata(stateFactoryClass = Factory.class, stateSerializerClass = Serializer.class)
    public static final class State
            extends ObjectState<Bands>
    {
        private State()
        {
            super(bands -> TEXT_BYTES * (1L + bands.colors().size() + bands.names().size()));
        }

        private void add(Bands bands)
        {
            set(get().map(known -> known.merge(bands)).orElseGet(bands::copy));
        }
    }

    public static final class Factory
            extends StateFactory<State>
    {
        public Factory()
        {
            super(State::new);
        }
    }

    public static final class Serializer
            implements AccumulatorStateSerializer<State>
    {
        @Override
        public Type getSerializedType()
        {
            return BANDS;
        }

        @Override
        public void serialize(State state, BlockBuilder output)
        {
            output(state, output);
        }

        @Override
        public void deserialize(Block block, int position, State state)
        {
            SqlRow row = BANDS.getObject(block, position);
            int index = row.getRawIndex();
            state.set(new Bands(
                    DOUBLE.getDouble(row.getRawFieldBlock(0), index),
                    BIGINT.getLong(row.getRawFieldBlock(1), index),
                    BIGINT.getLong(row.getRawFieldBlock(2), index),
                    VARCHAR.getSlice(row.getRawFieldBlock(3), index).toStringUtf8(),
                    toTexts(TEXTS.getObject(row.getRawFieldBlock(4), index)),
                    toTexts(TEXTS.getObject(row.getRawFieldBlock(5), index)),
                    BOOLEAN.getBoolean(row.getRawFieldBlock(6), index)));
        }
    }
}
