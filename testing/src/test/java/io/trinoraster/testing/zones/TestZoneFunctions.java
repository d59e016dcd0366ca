package io.trinoraster.testing.zones;

import io.trinoraster.local.client.Sql;
import io.trinoraster.local.server.LocalServer;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static io.trinoraster.prerequisites.Prerequisites.runGdal;
import static org.assertj.core.api.Assertions.assertThat;

final class TestZoneFunctions
{
    private static final String INVALID = "INVALID_FUNCTION_ARGUMENT";
    // 0 1 2 over 3 4 5
    private static final String PLAIN = "RS_MakeRaster(RS_MakeEmptyRaster(1, 3, 2, 0, 2, 1), 'B', ARRAY[0, 1, 2, 3, 4, 5])";
    private static final String WITHOUT_FOUR = "RS_SetBandNoDataValue(%s, 4)".formatted(PLAIN);
    private static final String ALL_BUT_TWO = geometry("POLYGON ((0 0, 3 0, 3 1, 2 1, 2 2, 0 2, 0 0))");
    private static final String FAR = geometry("POLYGON ((10 10, 11 10, 11 11, 10 10))");

    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testDisjointAndEmptySelections()
    {
        String inHole = geometry("POLYGON ((-9 -9, 9 -9, 9 9, -9 9, -9 -9), (-1 -1, 4 -1, 4 3, -1 3, -1 -1))");
        String touching = geometry("POLYGON ((3 0, 4 0, 4 1, 3 1, 3 0))");
        assertThat(sql.column("SELECT RS_ZonalStats(%s, zone, 'count') FROM (VALUES (1, %s), (2, %s), (3, %s), (4, %s)) t (id, zone) ORDER BY id"
                .formatted(PLAIN, FAR, inHole, geometry("POLYGON EMPTY"), touching)))
                .containsExactly(null, null, null, 0.0);
        assertThat(sql.value("SELECT RS_ZonalStatsAll(%s, %s)".formatted(PLAIN, touching))).isEqualTo(row(0.0, null, null, null, null, null, null, null, null));
        assertThat(sql.onlyRow("SELECT RS_Clip(r, 1, z), RS_ZonalStatsAllBands(r, z), RS_ZonalStatsExact(r, z), RS_ZonalHistogram(r, z) FROM (SELECT %s r, %s z)".formatted(PLAIN, FAR)))
                .containsOnlyNulls();
        sql.assertFails("SELECT RS_ZonalStats(%s, %s, 1, 'sum', false, true, false)".formatted(PLAIN, FAR), INVALID, "does not intersect", "(10.0, 10.0)");
        sql.assertFails("SELECT RS_SetValues(%s, 1, %s, 1)".formatted(PLAIN, FAR), INVALID, "does not intersect");
    }

    @Test
    void testBadArguments()
    {
        sql.assertFails("SELECT RS_ZonalStats(%s, %s, 'total')".formatted(PLAIN, FAR), INVALID, "'total'", "median");
        sql.assertFails("SELECT RS_ZonalStatsAll(%s, %s, 2)".formatted(PLAIN, FAR), INVALID, "Band 2", "1 to 1");
        sql.assertFails("SELECT RS_Clip(%s, 1, %s, false, -1)".formatted(PLAIN, ALL_BUT_TWO), INVALID, "-1", "uint8");
        sql.assertFails("SELECT RS_PixelAsPoint(%s, 0, 1)".formatted(PLAIN), INVALID, "(0, 1)", "columns 1 to 3");
        sql.assertFails("SELECT RS_Mosaic_Aggr(%s, 'top')".formatted(PLAIN), INVALID, "'top'", "median");
        sql.assertFails("SELECT RS_Mosaic_Aggr(%s, method) FROM (VALUES 'min', 'max') t (method)".formatted(PLAIN), INVALID, "one method");
        sql.assertFails("SELECT RS_PixelAsPolygons(RS_MakeEmptyRaster(1, 'B', 100000, 100000, 0, 0, 1e-4), 1)", "RASTER_TOO_LARGE", "100000 x 100000");
    }

