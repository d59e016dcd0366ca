package io.trinoraster.testing.tables;

import java.util.stream.LongStream;

/**
 * Synthetic chips whose pixels follow from arithmetic and hardly compress. Chip {@code id} covers half a degree from (id / 2, 10).
 */
final class Chips
{
    static final int BANDS = 8;
    private static final int PIXELS = 32 * 32;

    private Chips() {}

    /**
     * A query with the columns {@code id}, {@code name} and {@code rast}.
     */
    static String select(int firstId, int lastId)
    {
        return """
               SELECT id, 'chip ' || CAST(id AS varchar) name, RS_MakeRaster(
                   RS_MakeEmptyRaster(1, 'US', 32, 32, id / 2e0, 10.5e0, 1 / 64e0, -1 / 64e0, 0e0, 0e0, 4326),
                   'US',
                   transform(sequence(0, %s), i -> CAST((i * i * 7919 + i * id * 104729) %% 65521 AS double))) rast
               FROM UNNEST(sequence(%s, %s)) ids(id)
               """.formatted(PIXELS * BANDS - 1, firstId, lastId);
    }

    static double sum(long id, int band)
    {
        return LongStream.range((band - 1L) * PIXELS, (long) band * PIXELS).map(i -> (i * i * 7919 + i * id * 104729) % 65521).sum();
    }

    /**
     * The point in the middle of a chip.
     */
    static String centre(int id)
    {
        return "ST_Point(%se0, 10.25e0)".formatted(id / 2.0 + 0.25);
    }

    static String sumOf(String raster, int band)
    {
        return "RS_SummaryStats(%s, 'sum', %s)".formatted(raster, band);
    }
}
