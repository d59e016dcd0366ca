package io.trinoraster.core.vectorize;

import com.google.common.primitives.Doubles;
import io.trinoraster.core.editing.Rasters;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.prerequisites.Prerequisites;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

import static io.trinoraster.core.model.PixelType.FLOAT32;
import static io.trinoraster.core.neighbourhoods.Landscapes.patchy;
import static io.trinoraster.core.warp.GdalBatch.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

final class TestContours
{
    private static final String SCRIPT =
            """
            import sys, numpy
            from osgeo import gdal, ogr
            gdal.UseExceptions()
            for case in sys.argv[1:]:
                width, base, *values = map(float, case.split())
                values = numpy.array(values).reshape(-1, int(width))
                source = gdal.GetDriverByName('MEM').Create('', int(width), len(values), 1, gdal.GDT_Float64)
                source.GetRasterBand(1).WriteArray(numpy.nan_to_num(values, nan=-1))
                store = ogr.GetDriverByName('Memory').CreateDataSource('')
                layer = store.CreateLayer('lines')
                layer.CreateField(ogr.FieldDefn('level', ogr.OFTReal))
                gdal.ContourGenerate(source.GetRasterBand(1), 2, base, [], 1, -1, layer, -1, 0)
                lines = [(line.GetField(0), line.GetGeometryRef().Length()) for line in layer]
                print(len(lines), sum(length for _, length in lines), sum(level * length for level, length in lines))
            """;

    @Test
    void testAgainstGdal()
    {
        Random random = new Random(6);
        List<String> cases = new ArrayList<>();
        List<List<Contours.Contour>> results = new ArrayList<>();
        for (int round = 0; round < 30; round++) {
            Raster raster = patchy(random, Grid.unreferenced(2 + random.nextInt(25), 2 + random.nextInt(25)), 0, 12, round % 3 * 0.1);
            // With base 0, pixels lie on the levels
            double base = round % 2 * 0.37;
            cases.add(raster.grid().width() + " " + base + " " + Doubles.join(" ", values(raster)));
            results.add(Contours.trace(raster, raster.band(1), 2, base));
        }
        List<String> answers = Prerequisites.runGdal(SCRIPT, cases.toArray()).lines().toList();
        for (int round = 0; round < cases.size(); round++) {
            double[] expected = Arrays.stream(answers.get(round).split(" ")).mapToDouble(Double::parseDouble).toArray();
            List<Contours.Contour> contours = results.get(round);
            assertThat(contours.stream().mapToDouble(contour -> contour.line().getLength()).sum()).as("round %s", round).isCloseTo(expected[1], within(1e-2));
            assertThat(contours.stream().mapToDouble(contour -> contour.level() * contour.line().getLength()).sum()).isCloseTo(expected[2], within(1e-1));
            if (round % 2 == 1) {
                assertThat(contours).hasSize((int) expected[0]);
            }
        }
    }

    @Test
    void testRefusals()
    {
        Raster raster = Rasters.fromValues(Grid.unreferenced(2, 1), Crs.NONE, FLOAT32, new double[] {0, -3e38});
        assertThatThrownBy(() -> Contours.trace(raster, raster.band(1), 10, 0)).hasMessageContaining("RS_SetBandNoDataValue");
        assertThatThrownBy(() -> Contours.trace(raster, raster.band(1), 1e30, 0)).hasMessageContaining("raster.max-value-size");
        assertThatThrownBy(() -> Contours.trace(raster, raster.band(1), 0, 0)).hasMessageContaining("above 0");
    }
}
