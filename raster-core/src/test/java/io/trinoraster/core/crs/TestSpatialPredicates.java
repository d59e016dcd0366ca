package io.trinoraster.core.crs;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

import java.util.Random;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.crs.Places.box;
import static io.trinoraster.core.crs.SpatialPredicates.contains;
import static io.trinoraster.core.crs.SpatialPredicates.intersects;
import static io.trinoraster.core.crs.SpatialPredicates.withinDistance;
import static java.lang.Double.isNaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSpatialPredicates
{
    private static final Crs UTM = Crs.ofSrid(32633);

    @Test
    void testSkippingLosesNoMatch()
    {
        Random random = new Random(4);
        int matches = 0;
        int skipped = 0;
        for (int round = 0; round < 400; round++) {
            Raster raster = Places.randomRaster(random);
            double column = random.nextDouble(-60, 160);
            double row = random.nextDouble(-40, 100);
            Coordinate place = Places.lonLat(raster, column, row);
            if (isNaN(place.x) || !Footprints.bounds(raster).isKnown()) {
                continue;
            }
            Geometry own = Footprints.convexHull(raster.grid().crop(new Window((int) column, (int) row, 20, 20)), raster.crs());
            Shape footprint = Shape.of(raster);
            for (Geometry geometry : ImmutableList.of(FACTORY.createPoint(place), Places.randomZone(random, place), raster.crs().srid() == 0 ? FACTORY.createPoint() : own)) {
                boolean skips = SearchBoxes.of(geometry).filter(boxes -> boxes.stream().noneMatch(Footprints.bounds(raster)::intersects)).isPresent();
                boolean meets = intersects(footprint, Shape.of(geometry));
                assertThat(skips && meets).as("%s and %s", Places.describe(raster), geometry).isFalse();
                assertThat(!meets && (contains(footprint, Shape.of(geometry)) || contains(Shape.of(geometry), footprint))).isFalse();
                matches += meets ? 1 : 0;
                skipped += skips ? 1 : 0;
            }
        }
        assertThat(matches).isGreaterThan(100);
        assertThat(skipped).isGreaterThan(100);
    }

    @Test
    void testErrorsAreNotSkipped()
    {
        assertThat(SearchBoxes.of(Places.geometry("POINT (500000 5000000)", 0))).isEmpty();
        assertThat(SearchBoxes.of(Places.geometry("POINT (5 5)", 999_999))).isEmpty();
        assertThat(SearchBoxes.of(Places.geometry("LINESTRING (0 0, NaN 1)", 0))).isEmpty();
        assertThat(SearchBoxes.of(Places.geometry("POINT (5 5)", 0), -1)).isEmpty();
        assertThat(SearchBoxes.of(Places.geometry("POLYGON EMPTY", 0))).contains(ImmutableList.of());
    }

    @Test
    void testBoundaries()
    {
        Shape raster = Shape.of(box(UTM, 0, 0, 100, 100));
        assertThat(intersects(raster, shape("POINT (100 0)", 32633))).isTrue();
        assertThat(contains(raster, shape("POINT (100 0)", 32633))).isFalse();
        assertThat(intersects(shape("LINESTRING (100 50, 200 50)", 32633), raster)).isTrue();
        assertThat(intersects(raster, shape("POLYGON EMPTY", 32633))).isFalse();
        assertThat(intersects(raster, Shape.of(box(UTM, 100, 0, 200, 100)))).isTrue();
        assertThat(contains(raster, raster)).isTrue();
        assertThat(contains(raster, shape("GEOMETRYCOLLECTION (POINT (5 5), LINESTRING (1 1, 100 100))", 32633))).isTrue();
        assertThat(intersects(raster, shape("POLYGON ((50 50, 150 150, 150 50, 50 150, 50 50))", 32633))).isTrue();
    }

    @Test
    void testAntimeridian()
    {
        Shape raster = Shape.of(box(Crs.WGS84, 170, 0, 190, 10));
        assertThat(contains(raster, shape("LINESTRING (175 5, 185 5)", 0))).isTrue();
        assertThat(contains(raster, shape("LINESTRING (-178 5, -175 5)", 0))).isTrue();
        assertThat(contains(raster, shape("POINT (-180 5)", 0))).isTrue();
        assertThat(intersects(raster, shape("LINESTRING (-169 5, 169 5)", 0))).isFalse();
        assertThat(contains(shape("POLYGON ((-180 -90, 180 -90, 180 90, -180 90, -180 -90))", 0), raster)).isTrue();
        assertThat(contains(raster, Shape.of(box(Crs.ofSrid(32660), 800_000, 100_000, 900_000, 200_000)))).isTrue();
        assertThat(intersects(Shape.of(box(Crs.WGS84, 170, 0, 180, 10)), Shape.of(box(Crs.WGS84, -180, 0, -170, 10)))).isTrue();

        Shape tropics = Shape.of(box(Crs.WGS84, 0, -23, 360, 23));
        assertThat(intersects(tropics, shape("LINESTRING (-20 5, -10 23)", 0))).isTrue();
        assertThat(intersects(tropics, shape("MULTIPOINT (-20 -30, -10 30)", 0))).isFalse();
    }

    @Test
    void testDistance()
    {
        // A degree of the equator is 6378137 pi / 180 metres, and the meridian from 89 degrees to the pole 111,693.9
        assertDistance(box(Crs.WGS84, 0, -1, 1, 1), "POINT (2 0)", 111_319.5);
        assertDistance(box(Crs.WGS84, 170, -1, 179.5, 1), "LINESTRING (-179.5 0, -170 0)", 111_319.5);
        assertDistance(box(Crs.WGS84, 0, 80, 10, 89), "POINT (-175 90)", 111_693.9);
        assertDistance(box(Crs.WGS84, 0, 80, 10, 89), "LINESTRING (-170 90, 170 90)", 111_693.9);
        // The central meridian of UTM has the scale 0.9996
        assertDistance(box(UTM, 499_000, 9996, 501_000, 20_000), "LINESTRING (10 0, 20 0)", 10_000);
        assertThat(withinDistance(Shape.of(box(Crs.WGS84, 0, 0, 9, 9)), shape("POINT (5 5)", 0), 0)).isTrue();
        assertThatThrownBy(() -> withinDistance(Shape.of(box(UTM, 0, 0, 9, 9)), shape("POINT (5 5)", 0), -1)).hasMessageContaining("0 or more metres");
    }

    private static void assertDistance(Raster raster, String geometry, double metres)
    {
        assertThat(withinDistance(Shape.of(raster), shape(geometry, 0), metres + 0.2)).isTrue();
        assertThat(withinDistance(shape(geometry, 0), Shape.of(raster), metres - 0.2)).isFalse();
    }

    private static Shape shape(String text, int srid)
    {
        return Shape.of(Places.geometry(text, srid));
    }
}
