package io.trinoraster.connector.geometry;

import org.apache.iceberg.DataFile;
import org.locationtech.jts.geom.Envelope;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.Optional;

/**
 * Iceberg's standard bounds of a geometry column: two points, each x and y as little-endian doubles, then perhaps z and m.
 */
public final class GeometryBounds
{
    private static final int POINT_BYTES = 2 * Double.BYTES;

    private GeometryBounds() {}

    /**
     * The table property that, set to {@code true}, makes new files carry bounds for a geometry column.
     * They are off by default because they break {@code $files} and table statistics in Trino's own Iceberg connector.
     */
    public static String property(int fieldId)
    {
        return "write.metadata.geometry-bounds." + fieldId;
    }

    public static ByteBuffer encode(double x, double y)
    {
        return ByteBuffer.allocate(POINT_BYTES).order(ByteOrder.LITTLE_ENDIAN).putDouble(x).putDouble(y).flip();
    }

    public static Optional<Envelope> read(DataFile file, int fieldId)
    {
        return point(file.lowerBounds(), fieldId).flatMap(lower -> point(file.upperBounds(), fieldId)
                .filter(upper -> lower[0] <= upper[0] && lower[1] <= upper[1])
                .map(upper -> new Envelope(lower[0], upper[0], lower[1], upper[1])));
    }

    private static Optional<double[]> point(Map<Integer, ByteBuffer> bounds, int fieldId)
    {
        return Optional.ofNullable(bounds)
                .map(byField -> byField.get(fieldId))
                .filter(bytes -> bytes.remaining() >= POINT_BYTES)
                .map(bytes -> bytes.slice().order(ByteOrder.LITTLE_ENDIAN))
                .map(bytes -> new double[] {bytes.getDouble(), bytes.getDouble()});
    }
}
