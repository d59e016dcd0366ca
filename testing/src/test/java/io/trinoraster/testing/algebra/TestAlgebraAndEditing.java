package io.trinoraster.testing.algebra;

import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.Test;

import java.util.List;

import static io.trinoraster.local.client.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

final class TestAlgebraAndEditing
{
    private static final String SCENE = "RS_MakeRaster(RS_MakeEmptyRaster(1, 2, 1, 0, 1, 1), 'B', ARRAY[1, 2, 3, 4, 5, 6])";

    private final Sql sql = TestServer.shared().newSchema();

    @Test
    void testNamedRasters()
    {
        String query =
                """
                SELECT %s
                FROM (SELECT MAP(ARRAY['a', 'b', 'none'], ARRAY[RS_MakeRaster(grid, 'B', ARRAY[200]), RS_MakeRaster(grid, 'S', ARRAY[-3]), NULL]) m, grid
                    FROM (SELECT RS_MakeEmptyRaster(1, 'B', 1, 1, 0, 1, 1) grid))
                """;
        assertThat(sql.onlyRow(query.formatted(
                """
                RS_BandAsArray(RS_MapAlgebra(m, NULL, 'out = a * b;'), 1), RS_MapAlgebra(m, 'D', 'out = a + none;'), try(RS_MapAlgebra(m, 'D', 'out = c;')),
                RS_NumBands(RS_MapAlgebra(m, NULL, 'out = 1;', NULL)), RS_NumBands(RS_MapAlgebra(m, NULL, 'out = a; out[1] = b;', NULL, 2)),
                RS_NumBands(RS_MapAlgebra(grid, NULL, 'out = 1;', NULL)), RS_NumBands(RS_MapAlgebra(grid, grid, NULL, 'out = rast1;'))
                """))).containsExactly(List.of(-600.0), null, null, 1, 2, 1, 1);
    }

    @Test
    void testNullArguments()
    {
        assertThat(sql.onlyRow(
                """
                SELECT RS_NumBands(RS_MapAlgebra(r, NULL, 'out = 0; out[1] = rast;', NULL, 2)), RS_NumBands(RS_MapAlgebra(r, NULL, 'out = 0; out[1] = rast;', 0, 2)),
                    RS_NumBands(RS_MapAlgebra(r, 'D', 'out = 0; out[1] = rast;', NULL, 2)), RS_NumBands(RS_MapAlgebra(r, r, NULL, 'out = rast1;', NULL)),
                    RS_MapAlgebra(r, 'D', NULL), RS_NumBands(RS_Resample(r, 4, 2, false, NULL)), RS_NumBands(RS_Interpolate(r, 2, 'Fixed', NULL, NULL, 1)),
                    RS_NumBands(RS_NormalizeAll(r, 0, 9, NULL, NULL, NULL))
                FROM (SELECT %s r)
                """.formatted(SCENE)))
                .isEqualTo(row(2, 2, 2, 1, null, 3, 3, 3));
    }

    @Test
    void testStoredBandsReachTheFunctionsThatNameThem()
    {
        sql.execute("CREATE TABLE scenes AS SELECT %s rast".formatted(SCENE));
        assertThat(sql.value("SELECT RS_BandAsArray(RS_MapAlgebra(rast, 'D', 'out = rast[2] - rast[0];'), 1) FROM scenes")).isEqualTo(List.of(4.0, 4.0));
        assertThat(sql.value("SELECT RS_BandAsArray(RS_MapAlgebra(rast, NULL, 'out = 0; out[1] = rast[1];', NULL, 2), 2) FROM scenes")).isEqualTo(List.of(3.0, 4.0));
        assertThat(sql.value("SELECT RS_BandAsArray(RS_MapAlgebra(rast, rast, 'D', 'out = rast0[1] * rast1[2];', NULL), 1) FROM scenes")).isEqualTo(List.of(15.0, 24.0));
        assertThat(sql.value("SELECT RS_BandAsArray(RS_MapAlgebra(rast, 'D', 'out = rast[x() + 1];'), 1) FROM scenes")).isEqualTo(List.of(3.0, 6.0));
        assertThat(sql.value("SELECT RS_BandAsArray(RS_Band(rast, ARRAY[3, 2]), 1) FROM scenes")).isEqualTo(List.of(5.0, 6.0));
        assertThat(sql.value("SELECT RS_BandAsArray(RS_AddBand(RS_MakeEmptyRaster(1, 2, 1, 0, 1, 1), rast, 3, 1), 1) FROM scenes")).isEqualTo(List.of(5.0, 6.0));
        assertThat(sql.number("SELECT RS_Count(RS_Slope(rast, 2)) FROM scenes")).isZero();
    }

