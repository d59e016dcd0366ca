package io.trinoraster.functions.aggregates;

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
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.core.editing.BandEdits;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.survey.ValueSample;
import io.trinoraster.functions.RasterType;

import java.util.concurrent.ThreadLocalRandom;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trinoraster.functions.CoreCalls.run;
import static io.trinoraster.functions.SqlValues.toArray;
import static io.trinoraster.functions.SqlValues.toBandNumbers;
import static io.trinoraster.functions.SqlValues.toDoubles;
import static io.trinoraster.functions.SqlValues.toInt;
import static io.trinoraster.functions.SqlValues.toRow;

/**
 * For the map, like {@link SurveyExtentAggregation}. The pixels of rows that it passes over are not read.
 */
@AggregationFunction(value = "RS_SurveySample", hidden = true)
@Description("How many pixels it looked at in a share of the rows, the share of their finite values that it kept, and those values")
public final class SurveySampleAggregation
{
    private static final ArrayType VALUES = new ArrayType(DOUBLE);
    private static final RowType SAMPLE = RowType.anonymousRow(BIGINT, DOUBLE, VALUES);

    private SurveySampleAggregation() {}

    /**
     * @param mostBands leaves out the rows that have more
     */
    @InputFunction
    public static void input(
            @AggregationState State state,
            @SqlType(RasterType.NAME) Raster raster,
            @SqlType("array(bigint)") Block bands,
            @SqlType(StandardTypes.BIGINT) long mostBands,
            @SqlType(StandardTypes.DOUBLE) double share,
            @SqlType(StandardTypes.BIGINT) long side)
    {
        if (raster.bands().size() > mostBands || ThreadLocalRandom.current().nextDouble() >= share) {
            return;
        }
        run(() -> {
            ValueSample sample = state.get().orElseGet(ValueSample::new);
            sample.add(BandEdits.select(raster, toBandNumbers(bands)), toInt(side, "The side"), ThreadLocalRandom.current());
            state.set(sample);
        });
    }

    @CombineFunction
    public static void combine(@AggregationState State state, @AggregationState State other)
    {
        state.merge(other, (sample, added) -> sample.addAll(added, ThreadLocalRandom.current()));
    }

    @SqlNullable
    @OutputFunction("row(bigint, double, array(double))")
    public static void output(@AggregationState State state, BlockBuilder output)
    {
        state.get().ifPresentOrElse(sample -> SAMPLE.writeObject(output, toRow(SAMPLE, sample.seen(), sample.keptShare(), toArray(sample.values()))), output::appendNull);
    }

    @AccumulatorStateMetadata(stateFactoryClass = Factory.class, stateSerializerClass = Serializer.class)
    public static final class State
            extends ObjectState<ValueSample>
    {
        private State()
        {
            super(ValueSample::retainedBytes);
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
            return SAMPLE;
        }

        @Override
        public void serialize(State state, BlockBuilder output)
        {
            output(state, output);
        }

        @Override
        public void deserialize(Block block, int position, State state)
        {
            SqlRow row = SAMPLE.getObject(block, position);
            int index = row.getRawIndex();
            state.set(new ValueSample(
                    BIGINT.getLong(row.getRawFieldBlock(0), index),
                    DOUBLE.getDouble(row.getRawFieldBlock(1), index),
                    toDoubles(VALUES.getObject(row.getRawFieldBlock(2), index))));
        }
    }
}
