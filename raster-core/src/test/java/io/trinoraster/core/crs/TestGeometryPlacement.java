package io.trinoraster.core.crs;

import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Raster;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Point;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

import static io.trinoraster.core.crs.Geometries.FACTORY;
import static io.trinoraster.core.crs.Places.box;
import static io.trinoraster.core.crs.Places.geometry;
import static java.lang.Double.isNaN;
import static java.lang.Math.PI;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestGeometryPlacement
{
    @Test
    void testZoneCoversThePixelsWhosePlacesItHolds()
    {
        Random random = new Random(3);
        List<String> failures = new ArrayList<>();
        int covered = 0;
        for (int round = 0; round < 400; round++) {
            Raster raster = Places.randomRaster(random);
            Coordinate centre = Places.lonLat(raster, random.nextDouble(100), random.nextDouble(60));
            if (isNaN(centre.x) || !Footprints.bounds(raster).isKnown()) {
                continue;
            }
            Geometry zone = round % 10 == 0 ? FACTORY.toGeometry(Longitudes.WORLD) : Places.randomZone(random, centre);
            Geometry placed = new GeometryPlacement(zone).into(raster.grid(), raster.crs());
            for (int sample = 0; sample < 60; sample++) {
                double column = random.nextInt(100) + 0.5;
                double row = random.nextInt(60) + 0.5;
                Coordinate place = Places.lonLat(raster, column, row);
                boolean expected = !isNaN(place.x) && DoubleStream.of(-360, 0, 360).anyMatch(shift -> SimplePointInAreaLocator.isContained(new Coordinate(place.x + shift, place.y), zone));
                covered += expected ? 1 : 0;
                if (SimplePointInAreaLocator.isContained(new Coordinate(raster.grid().worldX(column, row), raster.grid().worldY(column, row)), placed) != expected) {
                    failures.add("%s: pixel %s, %s at %s, %s, %s".formatted(Places.describe(raster), column, row, place, expected, zone.getEnvelopeInternal()));
                    break;
                }
            }
        }
        assertThat(failures).isEmpty();
        assertThat(covered).isGreaterThan(2000);
    }

    @Test
    void testLargeZoneIsCutToTheRaster()
    {
        Raster chip = box(Crs.ofSrid(32633), 500_000, 5_000_000, 501_000, 5_001_000);
        Geometry placed = new GeometryPlacement(FACTORY.toGeometry(Longitudes.WORLD)).into(chip.grid(), chip.crs());
        assertThat(placed.covers(Footprints.convexHull(chip.grid(), chip.crs()))).isTrue();
        assertThat(placed.getArea()).isLessThan(2e6);
    }

    @Test
    void testProjectedZoneAroundAPole()
    {
        Raster world = box(Crs.WGS84, 0, -90, 360, 90);
        Geometry ring = geometry("POLYGON ((-1e6 -1e6, 1e6 -1e6, 1e6 1e6, -1e6 1e6, -1e6 -1e6), (-1e5 -1e5, 1e5 -1e5, 1e5 1e5, -1e5 1e5, -1e5 -1e5))", 3031);
        Geometry placed = new GeometryPlacement(ring).into(world.grid(), world.crs());
        for (int longitude = 5; longitude < 360; longitude += 30) {
            assertThat(SimplePointInAreaLocator.isContained(new Coordinate(longitude, -85), placed)).isTrue();
            assertThat(SimplePointInAreaLocator.isContained(new Coordinate(longitude, -89.5), placed)).isFalse();
            assertThat(SimplePointInAreaLocator.isContained(new Coordinate(longitude, -70), placed)).isFalse();
        }
    }

    @Test
    void testLongitudesATurnApart()
    {
        assertThat(position("POINT (-90 45)", 0, box(Crs.WGS84, 0, -90, 360, 90))).containsExactly(new double[] {75, 25}, within(1e-9));
        assertThat(position("POINT (270 45)", 4326, box(Crs.WGS84, -180, -90, 180, 90))).containsExactly(new double[] {25, 25}, within(1e-9));
        assertThat(position("POINT (180 45)", 0, box(Crs.WGS84, -180, -90, 180, 90))[0]).isZero();
        assertThat(position("POINT (9 5)", 0, box(Crs.WGS84, 10, 0, 20, 10))[0]).isCloseTo(-10, within(1e-9));
        double degree = 6378137 * PI / 180;
        assertThat(position("POINT (-175 0)", 0, box(Crs.ofSrid(3857), 170 * degree, -1e6, 190 * degree, 1e6))).containsExactly(new double[] {75, 50}, within(1e-6));
    }

    @Test
    void testPointsWithoutAPlace()
    {
        assertThat(position("POINT EMPTY", 0, box(Crs.WGS84, 0, 0, 1, 1))[0]).isNaN();
        assertThat(position("POINT (-40 0)", 0, box(Places.GEOSTATIONARY, -5e6, -5e6, 5e6, 5e6))[0]).isNaN();
    }

    @Test
    void testSridRules()
    {
        Raster projected = box(Crs.ofSrid(32633), 500_000, 5_000_000, 501_000, 5_001_000);
        assertThat(position("POINT (500500 5000250)", 32633, projected)).containsExactly(50, 75);
        assertThatThrownBy(() -> position("POINT (500500 5000250)", 0, projected)).hasMessageContaining("ST_SetSRID");

        Raster plain = box(Crs.NONE, 0, 0, 1000, 1000);
        assertThat(position("POINT (500 250)", 0, plain)).containsExactly(50, 75);
        assertThat(position("POINT (500 250)", 4326, plain)).containsExactly(50, 75);
        assertThatThrownBy(() -> position("POINT (500 250)", 3857, plain)).hasMessageContaining("RS_SetSRID");

        Raster unknown = box(Crs.ofSrid(999_999), 0, 0, 1000, 1000);
        assertThat(position("POINT (500 250)", 999_999, unknown)).containsExactly(50, 75);
        assertThatThrownBy(() -> position("POINT (5 5)", 0, unknown)).hasMessageContaining("EPSG:999999 cannot be transformed");
    }

    @Test
    void testLimits()
    {
        Raster world = box(Crs.WGS84, -180, -90, 180, 90);
        assertThat(new GeometryPlacement(geometry("LINESTRING (-540 0, 540 0)", 0)).into(world.grid(), world.crs()).isEmpty()).isFalse();
        assertThatThrownBy(() -> new GeometryPlacement(geometry("LINESTRING (-540 0, 541 0)", 0)).into(world.grid(), world.crs())).hasMessageContaining("more than 1080");
        assertThatThrownBy(() -> new GeometryPlacement(geometry("LINESTRING (0 0, NaN 1)", 0))).hasMessageContaining("must be finite");

        assertThat(new GeometryPlacement(zigzag(10)).into(world.grid(), world.crs()).getNumPoints()).isBetween(10_000, Tracer.MAX_ADDED_VERTICES);
        assertThatThrownBy(() -> new GeometryPlacement(zigzag(1000)).into(world.grid(), world.crs())).hasMessageContaining("more than 2000000 added vertices");
    }

    private static Geometry zigzag(int edges)
    {
        return geometry(IntStream.rangeClosed(0, edges).mapToObj(index -> index % 2 == 0 ? "0 0" : "9e6 9e6").collect(joining(",", "LINESTRING (", ")")), 3857);
    }

    private static double[] position(String point, int srid, Raster raster)
    {
        return GeometryPlacement.gridPosition((Point) geometry(point, srid), raster.grid(), raster.crs());
    }
}
