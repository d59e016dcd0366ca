package io.trinoraster.testing.values;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

final class TestRasterValues
{
    private static final String INVALID = "INVALID_FUNCTION_ARGUMENT";
    // Three blocks by two, where a pixel's value is 1000 * row + column, counted from 1, and multiples of 7 are invalid
    private static final String NUMBERED = "RS_MapAlgebra(RS_MakeEmptyRaster(1, 'I', 150, 70, 10, 50, 0.1, -0.1, 0, 0, 4326), 'I', 'v = 1000 * (y() + 1) + x() + 1; out = con(v % 7, v, null);')";
    private static final Sql SQL = TestServer.shared().newSchema();

    @Test
    void testLookupsAcrossStoredBlocks()
    {
        SQL.execute("CREATE TABLE numbered AS SELECT %s rast".formatted(NUMBERED));
        assertThat(SQL.value("SELECT RS_Values(rast, ARRAY[150, 1, 65, 2, 151, NULL, 64, 0], ARRAY[70, 1, 65, 1, 1, 1, 65, 5], 1) FROM numbered"))
                .isEqualTo(row(70150.0, null, null, 1002.0, null, null, 65064.0, null));
        assertThat(SQL.value("SELECT RS_Values(rast, ARRAY[ST_Point(24.95, 43.05), NULL, ST_Point(9, 49), ST_Point(10.15 + 360, 49.95)]) FROM numbered"))
                .isEqualTo(row(70150.0, null, null, 1002.0));
        assertThat(SQL.value("SELECT RS_Value(rast, 4294967298, 1, 1) FROM numbered")).isNull();
    }

    @Test
    void testRastersPassThroughOperators()
    {
        String rasters = "(SELECT n, RS_MakeRaster(RS_MakeEmptyRaster(1, 2, 1, n, 0, 1), 'B', ARRAY[n, NULL]) rast FROM UNNEST(sequence(1, 9)) t(n))";
        assertThat(SQL.rows("SELECT RS_BandAsArray(max_by(rast, n), 1), RS_UpperLeftX(array_agg(rast ORDER BY n)[2]), RS_Count(any_value(rast)) FROM %s GROUP BY n %% 2 ORDER BY 2".formatted(rasters)))
                .containsExactly(row(row(9.0, null), 3.0, 1L), row(row(8.0, null), 4.0, 1L));
        assertThat(SQL.value("SELECT RS_Value(previous, 1, 1, 1) FROM (SELECT n, lag(rast) OVER (ORDER BY n) previous FROM %s) WHERE n = 5".formatted(rasters))).isEqualTo(4.0);
        assertThat(SQL.value("SELECT RS_Value(map_agg(n, rast)[6], 1, 1, 1) FROM " + rasters)).isEqualTo(6.0);
    }

    @Test
    void testGeoReferenceTextIsNotRounded()
    {
        assertThat(SQL.onlyRow("SELECT RS_ScaleX(r) = 1e0 / 3600, RS_UpperLeftY(r), RS_SkewX(r) FROM (SELECT RS_SetGeoReference(e, RS_GeoReference(e)) r FROM (SELECT RS_MakeEmptyRaster(1, 2, 2, 0, 47.123456789, 1e0 / 3600, -1, 1e-9, 0, 4326) e))"))
                .isEqualTo(row(true, 47.123456789, 1e-9));
    }

    @Test
    void testBadArgumentsAreNamed()
    {
        SQL.assertFails("SELECT RS_MakeEmptyRaster(1, 0, 5, 0, 0, 1)", INVALID, "at least 1, not 0 and 5");
        SQL.assertFails("SELECT RS_MakeEmptyRaster(1, 4294967297, 5, 0, 0, 1)", INVALID, "width is 4294967297");
        SQL.assertFails("SELECT RS_MakeEmptyRaster(1, 5, 5, 0, 0, 0)", INVALID, "pixels with an area");
        SQL.assertFails("SELECT RS_MakeRaster(RS_MakeEmptyRaster(1, 2, 2, 0, 0, 1), 'B', ARRAY[1, 2, 3])", INVALID, "3 values", "2 x 2");
        SQL.assertFails("SELECT RS_SummaryStats(%s, 'median')".formatted(NUMBERED), INVALID, "'median'");
        SQL.assertFails("SELECT RS_Value(%s, ST_GeomFromText('LINESTRING (0 0, 1 1)'))".formatted(NUMBERED), INVALID, "LineString");
        SQL.assertFails("SELECT RS_SetGeoReference(%s, '1 0 0 -1 5')".formatted(NUMBERED), INVALID, "6 numbers, not 5");
        SQL.assertFails("SELECT RS_Add(ARRAY[1], ARRAY[1, 2])", INVALID, "1 and 2");
        SQL.assertFails("SELECT RS_FetchRegion(ARRAY[1, 2], ARRAY[0, 0, 0, 2], ARRAY[2, 1])", INVALID, "columns 0 to 1");
        SQL.assertFails("SELECT try(RS_BandAsArray(RS_MakeEmptyRaster(1, 100000, 100000, 0, 0, 1), 1))", "RASTER_TOO_LARGE", "tile");
        assertThat(SQL.value("SELECT try(RS_Count(%s, 2))".formatted(NUMBERED))).isNull();
    }
}
