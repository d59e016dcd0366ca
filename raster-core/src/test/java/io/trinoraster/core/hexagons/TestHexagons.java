package io.trinoraster.core.hexagons;

import io.trinoraster.core.crs.CrsTransform;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import org.elasticsearch.h3.H3;
import org.elasticsearch.h3.LatLng;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

import static io.trinoraster.core.model.PixelType.UINT8;
import static io.trinoraster.core.warp.GdalBatch.noise;
import static io.trinoraster.core.warp.GdalBatch.values;
import static java.lang.Double.isNaN;
import static java.lang.Math.pow;
import static java.lang.Math.sqrt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestHexagons
{
    private final Random random = new Random(7);

    @Test
    void testAgainstAskingForEachPixel()
    {
        for (int resolution : new int[] {0, 1, 2}) {
            check(new Grid(360, 181, 0, 90.5, 1, -1, 0, 0), 4326, resolution);
        }
        check(new Grid(150, 150, -75e3, 75e3, 1000, -1000, 0, 0), 3413, 4);
        check(new Grid(150, 150, -75e3, 75e3, 1000, -1000, 0, 0), 3031, 5);
        check(new Grid(150, 150, 640e3, 6.6e6, 300, -300, 20, 20), 32660, 6);
        check(new Grid(150, 150, 500e3, 5.3e6, 0.05, -0.05, 0, 0), 32633, 15);
        check(new Grid(40, 40, 1e6, 8e6, 30, -30, 0, 0), 3857, 12);
        for (long pentagon : pentagons(0)) {
            LatLng centre = H3.h3ToLatLng(pentagon);
            int resolution = 1 + random.nextInt(12);
            double pixel = 0.7 / pow(sqrt(7), resolution);
            check(new Grid(100, 100, centre.getLonDeg() - 50.3 * pixel, centre.getLatDeg() + 50.3 * pixel, pixel, -pixel, 0, 0), 4326, resolution);
        }
    }

    private void check(Grid grid, int srid, int resolution)
    {
        Raster raster = noise(random, grid, srid, UINT8, 0.1);
        double[] values = values(raster);
        CrsTransform transform = CrsTransform.between(raster.crs(), Crs.WGS84);
        Map<Long, DoubleSummaryStatistics> expected = new TreeMap<>();
        for (int index = 0; index < values.length; index++) {
            int row = index / grid.width();
            double[] place = {grid.worldX(index % grid.width() + 0.5, row + 0.5), grid.worldY(index % grid.width() + 0.5, row + 0.5)};
            transform.transform(place, 1);
            if (!isNaN(values[index])) {
                expected.computeIfAbsent(H3.geoToH3(place[1], place[0], resolution), _ -> new DoubleSummaryStatistics()).accept(values[index]);
            }
        }
        assertThat(HexagonStatistics.compute(raster, raster.band(1), resolution).stream().map(cell -> List.of(cell.cell(), cell.count(), cell.sum(), cell.minimum(), cell.maximum())).toList())
                .as("%s at resolution %s", grid, resolution)
                .isEqualTo(expected.entrySet().stream()
                        .map(cell -> List.of(cell.getKey(), cell.getValue().getCount(), cell.getValue().getSum(), cell.getValue().getMin(), cell.getValue().getMax()))
                        .toList());
    }

    private static long[] pentagons(int resolution)
    {
        return Arrays.stream(H3.getLongRes0Cells()).filter(H3::isPentagon).mapToObj(H3::h3ToLatLng).mapToLong(centre -> H3.geoToH3(centre.getLatDeg(), centre.getLonDeg(), resolution)).toArray();
    }

    @Test
    void testOutlinesTileTheWorld()
    {
        long[] children = Arrays.stream(H3.getLongRes0Cells()).flatMap(cell -> Arrays.stream(H3.h3ToChildren(cell))).toArray();
        for (long[] cells : List.of(H3.getLongRes0Cells(), children)) {
            List<Geometry> outlines = Arrays.stream(cells).mapToObj(CellOutline::polygon).toList();
            assertThat(outlines).allMatch(Geometry::isValid).allMatch(outline -> new Envelope(-180, 180, -90, 90).covers(outline.getEnvelopeInternal()));
            assertThat(outlines.stream().mapToDouble(Geometry::getArea).sum()).isCloseTo(360 * 180, within(1e-2));
        }
    }

    @Test
    void testOutlinesHoldTheirPoints()
    {
        for (int resolution = 0; resolution <= 15; resolution++) {
            List<LatLng> centres = Arrays.stream(pentagons(resolution)).mapToObj(H3::h3ToLatLng).toList();
            List<Coordinate> places = new ArrayList<>(List.of(new Coordinate(20, 90), new Coordinate(-70, -90), new Coordinate(180, 12), new Coordinate(-180, -71)));
            centres.forEach(centre -> places.add(new Coordinate(centre.getLonDeg(), centre.getLatDeg())));
            for (Coordinate place : places) {
                Geometry outline = CellOutline.polygon(H3.geoToH3(place.y, place.x, resolution));
                assertThat(outline.isValid() && outline.getSRID() == 4326 && outline.covers(outline.getFactory().createPoint(place))).as("%s at resolution %s", place, resolution).isTrue();
                assertThat(outline.getEnvelopeInternal().getHeight()).isLessThan(30 / pow(sqrt(7), resolution));
            }
        }
        assertThatThrownBy(() -> CellOutline.polygon(42)).hasMessageContaining("no H3 cell");
    }
}