    @Test
    void testNoDataInStatistics()
    {
        assertThat(sql.onlyRow("SELECT RS_ZonalStats(r, z, 1, 'sum'), RS_ZonalStats(r, z, 1, 'SUM', false, false), RS_ZonalStatsExact(r, z).count FROM (SELECT %s r, %s z)"
                .formatted(WITHOUT_FOUR, ALL_BUT_TWO)))
                .containsExactly(9.0, 13.0, 4.0);
    }

    @Test
    void testClipLosesNoValueAndRevivesNone()
    {
        assertThat(noDataAndValues("RS_Clip(%s, 1, %s)".formatted(PLAIN, ALL_BUT_TWO))).containsExactly(null, row(0.0, 1.0, null, 3.0, 4.0, 5.0));
        assertThat(noDataAndValues("RS_Clip(%s, 1, %s)".formatted(WITHOUT_FOUR, ALL_BUT_TWO))).containsExactly(4.0, row(0.0, 1.0, null, 3.0, null, 5.0));
        assertThat(noDataAndValues("RS_Clip(%s, 1, %s, false, 9)".formatted(WITHOUT_FOUR, ALL_BUT_TWO))).containsExactly(9.0, row(0.0, 1.0, null, 3.0, null, 5.0));
        assertThat(noDataAndValues("RS_Clip(%s, 1, ST_Point(1, 1), false, NULL, false)".formatted(PLAIN))).containsExactly(null, row(null, null, null, null, 4.0, null));
    }

    @Test
    void testBurns()
    {
        assertThat(noDataAndValues("RS_SetValues(%s, 1, %s, 7, false, true)".formatted(WITHOUT_FOUR, ALL_BUT_TWO))).containsExactly(4.0, row(7.0, 7.0, 2.0, 7.0, null, 7.0));
        assertThat(noDataAndValues("RS_AsRaster(%s, %s, 'D')".formatted(ALL_BUT_TWO, WITHOUT_FOUR))).containsExactly(4.0, row(1.0, 1.0, null, 1.0, 1.0, 1.0));
        assertThat(noDataAndValues("RS_AsRaster(%s, %s, 'B', false, 4)".formatted(ALL_BUT_TWO, WITHOUT_FOUR))).containsExactly(null, row(4.0, 4.0, null, 4.0, 4.0, 4.0));
        assertThat(sql.onlyRow("SELECT RS_Width(r), RS_Height(r), RS_UpperLeftX(r), RS_UpperLeftY(r) FROM (SELECT RS_AsRaster(%s, %s, 'B') r)"
                .formatted(geometry("POLYGON ((1.2 0.2, 9 0.2, 9 0.9, 1.2 0.2))"), PLAIN)))
                .containsExactly(2, 1, 1.0, 1.0);
    }

    @Test
    void testRectangleStaysAReference()
    {
        String file = LocalServer.location(TestServer.shared().newFolder().resolve("rows.tif"));
        runGdal(
                """
                import sys, numpy
                from osgeo import gdal
                raster = gdal.GetDriverByName('GTiff').Create(sys.argv[1], 10, 10, 1)
                raster.SetGeoTransform([0, 1, 0, 10, 0, -1])
                raster.GetRasterBand(1).WriteArray(numpy.arange(100).reshape(10, 10))
                raster = None
                """,
                file.substring("file://".length()));
        assertThat(sql.onlyRow("SELECT RS_BandPath(r), RS_UpperLeftX(r), RS_BandAsArray(r, 1) FROM (SELECT RS_Clip(RS_FromPath('%s'), 1, %s) r)"
                .formatted(file, geometry("POLYGON ((1.7 6.9, 4.2 6.9, 4.2 9.1, 1.7 9.1, 1.7 6.9))"))))
                .containsExactly(file, 2.0, row(12.0, 13.0, 22.0, 23.0));
    }

    private List<Object> noDataAndValues(String raster)
    {
        return sql.onlyRow("SELECT RS_BandNoDataValue(r), RS_Values(r, ARRAY[1, 2, 3, 1, 2, 3], ARRAY[1, 1, 1, 2, 2, 2], 1) FROM (SELECT %s r)".formatted(raster));
    }

    private static String geometry(String text)
    {
        return "ST_GeometryFromText('%s')".formatted(text);
    }
}
