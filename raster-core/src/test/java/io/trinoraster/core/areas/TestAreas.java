package io.trinoraster.core.areas;

import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.crs.Footprints;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.vectorize.PixelGeometry;
import io.trinoraster.core.zones.CoveredPixels;
import io.trinoraster.core.zones.WeightedStatistics;
import io.trinoraster.core.zones.ZonePlacer;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.PolygonArea;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.model.PixelType.UINT8;
import static java.lang.Double.NaN;
import static java.lang.Math.abs;
import static java.lang.Math.clamp;
import static java.lang.Math.sqrt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

/**
 * Expected areas come from GeographicLib, along outlines that are cut so finely that geodesics follow them.
 */
final class TestAreas
{
    private static final double EARTH = Geodesic.WGS84.EllipsoidArea();

    @Test
    void testPixelAreas()
    {
        assertPixelAreas(4326, new Grid(9, 40, -20, 85, 2, -2.5, 0, 0));
        assertPixelAreas(4326, new Grid(20, 20, 170, -60, 0.001, 0.001, 0, 0));
        assertPixelAreas(4326, new Grid(30, 30, 10, 60, 0.1, -0.1, 0.02, 0.03));
        assertPixelAreas(3857, new Grid(50, 50, 1e6, 1.2e7, 2e4, -2e4, 0, 0));
        assertPixelAreas(32633, new Grid(900, 700, 200_000, 6_000_000, 100, -100, 0, 0));
        assertPixelAreas(3413, new Grid(61, 61, -762_500, 762_500, 25_000, -25_000, 0, 0));
        assertPixelAreas(3035, new Grid(300, 300, 3e6, 5e6, 5000, -5000, 0, 0));
        // In feet
        assertPixelAreas(2263, new Grid(100, 100, 980_000, 200_000, 300, -300, 0, 0));
    }

    @Test
    void testWholeEarth()
    {
        for (Grid grid : List.of(new Grid(360, 180, 0, 90, 1, -1, 0, 0), new Grid(144, 73, -1.25, 91.25, 2.5, -2.5, 0, 0), new Grid(1, 1, -180, 90, 360, -180, 0, 0))) {
            Raster raster = Rasters.empty(grid, Crs.WGS84, UINT8, 1);
            assertThat(Arrays.stream(areas(raster)).sum()).isCloseTo(EARTH, withinPercentage(1e-7));
            assertThat(statistics(raster, polygon(-180, -90, 180, -90, 180, 90, -180, 90), Optional.empty()).area()).isCloseTo(EARTH, withinPercentage(1e-7));
        }
    }

    @Test
    void testOffTheEarth()
    {
        Crs sinusoidal = Crs.ofText(
                """
                PROJCS["MODIS",GEOGCS["sphere",DATUM["sphere",SPHEROID["sphere",6371007.181,0]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],
                PROJECTION["Sinusoidal"],PARAMETER["longitude_of_center",0],PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["metre",1]]""");
        double[] areas = areas(Rasters.empty(new Grid(202, 102, -2.02e7, 1.02e7, 2e5, -2e5, 0, 0), sinusoidal, UINT8, 1));
        assertThat(areas[0]).isNaN();
        assertThat(Arrays.stream(areas).filter(Double::isFinite).sum()).isCloseTo(EARTH, withinPercentage(0.05));
    }

