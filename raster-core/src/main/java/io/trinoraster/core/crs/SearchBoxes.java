package io.trinoraster.core.crs;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.RasterException;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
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
            GeometryPlacement placement = new GeometryPlacement(geometry);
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
        if (geometry.isEmpty() || !Arrays.stream(geometry.getCoordinates()).allMatch(Coordinate::isValid)) {
            return Optional.empty();
        }
        return Optional.of(geometry.getEnvelopeInternal());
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
}