    @Test
    void testStackAggregateMergesSplits()
    {
        sql.execute("CREATE TABLE layers (place integer, day integer, rast raster)");
        for (int part = 0; part < 3; part++) {
            sql.execute(
                    """
                    INSERT INTO layers SELECT n %% 2, n / 2, RS_MakeRaster(RS_MakeEmptyRaster(1, 1, 1, 0, 1, 1), 'S', ARRAY[n])
                    FROM UNNEST(sequence(%s, 11, 3)) t(n)
                    """.formatted(part));
        }
        assertThat(sql.column("SELECT transform(sequence(1, 6), band -> RS_BandAsArray(stack, band)[1]) FROM (SELECT place, RS_Stack_Aggr(rast, day) stack FROM layers GROUP BY place) ORDER BY place"))
                .containsExactly(List.of(0.0, 2.0, 4.0, 6.0, 8.0, 10.0), List.of(1.0, 3.0, 5.0, 7.0, 9.0, 11.0));
        assertThat(sql.value("SELECT RS_Stack_Aggr(rast, day) FROM layers WHERE day < 0")).isNull();
        sql.assertFails("SELECT RS_Stack_Aggr(rast, day) FROM layers", "INVALID_FUNCTION_ARGUMENT", "have the index");
        sql.assertFails("SELECT RS_Stack_Aggr(rast, day) FROM layers WHERE place = 0 AND day <> 2", "INVALID_FUNCTION_ARGUMENT", "[0, 1, 3]");
    }

    @Test
    void testBadArguments()
    {
        assertRefused("RS_MapAlgebra(r, 'B', 'out = 1;', -1)", "0 to 255");
        assertRefused("RS_MapAlgebra(r, 'B', 'out = 1;', NULL, 0)", "1 to 4096 bands");
        assertRefused("RS_Transform(r, 3857)", "RS_SetSRID");
        assertRefused("RS_Transform(RS_SetSRID(r, 4326), 999999)", "999999");
        assertRefused("RS_Resample(r, 0, -1, true, NULL)", "scale");
        assertRefused("RS_Resample(RS_SetSRID(r, 4326), RS_SetSRID(r, 3857), true, NULL)", "RS_ReprojectMatch");
        assertRefused("RS_Band(r, ARRAY[1, NULL])", "Element 2");
        assertRefused("RS_Band(r, ARRAY[4294967297])", "1 to 3");
        assertRefused("RS_AddBand(r, r, 1, 5)", "4 to append");
        assertRefused("RS_AddBandFromArray(r, ARRAY[1])", "need 2");
        assertRefused("RS_NormalizeAll(r, 9, 1)", "lower one first");
        assertRefused("RS_Interpolate(r, 2, 'Variable', 3)", "only 2 valid");
        assertRefused("RS_Slope(r, 1, 'radians')", "radians");
        assertRefused("RS_Hillshade(r, 1, 0, 91)", "0 to 90");
        assertRefused("RS_StackTileExplode(ARRAY[r], 1, 1, 1)", "refIndex");
    }

    private void assertRefused(String expression, String message)
    {
        sql.assertFails("SELECT %s FROM (SELECT %s r)".formatted(expression, SCENE), "INVALID_FUNCTION_ARGUMENT", message);
    }
}
