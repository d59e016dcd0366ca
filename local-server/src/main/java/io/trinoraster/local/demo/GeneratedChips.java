package io.trinoraster.local.demo;

import io.trinoraster.local.client.Sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

import static io.trinoraster.local.demo.Demo.NEAR_INFRARED;
import static io.trinoraster.local.demo.Demo.RED;
import static io.trinoraster.local.demo.Demo.SENTINEL_BANDS;
import static java.util.stream.Collectors.joining;

/**
 * An imaginary valley of fields along a river, in UTM zone 33, as a square of GeoTIFFs with Sentinel-2's bands.
 */
public final class GeneratedChips
{
    private static final int CHIPS_ACROSS = 4;
    private static final int CHIP_PIXELS = 64;
    private static final int PIXEL_METRES = 10;
    private static final String LANDSCAPE =
            """
            east = x() + %s; south = y() + %s;
            field = sin(floor((east + south / 5) / 31) * 12.9 + floor((south - east / 7) / 23) * 78.2);
            green = con(abs(south - 128 - 45 * sin(east / 38)) < 7, -0.4, 0.55 + 0.35 * field + 0.05 * sin(east / 3));
            """;

    private GeneratedChips() {}

    public static void write(Sql sql, Path folder)
            throws IOException
    {
        String bands = IntStream.range(0, SENTINEL_BANDS).mapToObj(band -> "out[%s] = %s;".formatted(band, reflectance(band))).collect(joining(" "));
        List<List<Object>> chips = sql.rows(
                """
                SELECT format('chip_%%s_%%s.tif', y, x), RS_AsGeoTiff(RS_MapAlgebra(
                    RS_MakeEmptyRaster(1, 'US', %1$s, %1$s, 400000e0 + x * %1$s * %2$s, 5300000e0 - y * %1$s * %2$s, %2$s, -%2$s, 0, 0, 32633),
                    'US', format(%3$s, x * %1$s, y * %1$s), NULL, %4$s))
                FROM UNNEST(sequence(0, %5$s)) across(x), UNNEST(sequence(0, %5$s)) down(y)
                """.formatted(CHIP_PIXELS, PIXEL_METRES, Sql.literal(LANDSCAPE + bands), SENTINEL_BANDS, CHIPS_ACROSS - 1));
        for (List<Object> chip : chips) {
            Files.write(folder.resolve((String) chip.getFirst()), (byte[]) chip.getLast());
        }
    }

    private static String reflectance(int band)
    {
        return switch (band) {
            case RED -> "2000 * (1 - green)";
            case NEAR_INFRARED -> "2000 * (1 + green)";
            default -> "%s + 300 * green".formatted(900 + 50 * band);
        };
    }
}
