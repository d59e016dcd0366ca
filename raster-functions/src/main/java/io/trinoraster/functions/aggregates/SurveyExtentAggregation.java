package io.trinoraster.functions.aggregates;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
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
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoraster.functions.SqlValues;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static java.lang.Math.log;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * For the map, where the same in plain SQL takes longer to plan than to run. Takes the results of RS_SearchBox.
 */
@AggregationFunction(value = "RS_SurveyExtent", hidden = true)
@Description("The boxes' west, south, east and north, their west and east from 0 to 360, their count, and the sums of their areas and of the areas' logarithms")
public final class SurveyExtentAggregation
{
    private static final ArrayType FIGURES = new ArrayType(DOUBLE);
    private static final int STATE_BYTES = 128;

    private SurveyExtentAggregation() {}

    @InputFunction
    public static void input(@AggregationState State state, @SqlType(StandardTypes.GEOMETRY) Geometry box)
    {
        if (box.isEmpty()) {
            return;
        }
        Envelope first = box.getGeometryN(0).getEnvelopeInternal();
        Envelope last = box.getGeometryN(box.getNumGeometries() - 1).getEnvelopeInternal();
        // A box across the antimeridian comes in two parts
        double west = max(first.getMinX(), last.getMinX());
        double east = min(first.getMaxX(), last.getMaxX()) + (box.getNumGeometries() == 1 ? 0 : 360);
        double turn = west < 0 ? 360 : 0;
        double area = (east - west) * first.getHeight();
        state.add(new Extent(west, first.getMinY(), east, first.getMaxY(), west + turn, east + turn, 1, area, log(area)));
    }

    @CombineFunction
    public static void combine(@AggregationState State state, @AggregationState State other)
    {
        other.get().ifPresent(state::add);
    }

    @SqlNullable
    @OutputFunction("array(double)")
    public static void output(@AggregationState State state, BlockBuilder output)
    {
        state.get().ifPresentOrElse(extent -> FIGURES.writeObject(output, SqlValues.toArray(extent.figures())), output::appendNull);
    }

    private record Extent(double west, double south, double east, double north, double turnedWest, double turnedEast, double count, double area, double logArea)
    {
        Extent merge(Extent other)
        {
            return new Extent(
                    min(west, other.west),
                    min(south, other.south),
                    max(east, other.east),
                    max(north, other.north),
                    min(turnedWest, other.turnedWest),
                    max(turnedEast, other.turnedEast),
                    count + other.count,
                    area + other.area,
                    logArea + other.logArea);
        }

        double[] figures()
        {
            return new double[] {west, south, east, north, turnedWest, turnedEast, count, area, logArea};
        }
    }

    @AccumulatorStateMetadata(stateFactoryClass = Factory.class, stateSerializerClass = Serializer.class)
    public static final class State
            extends ObjectState<Extent>
    {
        private State()
        {
            super(_ -> STATE_BYTES);
        }

        private void add(Extent extent)
        {
            set(get().map(extent::merge).orElse(extent));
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
            return FIGURES;
        }

        @Override
        public void serialize(State state, BlockBuilder output)
        {
            output(state, output);
        }

        @Override
        public void deserialize(Block block, int position, State state)
        {
            double[] figures = SqlValues.toDoubles(FIGURES.getObject(block, position));
            state.set(new Extent(figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], figures[6], figures[7], figures[8]));
        }
    }
}
