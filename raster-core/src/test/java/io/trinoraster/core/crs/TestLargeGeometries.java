package io.trinoraster.core.crs;

import net.sf.geographiclib.Geodesic;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.algorithm.RayCrossingCounter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.Polygon;

import java.util.Arrays;
import java.util.Random;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static org.assertj.core.api.Assertions.assertThat;

final class TestLargeGeometries
{
    private final Random random = new Random(13);

    @Test
    void testThinnedRingIsTheSameNearTheBox()
    {
        Polygon coast = coast(20_000);
        ChunkedGeometry chunked = new ChunkedGeometry(coast);
        for (int round = 0; round < 50; round++) {
            Envelope box = new Envelope(coast.getCoordinates()[random.nextInt(20_000)]);
            box.expandBy(0.05);
            Geometry thinned = chunked.near(box);
            assertThat(thinned.getNumPoints()).isLessThan(3000);
            assertThat((Object) thinned.getEnvelopeInternal()).isEqualTo(coast.getEnvelopeInternal());
            for (int sample = 0; sample < 20; sample++) {
                Coordinate point = new Coordinate(random.nextDouble(box.getMinX(), box.getMaxX()), random.nextDouble(box.getMinY(), box.getMaxY()));
                assertThat(isInside(point, thinned)).isEqualTo(isInside(point, coast));
            }
        }
    }

    @Test
    void testEqualGeometriesArePreparedOnce()
    {
        Geometry coast = coast(3000);
        Geometry relabelled = coast.copy();
        relabelled.setSRID(3857);
        assertThat(Shape.of(coast.copy())).isSameAs(Shape.of(coast)).isNotSameAs(Shape.of(relabelled));
    }

    @Test
    void testDistanceIsThatOfTheNearestVertex()
    {
        Polygon coast = coast(3000);
        GroundDistance outline = new GroundDistance(coast);
        for (int round = 0; round < 20; round++) {
            Coordinate place = new Coordinate(random.nextDouble(20, 180), random.nextDouble(-80, 80));
            double nearest = Arrays.stream(coast.getCoordinates()).mapToDouble(vertex -> Geodesic.WGS84.Inverse(place.y, place.x, vertex.y, vertex.x).s12).min().orElseThrow();
            GroundDistance point = new GroundDistance(FACTORY.createPoint(place));
            assertThat(outline.isWithin(point, nearest + 1)).isTrue();
            assertThat(point.isWithin(outline, nearest - 100)).isFalse();
        }
    }

    private static boolean isInside(Coordinate point, Geometry polygon)
    {
        return RayCrossingCounter.locatePointInRing(point, polygon.getCoordinates()) == Location.INTERIOR;
    }

    private Polygon coast(int vertices)
    {
        Coordinate[] ring = new Coordinate[vertices + 1];
        for (int index = 0; index < vertices; index++) {
            double angle = 2 * Math.PI * index / vertices;
            double radius = 3 + Math.sin(7 * angle) + random.nextDouble(0.02);
            ring[index] = new Coordinate(10 + radius * Math.cos(angle), 50 + radius * Math.sin(angle));
        }
        ring[vertices] = ring[0];
        return FACTORY.createPolygon(ring);
    }
}
