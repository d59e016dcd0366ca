package io.trinoraster.connector.vectors.shapefile;

import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;

import java.nio.ByteBuffer;

import static java.lang.Math.abs;
import static org.assertj.core.api.Assertions.assertThat;

final class TestShapeRecords
{
    @Test
    void testLakeWithIslandInEitherWinding()
    {
        for (int winding : new int[] {1, -1}) {
            Geometry land = squares(5 * winding, -3 * winding, winding);
            assertThat(land.getArea()).isEqualTo(100 - 36 + 4);
            assertThat(land.isValid()).isTrue();
        }
        assertThat(squares(-5, -3).getArea()).isEqualTo(100 - 36);
    }

    // Around the origin, and clockwise where the half side is positive
    private static Geometry squares(int... halfSides)
    {
        ByteBuffer record = ByteBuffer.allocate(1000).putInt(5).put(new byte[32]).putInt(halfSides.length).putInt(5 * halfSides.length);
        for (int part = 0; part < halfSides.length; part++) {
            record.putInt(5 * part);
        }
        for (int half : halfSides) {
            for (int[] corner : new int[][] {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}}) {
                record.putDouble(corner[0] * half).putDouble(corner[1] * abs(half));
            }
        }
        return ShapeRecords.decode(record.flip());
    }
}
