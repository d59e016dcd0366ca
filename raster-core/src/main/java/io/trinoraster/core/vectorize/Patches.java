package io.trinoraster.core.vectorize;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.util.GeometryEditor;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.union.UnaryUnionOp;
import org.locationtech.jts.operation.union.UnionStrategy;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.abs;
import static java.lang.Math.rint;

/**
 * Joins polygons of whole pixels that share an edge. Two tiles can give one corner coordinates that differ in the last digit,
 * so the union is taken in whole columns and rows, where it is exact.
 */
public final class Patches
{
    private static final double PIXEL_TOLERANCE = 1e-2;
    private static final int VERTEX_BYTES = 128;

    private Patches() {}

    public static List<Geometry> merge(List<Geometry> patches, Raster reference)
    {
        if (patches.isEmpty()) {
            return ImmutableList.of();
        }
        Limits.reserveResult("The union of " + patches.size() + " patches", (double) VERTEX_BYTES * patches.stream().mapToLong(Geometry::getNumPoints).sum());
        UnaryUnionOp union = new UnaryUnionOp(patches.stream().map(patch -> toPixels(patch, reference)).toList());
        union.setUnionFunction(new CancellableUnion());
        Geometry merged = union.union();
        PixelGeometry geometry = new PixelGeometry(reference);
        return IntStream.range(0, merged.getNumGeometries())
                .mapToObj(merged::getGeometryN)
                .filter(part -> !part.isEmpty())
                .map(part -> geometry.export(move(part, vertex -> geometry.coordinate(vertex.x, vertex.y))))
                .collect(toImmutableList());
    }

    private static Geometry toPixels(Geometry patch, Raster reference)
    {
        Cancellation.poll();
        if (patch.getSRID() != reference.crs().srid()) {
            throw invalid("A patch has SRID %s, but the reference has %s. Put the tiles on a grid whose CRS has an EPSG code, and pass one of them", patch.getSRID(), reference.crs().srid());
        }
        if (!(patch instanceof Polygonal) || !patch.isValid()) {
            throw invalid("A patch must be a valid polygon, as RS_Polygonize gives it, but a %s is not", patch.getGeometryType());
        }
        return move(patch, vertex -> {
            double column = reference.grid().column(vertex.x, vertex.y);
            double row = reference.grid().row(vertex.x, vertex.y);
            if (!(abs(column - rint(column)) < PIXEL_TOLERANCE && abs(row - rint(row)) < PIXEL_TOLERANCE)) {
                throw invalid("A patch has the vertex (%s, %s), which is no corner of the reference's pixels. For other polygons, use geometry_union", vertex.x, vertex.y);
            }
            return new Coordinate(Math.round(column), Math.round(row));
        });
    }

    private static Geometry move(Geometry geometry, UnaryOperator<Coordinate> function)
    {
        return new GeometryEditor().edit(geometry, new GeometryEditor.CoordinateOperation()
        {
            @Override
            public Coordinate[] edit(Coordinate[] vertices, Geometry ring)
            {
                return Arrays.stream(vertices).map(function).toArray(Coordinate[]::new);
            }
        });
    }

    private static final class CancellableUnion
            implements UnionStrategy
    {
        @Override
        public Geometry union(Geometry first, Geometry second)
        {
            Cancellation.poll();
            return OverlayNGRobust.overlay(first, second, OverlayNG.UNION);
        }

        @Override
        public boolean isFloatingPrecision()
        {
            return true;
        }
    }
}
