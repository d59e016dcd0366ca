package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.GeoBounds;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.relateng.RelateNG;
import org.locationtech.jts.operation.relateng.RelatePredicate;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.crs.Places.box;
import static java.lang.Double.isNaN;
import static java.lang.Math.clamp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestFootprints
{
    @Test
    void testBoundsAreNeverTooSmall()
    {
        Random random = new Random(1);
        List<String> failures = new ArrayList<>();
        for (int round = 0; round < 1500; round++) {
            Raster raster = Places.randomRaster(random);
            GeoBounds bounds = Footprints.bounds(raster);
            for (int sample = 0; sample < 200; sample++) {
                // Most samples are on an edge, where the extremes are
                Coordinate place = Places.lonLat(raster, clamp(random.nextDouble(-40, 140), 0, 100), clamp(random.nextDouble(-25, 85), 0, 60));
                if (!isNaN(place.x) && !bounds.intersects(new GeoBounds(place.x, place.y, place.x, place.y))) {
                    failures.add("%s: %s lacks %s".formatted(Places.describe(raster), bounds, place));
                    break;
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void testOutlineHoldsExactlyThePlacesOfTheGrid()
    {
        Random random = new Random(2);
        List<String> failures = new ArrayList<>();
        for (int round = 0; round < 300; round++) {
            Raster raster = Places.randomRaster(random);
            if (!Footprints.bounds(raster).isKnown()) {
                continue;
            }
            Geometry outline = Footprints.outline(raster.grid(), raster.crs());
            if (!outline.isValid() || !(outline.isEmpty() || Longitudes.WORLD.covers(outline.getEnvelopeInternal()))) {
                failures.add(Places.describe(raster) + ": not valid");
            }
            RelateNG prepared = RelateNG.prepare(outline);
            for (int sample = 0; sample < 100; sample++) {
                int column = random.nextInt(-10, 110);
                int row = random.nextInt(-10, 70);
                Coordinate place = Places.lonLat(raster, column + 0.5, row + 0.5);
                boolean inside = column >= 0 && column < 100 && row >= 0 && row < 60;
                if (!isNaN(place.x) && prepared.evaluate(FACTORY.createPoint(place), RelatePredicate.intersects()) != inside) {
                    failures.add("%s: pixel %s, %s at %s".formatted(Places.describe(raster), column, row, place));
                    break;
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void testBoundsOfAChipAreTight()
    {
        // The corners are from gdaltransform
        GeoBounds bounds = Footprints.bounds(box(Crs.ofSrid(32633), 500_000, 4_999_360, 500_640, 5_000_000));
        assertThat(new double[] {bounds.minX(), bounds.minY(), bounds.maxX(), bounds.maxY()})
                .containsExactly(new double[] {15, 45.147716, 15.008142, 45.153477}, within(2e-5));
    }

    @Test
    void testEdgesOfTheWorld()
    {
        assertThat(Footprints.bounds(box(Crs.WGS84, 170, 0, 190, 10))).isEqualTo(new GeoBounds(-180, 0, 180, 10));
        assertThat(Footprints.bounds(box(Crs.WGS84, 200, 0, 210, 10))).isEqualTo(new GeoBounds(-160, 0, -150, 10));
        assertThat(Footprints.bounds(box(Crs.WGS84, -180.5, -90.5, 179.5, 90.5))).isEqualTo(new GeoBounds(-180, -90, 180, 90));
        assertThat(Footprints.bounds(box(Crs.ofSrid(3413), -1e5, -1e5, 1e5, 1e5))).extracting(GeoBounds::minX, GeoBounds::maxX, GeoBounds::maxY).containsExactly(-180.0, 180.0, 90.0);

        assertThat(outline(box(Crs.WGS84, 170, 0, 190, 10)).equalsTopo(Places.geometry("MULTIPOLYGON (((170 0, 180 0, 180 10, 170 10, 170 0)), ((-180 0, -170 0, -170 10, -180 10, -180 0)))", 0))).isTrue();
        assertThat(outline(box(Crs.WGS84, -0.1, -90, 359.9, 90)).equalsTopo(FACTORY.toGeometry(Longitudes.WORLD))).isTrue();
        assertThat(outline(box(Places.MOLLWEIDE, -2e7, -1e7, 2e7, 1e7)).getArea()).isCloseTo(360 * 180, within(100.0));
        assertThat(outline(box(Places.SINUSOIDAL, 1.9e7, 9e6, 2e7, 1e7)).isEmpty()).isTrue();
    }

    @Test
    void testTilesThatMeetAtAPole()
    {
        // In EPSG:3031 x and y are both positive from longitude 0 to 90
        Geometry quarter = outline(box(Crs.ofSrid(3031), 0, 0, 1e6, 1e6));
        assertThat(quarter.isValid()).isTrue();
        assertThat(IntStream.of(-135, -45, 45, 135).filter(longitude -> quarter.intersects(FACTORY.createPoint(new Coordinate(longitude, -89))))).containsExactly(45);
        for (int west = -1; west <= 0; west++) {
            for (int south = -1; south <= 0; south++) {
                assertThat(outline(box(Crs.ofSrid(3413), west * 1e6, south * 1e6, (west + 1) * 1e6, (south + 1) * 1e6)).getArea()).isBetween(90 * 9.0, 90 * 13.0);
            }
        }
    }

    @Test
    void testUnknownPlaces()
    {
        assertThat(Footprints.bounds(box(Crs.NONE, 0, 0, 1, 1))).isEqualTo(GeoBounds.UNKNOWN);
        assertThat(Footprints.bounds(box(Crs.ofSrid(999_999), 0, 0, 1, 1))).isEqualTo(GeoBounds.UNKNOWN);
        assertThat(Footprints.bounds(box(Crs.ofText("nonsense"), 0, 0, 1, 1))).isEqualTo(GeoBounds.UNKNOWN);
        assertThat(Footprints.bounds(box(Crs.WGS84, 500_000, 5e6, 501_000, 5.1e6))).isEqualTo(GeoBounds.UNKNOWN);
        assertThatThrownBy(() -> outline(box(Places.projected("Bonne", ""), 0, 0, 1, 1))).hasMessageContaining("the projection Bonne is not supported");
    }

    private static Geometry outline(Raster raster)
    {
        return Footprints.outline(raster.grid(), raster.crs());
    }
}
