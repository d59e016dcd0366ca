package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.TopologyPredicate;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * One side of a spatial predicate: a geometry, or a raster's footprint. It keeps what it has computed, so keep it while the side repeats. Thread-safe.
 */
public abstract sealed class Shape
{
    private Prepared plain;
    private Prepared lonLat;
    private GroundDistance distance;

    public static Shape of(Geometry geometry)
    {
        return LargeGeometries.shape(geometry);
    }

    public static Shape of(Raster raster)
    {
        return new OfRaster(raster.grid(), raster.crs());
    }

    /**
     * In its own CRS.
     */
    final synchronized Prepared plain()
    {
        if (plain == null) {
            plain = new Prepared(plainGeometry());
        }
        return plain;
    }

    /**
     * In WGS 84, between -180 and 180 degrees.
     */
    final synchronized Prepared lonLat()
    {
        if (lonLat == null) {
            lonLat = new Prepared(lonLatGeometry());
        }
        return lonLat;
    }

    final synchronized GroundDistance distance()
    {
        if (distance == null) {
            distance = new GroundDistance(lonLat().geometry());
        }
        return distance;
    }

    final boolean isEmpty()
    {
        return this instanceof OfGeometry && plainGeometry().isEmpty();
    }

    abstract Geometry plainGeometry();

    abstract Geometry lonLatGeometry();

    /**
     * The index is built on first use.
     */
    record Prepared(Geometry geometry, int vertices, RelateNG relation)
    {
        Prepared(Geometry geometry)
        {
            this(geometry, geometry.getNumPoints(), RelateNG.prepare(geometry));
        }

        // The relation builds its indexes as it goes
        synchronized boolean evaluate(Geometry other, TopologyPredicate predicate)
        {
            return relation.evaluate(other, predicate);
        }
    }

    static final class OfGeometry
            extends Shape
    {
        private final Geometry geometry;
        private final GeometryPlacement placement;
        private final Map<UnaryOperator<Geometry>, GeometryPlacement> preparedPlacements = new IdentityHashMap<>(1);

        OfGeometry(Geometry geometry)
        {
            this.geometry = geometry;
            this.placement = new GeometryPlacement(geometry);
        }

        GeometryPlacement placement()
        {
            return placement;
        }

        synchronized GeometryPlacement placement(UnaryOperator<Geometry> preparation)
        {
            return preparedPlacements.computeIfAbsent(preparation, _ -> {
                Geometry prepared = preparation.apply(geometry);
                return prepared == geometry ? placement : new GeometryPlacement(prepared);
            });
        }

        @Override
        Geometry plainGeometry()
        {
            return geometry;
        }

        @Override
        Geometry lonLatGeometry()
        {
            return Longitudes.wrap(placement.lonLat());
        }
    }

    static final class OfRaster
            extends Shape
    {
        private final Grid grid;
        private final Crs crs;

        private OfRaster(Grid grid, Crs crs)
        {
            this.grid = grid;
            this.crs = crs;
        }

        Grid grid()
        {
            return grid;
        }

        Crs crs()
        {
            return crs;
        }

        @Override
        Geometry plainGeometry()
        {
            return Footprints.convexHull(grid, crs);
        }

        @Override
        Geometry lonLatGeometry()
        {
            return Footprints.outline(grid, crs);
        }
    }
}
