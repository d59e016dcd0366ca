package io.trinoraster.functions.spatial;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.MapMaker;
import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.crs.SearchBoxes;
import io.trinoraster.core.crs.Shape;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

import static io.trino.spi.type.StandardTypes.GEOMETRY;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.RasterType.RASTER;
import static io.trinoraster.functions.spatial.Boxes.EVERYWHERE;

/**
 * One argument of a spatial predicate, at one place in a query, for one thread.
 * <p>
 * A nested-loop join shows the same blocks over and over: one side a row at a time, the other a page at a time. So the boxes
 * of a block are computed once and kept for as long as the engine keeps the block, and the last value stays prepared.
 */
final class Operand
{
    private static final int SMALL_BLOCK_ROWS = 1024;

    // Shared, since every split of a join meets the same blocks of its build side
    private static final Map<Block, Boxes> LON_LAT_BOXES = new MapMaker().weakKeys().makeMap();
    private static final Map<Block, Optional<Boxes>> OWN_BOXES = new MapMaker().weakKeys().makeMap();

    enum Kind
    {
        RASTER, GEOMETRY
    }

    private final Kind kind;
    private final GeometryReader geometries = new GeometryReader();

    private Block lonLatSource;
    private Boxes lonLatBoxes;

    private Object shapeSource;
    private Shape shape;

    Operand(Kind kind)
    {
        this.kind = kind;
    }

    Boxes lonLatBoxes(Block values)
    {
        if (values != lonLatSource) {
            lonLatBoxes = kept(LON_LAT_BOXES, values, block -> {
                Envelope[] boxes = new Envelope[block.getPositionCount()];
                Arrays.setAll(boxes, position -> block.isNull(position) ? EVERYWHERE : lonLatBox(value(block, position)));
                return new Boxes(Crs.WGS84.srid(), boxes, false);
            });
            lonLatSource = values;
        }
        return lonLatBoxes;
    }

    /**
     * In the CRS of the values, which spares transforming them, if they all have one CRS that names each place once.
     */
    Optional<Boxes> ownBoxes(Block values)
    {
        return kept(OWN_BOXES, values, block -> {
            Envelope[] boxes = new Envelope[block.getPositionCount()];
            int srid = 0;
            boolean areFilled = kind == Kind.RASTER;
            for (int position = 0; position < boxes.length; position++) {
                boxes[position] = EVERYWHERE;
                if (!block.isNull(position)) {
                    Geometry outline = outline(value(block, position));
                    if (outline.getSRID() == 0 || (srid == 0 ? !SearchBoxes.comparesByOwnBoxes(outline.getSRID()) : outline.getSRID() != srid)) {
                        return Optional.empty();
                    }
                    srid = outline.getSRID();
                    areFilled = areFilled && outline.isRectangle();
                    boxes[position] = SearchBoxes.ownBox(outline).orElse(EVERYWHERE);
                }
            }
            return Optional.of(new Boxes(srid, boxes, areFilled));
        });
    }

    private static <T> T kept(Map<Block, T> cache, Block values, Function<Block, T> compute)
    {
        if (values instanceof RunLengthEncodedBlock repeated) {
            return call(() -> compute.apply(repeated.getValue()));
        }
        return cache.computeIfAbsent(values, _ -> call(() -> {
            if (values.getPositionCount() > SMALL_BLOCK_ROWS) {
                MemoryBudget.checkRoomToKeep((long) values.getPositionCount() * Boxes.BYTES_PER_BOX);
            }
            return compute.apply(values);
        }));
    }

    private Object value(Block block, int position)
    {
        return kind == Kind.RASTER ? RASTER.getObject(block, position) : geometries.read(block, position);
    }

    private static Geometry outline(Object value)
    {
        return value instanceof Raster raster ? Footprints.convexHull(raster.grid(), raster.crs()) : (Geometry) value;
    }

    private static Envelope lonLatBox(Object value)
    {
        List<GeoBounds> found = value instanceof Raster raster
                ? ImmutableList.of(Footprints.bounds(raster))
                : SearchBoxes.of((Geometry) value).orElse(ImmutableList.of());
        if (found.isEmpty() || !found.getFirst().isKnown()) {
            return EVERYWHERE;
        }
        GeoBounds box = found.getFirst();
        boolean crossesAntimeridian = found.size() > 1;
        return new Envelope(crossesAntimeridian ? -180 : box.minX(), crossesAntimeridian ? 180 : box.maxX(), box.minY(), box.maxY());
    }

    Shape shape(Block values, int position)
    {
        return shape(value(values, position));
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
