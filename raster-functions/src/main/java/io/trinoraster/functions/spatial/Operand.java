package io.trinoraster.functions.spatial;

import com.google.common.collect.MapMaker;
import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.type.VarbinaryType;
import io.trinoraster.core.Crs;
import io.trinoraster.core.GeoBounds;
import io.trinoraster.core.Grid;
import io.trinoraster.core.Raster;
import io.trinoraster.core.crs.SearchBoxes;
import io.trinoraster.core.crs.Shape;
import io.trinoraster.functions.RasterSerde;
import org.locationtech.jts.geom.Geometry;

import java.util.Map;

import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trinoraster.functions.Calls.call;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

/**
 * One argument of a spatial predicate, at one place in a query, for one thread.
 * <p>
 * A nested-loop join shows the same blocks over and over: one side a row at a time, the other a page at a time. So the boxes
 * of a block are computed once and kept for as long as the engine keeps the block, and the last value stays prepared.
 */
final class Operand
{
    private static final double[] EVERYWHERE = {NEGATIVE_INFINITY, NEGATIVE_INFINITY, POSITIVE_INFINITY, POSITIVE_INFINITY};
    // Shared, since every split of a join meets the same blocks of its build side
    private static final Map<Block, double[]> BOXES_BY_BLOCK = new MapMaker().weakKeys().makeMap();

    enum Kind
    {
        RASTER, GEOMETRY
    }

    private final Kind kind;
    private Block block;
    private double[] boxes;
    private int stride;

    private Object shapeSource;
    private int shapePosition;
    private Shape shape;

    Operand(Kind kind)
    {
        this.kind = kind;
    }

    /**
     * West, south, east and north for each position, from {@link #offset} on. Values whose boxes are apart do not meet, and NULL is everywhere.
     */
    double[] boxes(Block values)
    {
        if (values != block) {
            select(values);
        }
        return boxes;
    }

    /**
     * In the boxes of the last block.
     */
    int offset(int position)
    {
        return position * stride;
    }

    private void select(Block values)
    {
        boolean repeats = values instanceof RunLengthEncodedBlock;
        boxes = call(() -> repeats ? box(values, 0) : boxesOf(values));
        stride = repeats ? 0 : 4;
        block = values;
    }

    private double[] boxesOf(Block values)
    {
        double[] result = BOXES_BY_BLOCK.get(values);
        if (result == null) {
            result = new double[4 * values.getPositionCount()];
            for (int position = 0; position < values.getPositionCount(); position++) {
                System.arraycopy(box(values, position), 0, result, 4 * position, 4);
            }
            BOXES_BY_BLOCK.put(values, result);
        }
        return result;
    }

    private double[] box(Block values, int position)
    {
        if (values.isNull(position)) {
            return EVERYWHERE;
        }
        Slice value = VarbinaryType.VARBINARY.getSlice(values, position);
        return kind == Kind.RASTER ? rasterBox(value) : geometryBox(value);
    }

    private static double[] rasterBox(Slice raster)
    {
        return new double[] {
                raster.getDouble(RasterSerde.MIN_X_OFFSET),
                raster.getDouble(RasterSerde.MIN_Y_OFFSET),
                raster.getDouble(RasterSerde.MAX_X_OFFSET),
                raster.getDouble(RasterSerde.MAX_Y_OFFSET),
        };
    }

    private static double[] geometryBox(Slice geometry)
    {
        return SearchBoxes.of(JtsGeometrySerde.deserialize(geometry))
                .filter(found -> !found.isEmpty())
                .map(found -> {
                    GeoBounds box = found.getFirst();
                    boolean split = found.size() > 1;
                    return new double[] {split ? -180 : box.minX(), box.minY(), split ? 180 : box.maxX(), box.maxY()};
                })
                .orElse(EVERYWHERE);
    }

    Shape shape(Block anyValues, int anyPosition)
    {
        VariableWidthBlock values = (VariableWidthBlock) anyValues.getUnderlyingValueBlock();
        int position = anyValues.getUnderlyingValuePosition(anyPosition);
        if (values != shapeSource || position != shapePosition) {
            Slice value = values.getSlice(position);
            shape = kind == Kind.RASTER ? Shape.of(RasterSerde.deserialize(value)) : Shape.of(JtsGeometrySerde.deserialize(value));
            shapeSource = values;
            shapePosition = position;
        }
        return shape;
    }

    /**
     * Of a raster or a geometry. A constant is the same object for every row.
     */
    Shape shape(Object value)
    {
        if (value instanceof Raster raster) {
            // Keeping the raster would keep its pixels
            if (!(shapeSource instanceof Place place && place.grid().equals(raster.grid()) && place.crs().equals(raster.crs()))) {
                shape = Shape.of(raster);
                shapeSource = new Place(raster.grid(), raster.crs());
            }
        }
        else if (value != shapeSource) {
            shape = Shape.of((Geometry) value);
            shapeSource = value;
        }
        return shape;
    }

    private record Place(Grid grid, Crs crs) {}
}
