package io.trinoraster.core.crs;

import io.trinoraster.core.model.RasterException;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ByteOrderValues;
import org.locationtech.jts.io.WKBWriter;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

import static io.trinoraster.core.crs.GeometryFormats.fromBinary;
import static io.trinoraster.core.crs.GeometryFormats.fromText;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestGeometryFormats
{
    @Test
    void testBinaryIsReadWholeOrRefused()
    {
        Geometry geometry = fromText("GEOMETRYCOLLECTION (POINT (1 2), POINT EMPTY, MULTILINESTRING ((0 0, 1 1)), MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0))), POLYGON EMPTY)");
        geometry.setSRID(4326);
        for (WKBWriter writer : new WKBWriter[] {new WKBWriter(), new WKBWriter(3, ByteOrderValues.LITTLE_ENDIAN, true)}) {
            byte[] bytes = writer.write(geometry);
            assertThat(fromBinary(bytes).toText()).isEqualTo(geometry.toText());
            for (int length = 0; length < bytes.length; length++) {
                byte[] start = Arrays.copyOf(bytes, length);
                assertThatThrownBy(() -> fromBinary(start)).isInstanceOf(RasterException.class).hasMessage("Invalid WKB: it is cut short");
            }
        }
        // ISO's point with z and m
        assertThat(fromBinary(HexFormat.of().parseHex("0000000bb9" + "3ff0000000000000".repeat(4))).toText()).isEqualTo("POINT (1 1)");
    }

    @Test
    void testFalseCountsAllocateNothing()
    {
        ByteBuffer bytes = ByteBuffer.allocate(2_000_000);
        while (bytes.remaining() >= 9) {
            bytes.put((byte) 0).putInt(7).putInt(100_000);
        }
        assertThatThrownBy(() -> fromBinary(bytes.array())).hasMessage("Invalid WKB: its collections are nested more than 100 deep");
    }

    @Test
    void testNegativeSrid()
    {
        byte[] bytes = HexFormat.of().parseHex("0020000001fffffffb" + "3ff0000000000000".repeat(2));
        assertThatThrownBy(() -> fromBinary(bytes)).hasMessage("Invalid WKB: its SRID is negative: -5");
    }

    @Test
    void testDepthLimit()
    {
        Geometry deepest = fromText(nested(100));
        assertThat(fromBinary(new WKBWriter().write(deepest)).getNumPoints()).isEqualTo(1);
        assertThatThrownBy(() -> fromText(nested(101))).hasMessageContaining("nested more than 100 deep");
        assertThatThrownBy(() -> fromText(nested(100_000))).hasMessageContaining("nested more than 100 deep");
    }

    @Test
    void testNothingMayFollowTheGeometry()
    {
        assertThat(fromText(" point z empty ").isEmpty()).isTrue();
        assertThatThrownBy(() -> fromText("POINT EMPTY, POINT (1 2)")).hasMessage("Invalid WKT: ', POINT (1 2)' follows the geometry");
        assertThatThrownBy(() -> fromText("POINT (1 2) 3")).hasMessage("Invalid WKT: ' 3' follows the geometry");
    }

    private static String nested(int depth)
    {
        return "GEOMETRYCOLLECTION (".repeat(depth) + "POINT (1 2)" + ")".repeat(depth);
    }
}