    @Test
    void testZonesCoverTheirOwnAreaOnAnyGrid()
    {
        Random random = new Random(5);
        for (int round = 0; round < 40; round++) {
            double[] corners = IntStream.range(0, 6).mapToDouble(index -> index % 2 == 0 ? random.nextDouble(14, 16) : random.nextDouble(59, 61)).toArray();
            Geometry zone = polygon(corners);
            double expected = geodesicArea(zone, Crs.WGS84);
            for (Raster raster : List.of(
                    Rasters.empty(new Grid(3, 3, 12, 63, 2, -2, 0, 0), Crs.WGS84, UINT8, 1),
                    Rasters.empty(new Grid(3, 5, 13.5, 58, 1, 0.7, 0, 0), Crs.WGS84, UINT8, 1),
                    Rasters.empty(new Grid(60, 120, 1.5e6, 8.7e6, 5000, -5000, 0, 0), Crs.ofSrid(3857), UINT8, 1),
                    Rasters.empty(new Grid(150, 260, 425_000, 6_780_000, 1000, -1000, 0, 0), Crs.ofSrid(32633), UINT8, 1))) {
                AreaStatistics tiled = new AreaStatistics();
                Grid grid = raster.grid();
                for (Window half : List.of(new Window(0, 0, grid.width() / 2, grid.height()), new Window(grid.width() / 2, 0, grid.width() - grid.width() / 2, grid.height()))) {
                    tiled.addAll(AreaStatistics.fromBytes(ByteBuffer.wrap(statistics(raster.crop(half), zone, Optional.empty()).toBytes())));
                }
                // Taking a pixel's ground as even would be off by over a percent on the coarsest grid
                assertThat(tiled.area()).as("%s on %s", zone, grid).isCloseTo(expected, within(2e-4 * expected + 1e4));
            }
        }
    }

    @Test
    void testStatisticsAndHistogram()
    {
        Grid grid = new Grid(2, 2, 0, 60, 10, -30, 0, 0);
        Raster raster = Rasters.fromValues(grid, Crs.WGS84, UINT8, new double[] {2, NaN, 8, 2});
        Geometry zone = polygon(0, 0, 15, 0, 15, 60, 0, 60);
        double north = geodesicArea(polygon(0, 30, 10, 30, 10, 60, 0, 60), Crs.WGS84);
        double south = geodesicArea(polygon(0, 0, 10, 0, 10, 30, 0, 30), Crs.WGS84);

        AreaHistogram histogram = AreaHistogram.of(raster, raster.band(1), new ZonePlacer().require(raster, zone));
        assertThat(histogram.values()).containsExactly(2, 8);
        assertThat(histogram.area(2)).isCloseTo(north + south / 2, withinPercentage(1e-4));
        assertThat(histogram.area(8)).isCloseTo(south, withinPercentage(1e-4));

        WeightedStatistics plain = statistics(raster, zone, Optional.empty()).values();
        double eights = south / (north + 1.5 * south);
        assertThat(new double[] {plain.mean(), plain.populationDeviation(), plain.min(), plain.max()})
                .containsExactly(new double[] {2 + 6 * eights, 6 * sqrt(eights * (1 - eights)), 2, 8}, within(1e-6));

        AreaStatistics weighted = statistics(raster, zone, weights(grid, 3, -1, 1, NaN));
        assertThat(weighted.area()).isCloseTo(north + south, withinPercentage(1e-4));
        assertThat(weighted.values().mean()).isCloseTo((6 * north + 8 * south) / (3 * north + south), within(1e-6));
        assertThat(statistics(raster, zone, weights(grid, 1, 1, 0, 1)).values().max()).isEqualTo(2);
        assertThatThrownBy(() -> statistics(raster, zone, weights(grid, -99, 1, 1, 1))).hasMessageContaining("at least 0, not -99.0");
        assertThatThrownBy(() -> PixelAreas.render(raster.relabel(grid, Crs.NONE))).hasMessageContaining("RS_SetSRID");
    }

    @Test
    void testManyValues()
    {
        double[] values = IntStream.range(0, 10_000).mapToDouble(index -> (index >> 1) - 2500).toArray();
        Raster raster = Rasters.fromValues(new Grid(100, 100, 4e6, 3e6, 10, -10, 0, 0), Crs.ofSrid(3035), FLOAT32, values);
        AreaHistogram histogram = AreaHistogram.of(raster, raster.band(1), new ZonePlacer().require(raster, Footprints.convexHull(raster.grid(), raster.crs())));
        assertThat(histogram.values()).containsExactly(Arrays.stream(values).distinct().toArray());
        assertThat(Arrays.stream(values).map(histogram::area)).allMatch(area -> abs(area - 200) < 1e-3);
    }

