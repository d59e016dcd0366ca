package io.trinoraster.map.layers;

import io.trinoraster.map.trino.Job;
import io.trinoraster.map.trino.Trino;

import javax.imageio.ImageIO;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

import static io.trinoraster.map.trino.SqlText.literal;

/**
 * The colour maps of RS_AsPNG, as Trino paints them, so that legends and geometries have the rasters' colours.
 */
public final class ColorRamps
{
    private static final int MOST_KEPT = 64;

    private final Trino trino;
    private final Map<String, byte[]> pictures = new ConcurrentHashMap<>();

    public ColorRamps(Trino trino)
    {
        this.trino = trino;
    }

    /**
     * One row of 256 pixels.
     */
    public byte[] png(Job job, String name)
            throws SQLException
    {
        byte[] png = pictures.get(name);
        if (png == null) {
            String sql = "SELECT RS_AsPNG(RS_MakeRaster(RS_MakeEmptyRaster(1, 256, 1, 0, 0, 1), 'B', sequence(0, 255)), %s, 0, 255)".formatted(literal(name));
            png = (byte[]) trino.query(job, sql).first().get(0);
            if (pictures.size() < MOST_KEPT) {
                pictures.put(name, png);
            }
        }
        return png;
    }

    List<Color> colors(Job job, String name)
            throws SQLException
    {
        try {
            BufferedImage ramp = ImageIO.read(new ByteArrayInputStream(png(job, name)));
            return IntStream.range(0, ramp.getWidth()).mapToObj(level -> new Color(ramp.getRGB(level, 0))).toList();
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
