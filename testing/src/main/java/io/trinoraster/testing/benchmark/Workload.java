package io.trinoraster.testing.benchmark;

import java.util.List;

import static java.lang.Math.abs;
import static java.util.Locale.ROOT;

/**
 * The jobs that every engine does. Each answers with a few numbers, so that the engines can be checked against each other.
 */
enum Workload
{
    /**
     * Stores all chips; answers with their number.
     */
    LOAD(3, 0),
    /**
     * The number of chips under a small polygon.
     */
    FIND(20, 0),
    /**
     * The mean over all chips of each one's mean NDVI.
     */
    NDVI(10, 1e-6),
    /**
     * The sums, over all chips and bands, of the mean, the deviation and the range.
     */
    STATS(10, 1e-6),
    /**
     * The number and the sum of the pixels in all zones. Sedona selects a few pixels otherwise than GDAL.
     */
    ZONAL(10, 1e-3),
    /**
     * The number and the sum of the values at all points.
     */
    POINTS(10, 1e-6),
    /**
     * The mean of the warped tiles' means. The engines treat the tiles' rims differently.
     */
    WARP(5, 1e-2);

    private final int targetOverSedona;
    private final double tolerance;

    Workload(int targetOverSedona, double tolerance)
    {
        this.targetOverSedona = targetOverSedona;
        this.tolerance = tolerance;
    }

    int targetOverSedona()
    {
        return targetOverSedona;
    }

    String label()
    {
        return name().toLowerCase(ROOT);
    }

    boolean agree(List<Double> first, List<Double> second)
    {
        boolean agree = first.size() == second.size();
        for (int i = 0; agree && i < first.size(); i++) {
            agree = abs(first.get(i) - second.get(i)) <= tolerance * abs(first.get(i));
        }
        return agree;
    }
}
