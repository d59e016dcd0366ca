package io.trinoraster.testing.benchmark;

import static java.util.Locale.ROOT;

/**
 * Whose figures they are.
 */
enum Contestant
{
    OURS,
    SEDONA,
    GDAL,
    /**
     * Ours, on a tenth of the data.
     */
    OURS_TENTH;

    String label()
    {
        return name().toLowerCase(ROOT);
    }

    /**
     * GDAL has no compiler to warm up.
     */
    int longRuns()
    {
        return this == GDAL ? 2 : 3;
    }
}