    @Test
    void testWeightsThatAreWorkedOutServeEveryRasterOnTheGrid()
    {
        Grid grid = new Grid(100, 100, 4e6, 3e6, 10, -10, 0, 0);
        Raster empty = Rasters.empty(grid, Crs.ofSrid(3035), UINT8, 1);
        Geometry zone = polygon(4e6, 3e6, 4e6 + 1000, 3e6, 4e6, 3e6 - 1000);
        zone.setSRID(3035);
        CoveredPixels covered = CoveredPixels.of(new ZonePlacer().require(empty, zone), PixelAreas.of(empty));
        assertThat(covered.workedOut(1000)).isEmpty();
        CoveredPixels kept = covered.workedOut(1 << 20).orElseThrow();
        for (int factor = 1; factor <= 3; factor++) {
            double[] values = new double[10_000];
            Arrays.fill(values, factor);
            Band band = Rasters.fromValues(grid, empty.crs(), FLOAT32, values).band(1);
            AreaStatistics statistics = new AreaStatistics();
            statistics.add(kept, band, Optional.of(band));
            assertThat(statistics.area()).isCloseTo(500_000, withinPercentage(1e-4));
            assertThat(statistics.values().sum()).isCloseTo(500_000.0 * factor * factor, withinPercentage(1e-4));
        }
    }

    private static Optional<Band> weights(Grid grid, double... values)
    {
        return Optional.of(Rasters.fromValues(grid, Crs.WGS84, FLOAT32, values).band(1));
    }

    private static AreaStatistics statistics(Raster raster, Geometry zone, Optional<Band> weights)
    {
        AreaStatistics statistics = new AreaStatistics();
        new ZonePlacer().find(raster, zone).ifPresent(placed -> statistics.add(CoveredPixels.of(placed, PixelAreas.of(raster)), raster.band(1), weights));
        return statistics;
    }

    private static void assertPixelAreas(int srid, Grid grid)
    {
        Raster raster = Rasters.empty(grid, Crs.ofSrid(srid), UINT8, 1);
        double[] areas = areas(raster);
        IntStream.concat(IntStream.of(0, areas.length - 1), new Random(srid).ints(10, 0, areas.length)).forEach(index -> {
            Geometry pixel = new PixelGeometry(raster).square(index % grid.width(), Math.floorDiv(index, grid.width()));
            assertThat(areas[index]).as("pixel %s in EPSG:%s", index, srid).isCloseTo(geodesicArea(pixel, raster.crs()), withinPercentage(1e-4));
        });
    }

    private static double[] areas(Raster raster)
    {
        return (double[]) ((Pixels) PixelAreas.render(raster).band(1).source()).samples();
    }

    private static double geodesicArea(Geometry polygon, Crs crs)
    {
        CrsTransform transform = CrsTransform.between(crs, Crs.WGS84);
        PolygonArea area = new PolygonArea(Geodesic.WGS84, false);
        Coordinate[] ring = polygon.getCoordinates();
        int steps = (int) clamp(polygon.getLength() * (crs.srid() == 4326 ? 200 : 0.001), 4, 1000);
        for (int edge = 1; edge < ring.length; edge++) {
            for (int step = 0; step < steps; step++) {
                Coordinate point = new LineSegment(ring[edge - 1], ring[edge]).pointAlong((double) step / steps);
                double[] xy = {point.x, point.y};
                transform.transform(xy, 1);
                area.AddPoint(xy[1], xy[0]);
            }
        }
        return abs(area.Compute().area);
    }

    private static Geometry polygon(double... xy)
    {
        return new GeometryFactory().createPolygon(IntStream.rangeClosed(0, xy.length / 2)
                .mapToObj(vertex -> new Coordinate(xy[2 * vertex % xy.length], xy[2 * vertex % xy.length + 1]))
                .toArray(Coordinate[]::new));
    }
}
