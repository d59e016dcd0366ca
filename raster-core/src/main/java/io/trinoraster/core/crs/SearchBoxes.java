package io.trinoraster.core.crs;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Where to look for the rasters that a geometry can match. A raster whose {@link GeoBounds} meet none of the boxes
 * matches under no predicate and causes no error, so it can be skipped unseen.
 */
public final class SearchBoxes
{
    // Covers the tolerance of tracing, and a datum shift's error there and back
    private static final double MARGIN_METRES = 0.25;

    private SearchBoxes() {}

    /**
     * Boxes in longitude and latitude that meet those of any raster within the distance, and all of the Earth if that cannot be told.
     */
    public static Geometry around(Geometry geometry, double metres)
    {
        return toGeometry(of(geometry, checkDistance(metres))
                .map(boxes -> Lists.transform(boxes, SearchBoxes::envelope))
                .orElse(ImmutableList.of(Longitudes.WORLD)));
    }

    /**
     * The same for a raster: its boxes meet those of any geometry or raster within the distance.
     */
    public static Geometry around(Raster raster, double metres)
    {
        checkDistance(metres);
        if (!Footprints.bounds(raster).isKnown()) {
            return toGeometry(ImmutableList.of(Longitudes.WORLD));
        }
        Envelope box = envelope(Footprints.bounds(raster));
        if (box.getWidth() >= 360) {
            // The stored bounds of a raster on the antimeridian go all the way round
            box = Footprints.extent(raster.grid(), ReferenceSystem.of(raster.crs())).intersection(new Envelope(-Double.MAX_VALUE, Double.MAX_VALUE, box.getMinY(), box.getMaxY()));
        }
        return toGeometry(split(Longitudes.grow(box, metres + MARGIN_METRES)));
    }

    /**
     * Absent if nothing may be skipped, as for a geometry that is an error with some rasters. An empty geometry has no boxes.
     */
    public static Optional<List<GeoBounds>> of(Geometry geometry)
    {
        return of(geometry, 0);
    }

    /**
     * The same for rasters within a distance.
     */
    public static Optional<List<GeoBounds>> of(Geometry geometry, double metres)
    {
        if (!(metres >= 0) || Latitudes.areImpossible(geometry.getEnvelopeInternal(), geometry.getSRID())) {
            return Optional.empty();
        }
        try {
            GeometryPlacement placement = LargeGeometries.shape(geometry).placement();
            ReferenceSystem system = ReferenceSystem.of(GeometryPlacement.crsOf(geometry));
            Envelope envelope = placement.lonLat().getEnvelopeInternal();
            if (!GeometryPlacement.canBeLonLat(envelope)) {
                return Optional.empty();
            }
            if (envelope.isNull()) {
                // A polygon without area can vanish on the way
                return geometry.isEmpty() ? Optional.of(ImmutableList.of()) : Optional.empty();
            }
            return Optional.of(split(Longitudes.grow(envelope, metres + MARGIN_METRES + system.shift().jump())).stream()
                    .map(box -> new GeoBounds(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()))
                    .collect(toImmutableList()));
        }
        catch (RasterException e) {
            if (e.kind() != RasterException.Kind.INVALID && e.kind() != RasterException.Kind.TOO_LARGE) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /**
     * Whether values of this SRID match only where the boxes of their own coordinates meet. Not so where the map wraps around.
     */
    public static boolean comparesByOwnBoxes(int srid)
    {
        return srid > 0 && ReferenceSystem.find(Crs.ofSrid(srid)).filter(system -> system.period() == 0).isPresent();
    }

    /**
     * Absent for an empty geometry, and for one that is an error.
     */
    public static Optional<Envelope> ownBox(Geometry geometry)
    {
        for (Coordinate vertex : geometry.getCoordinates()) {
            if (!vertex.isValid()) {
                return Optional.empty();
            }
        }
        return geometry.isEmpty() ? Optional.empty() : Optional.of(geometry.getEnvelopeInternal());
    }

    /**
     * One box between -180 and 180, or two across the antimeridian.
     */
    static List<Envelope> split(Envelope box)
    {
        if (box.getWidth() >= 360) {
            return ImmutableList.of(new Envelope(-180, 180, box.getMinY(), box.getMaxY()));
        }
        ImmutableList.Builder<Envelope> boxes = ImmutableList.builder();
        for (double shift : Longitudes.shifts(box, Longitudes.WORLD)) {
            boxes.add(new Envelope(max(box.getMinX() + shift, -180), min(box.getMaxX() + shift, 180), box.getMinY(), box.getMaxY()));
        }
        return boxes.build();
    }

    static double checkDistance(double metres)
    {
        if (!(metres >= 0)) {
            throw invalid("A distance must be 0 or more metres, not %s", metres);
        }
        return metres;
    }

    private static Envelope envelope(GeoBounds bounds)
    {
        return new Envelope(bounds.minX(), bounds.maxX(), bounds.minY(), bounds.maxY());
    }

    private static Geometry toGeometry(List<Envelope> boxes)
    {
        Geometry geometry = Geometries.collect(Lists.transform(boxes, Geometries.FACTORY::toGeometry));
        geometry.setSRID(Crs.WGS84.srid());
        return geometry;
    }
}
