package io.trinoraster.core.crs;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.trinoraster.core.crs.Shape.OfGeometry;
import io.trinoraster.core.memory.HeapShare;
import org.locationtech.jts.geom.Geometry;

import java.time.Duration;

/**
 * Shares what was prepared for a geometry of many vertices, such as a country, among all the calls and threads that meet it.
 */
final class LargeGeometries
{
    private static final int MIN_VERTICES = 2000;
    // With its copy in longitude and latitude, and the indexes of both
    private static final int BYTES_PER_VERTEX = 160;

    private static final Cache<Key, OfGeometry> SHAPES = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(HeapShare.PREPARED_GEOMETRIES.bytes() / BYTES_PER_VERTEX)
            .weigher((Key key, OfGeometry _) -> key.geometry().getNumPoints())
            .expireAfterAccess(Duration.ofMinutes(1))
            .build();

    private LargeGeometries() {}

    static OfGeometry shape(Geometry geometry)
    {
        if (geometry.getNumPoints() < MIN_VERTICES) {
            return new OfGeometry(geometry);
        }
        return SHAPES.asMap().computeIfAbsent(new Key(geometry), _ -> new OfGeometry(geometry));
    }

    // A geometry's own equality leaves out the SRID
    private record Key(int srid, Geometry geometry)
    {
        Key(Geometry geometry)
        {
            this(geometry.getSRID(), geometry);
        }
    }
}
