package io.trinoraster.testing.values;

import com.google.common.collect.ImmutableMap;
import io.trinoraster.local.client.Sql;
import io.trinoraster.testing.TestServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * The largest value of each kind, and the next larger one, on a server with a small {@code raster.max-value-size}.
 */
@TestInstance(PER_CLASS)
final class TestValueLimits
{
    // A multiple of every size of an element
    private static final int LIMIT = 244_000;
    private static final String ROW = "RS_MakeEmptyRaster(1, 'B', %s, 1, 0, 1, 1)";
    private static final String COMPUTED_ROW = "RS_MapAlgebra(" + ROW + ", NULL, 'out = x() * x() / 7 %% 251;')";

    private final TestServer server = TestServer.start(setup -> setup.rasterProperties(ImmutableMap.of("raster.max-value-size", LIMIT + "B")));
    private final Sql sql = server.newSchema();

    @AfterAll
    void stop()
    {
        server.close();
    }

    @Test
    void testRaster()
    {
        assertLargest("RS_Count(" + COMPUTED_ROW + ")", LIMIT);
    }

    @Test
    void testArraysOfNumbers()
    {
        assertLargest("cardinality(RS_BandAsArray(" + ROW + ", 1))", LIMIT / 8);
        assertLargest("cardinality(RS_Array(%s, 1))", LIMIT / 8);
    }

    @Test
    void testPixelsAsGeometry()
    {
        assertLargest("cardinality(RS_PixelAsPoints(" + ROW + ", 1))", LIMIT / 50);
        assertLargest("cardinality(RS_PixelAsCentroids(" + ROW + ", 1))", LIMIT / 50);
        assertLargest("cardinality(RS_PixelAsPolygons(" + ROW + ", 1))", LIMIT / 122);
    }

    @Test
    void testArrayOfTiles()
    {
        assertLargest("cardinality(RS_Tile(" + COMPUTED_ROW + ", 1, 1))", LIMIT / (1 + 256 + 64));
    }

    @Test
    void testPicture()
    {
        // The width stands in a PNG's header
        assertLargest("from_big_endian_32(substr(RS_AsPNG(" + ROW + "), 17, 4))", LIMIT / 4);
    }

    @Test
    void testSideOfRaster()
    {
        String sides = "SELECT RS_Width(r), RS_Height(r) FROM (SELECT RS_MakeEmptyRaster(1, 'B', %s, %s, 0, 0, 1) r)";
        assertThat(sql.onlyRow(sides.formatted(Integer.MAX_VALUE, Integer.MAX_VALUE))).containsExactly(Integer.MAX_VALUE, Integer.MAX_VALUE);
        sql.assertFails(sides.formatted(Integer.MAX_VALUE + 1L, 1), "INVALID_FUNCTION_ARGUMENT", "width is 2147483648");
        sql.assertFails(sides.formatted(1, Integer.MAX_VALUE + 1L), "INVALID_FUNCTION_ARGUMENT", "height is 2147483648");
    }

    /**
     * @param size an expression that makes a value of the size {@code %s}, and measures it
     */
    private void assertLargest(String size, int largest)
    {
        assertThat(sql.number("SELECT " + size.formatted(largest))).isEqualTo(largest);
        sql.assertFails("SELECT " + size.formatted(largest + 1), "RASTER_TOO_LARGE", "raster.max-value-size");
    }
}
