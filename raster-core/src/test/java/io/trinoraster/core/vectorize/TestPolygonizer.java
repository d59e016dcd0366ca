package io.trinoraster.core.vectorize;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.vectorize.Polygonizer.ValuedPolygon;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

import static io.trinoraster.prerequisites.Prerequisites.runGdal;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

final class TestPolygonizer
{
    private static final String POLYGONIZE_WITH_GDAL =
            """
            import sys
            from osgeo import gdal, ogr
            for line in sys.argv[1:]:
                width, height, samples = line.split()
                raster = gdal.GetDriverByName('MEM').Create('', int(width), int(height), 1)
                raster.SetGeoTransform([100, 2, 1, 50, 0.5, -3])
                band = raster.GetRasterBand(1)
                band.WriteRaster(0, 0, int(width), int(height), bytes.fromhex(samples))
                band.SetNoDataValue(0)
                source = ogr.GetDriverByName('Memory').CreateDataSource('')
                layer = source.CreateLayer('regions')
                layer.CreateField(ogr.FieldDefn('value', ogr.OFTInteger))
                gdal.Polygonize(band, band.GetMaskBand(), layer, 0)
                print(';'.join('%s:%s' % (feature['value'], feature.GetGeometryRef().ExportToWkt()) for feature in layer))
            """;

    @Test
    void testAsGdal()
            throws ParseException
    {
        Random random = new Random(1);
        List<Pixels> bands = Stream.generate(() -> randomClasses(random)).limit(60).toList();
        Object[] arguments = bands.stream().map(pixels -> "%s %s %s".formatted(pixels.width(), pixels.height(), HexFormat.of().formatHex((byte[]) pixels.samples()))).toArray();
        List<String> expected = runGdal(POLYGONIZE_WITH_GDAL, arguments).lines().toList();
        int holes = 0;
        for (int i = 0; i < bands.size(); i++) {
            Pixels pixels = bands.get(i);
            Grid grid = new Grid(pixels.width(), pixels.height(), 100, 50, 2, -3, 1, 0.5);
            Raster raster = new Raster(grid, Crs.ofSrid(3857), PixelType.UINT8, ImmutableList.of(Band.of(pixels)), ImmutableMap.of());
            List<ValuedPolygon> regions = Polygonizer.polygonize(raster, raster.band(1));
            assertThat(regions).allMatch(region -> region.polygon().isValid() && region.polygon().getSRID() == 3857);
            holes += regions.stream().mapToInt(region -> ((Polygon) region.polygon()).getNumInteriorRing()).sum();

            List<String> fromGdal = new ArrayList<>();
            for (String region : expected.get(i).split(";")) {
                fromGdal.add(describe(new WKTReader().read(region.split(":")[1]), Double.parseDouble(region.split(":")[0])));
            }
            assertThat(regions.stream().map(region -> describe(region.polygon(), region.value()))).containsExactlyInAnyOrderElementsOf(fromGdal);
        }
        assertThat(holes).isGreaterThan(100);
    }

    /**
     * The same for the same area, however its rings are joined where they touch.
     */
    private static String describe(Geometry polygon, double value)
    {
        Set<Coordinate> corners = Arrays.stream(polygon.getCoordinates()).collect(toCollection(TreeSet::new));
        return "%s %s %s".formatted(value, polygon.getArea(), corners);
    }

    private static Pixels randomClasses(Random random)
    {
        Pixels pixels = Pixels.allocate(PixelType.UINT8, random.nextInt(1, 25), random.nextInt(1, 25), OptionalDouble.of(0));
        double shareOfFirst = random.nextDouble(0.3, 0.9);
        for (int index = 0; index < pixels.size(); index++) {
            pixels.fill(index, 1, index == 0 || random.nextDouble() < shareOfFirst ? 1 : random.nextInt(3));
        }
        return pixels;
    }
}
