package io.trinoraster.testing.benchmark;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Range;

import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.Range.atLeast;
import static com.google.common.collect.Range.atMost;
import static io.trinoraster.testing.benchmark.Workload.CUBE;
import static io.trinoraster.testing.benchmark.Workload.FIND;
import static io.trinoraster.testing.benchmark.Workload.FIRST_VIEW;
import static io.trinoraster.testing.benchmark.Workload.JP2;
import static io.trinoraster.testing.benchmark.Workload.LOAD;
import static io.trinoraster.testing.benchmark.Workload.NDVI;
import static io.trinoraster.testing.benchmark.Workload.POINTS;
import static io.trinoraster.testing.benchmark.Workload.REMOTE_TABLE;
import static io.trinoraster.testing.benchmark.Workload.REMOTE_ZONES;
import static io.trinoraster.testing.benchmark.Workload.SEASON;
import static io.trinoraster.testing.benchmark.Workload.SPARSE;
import static io.trinoraster.testing.benchmark.Workload.STATS;
import static io.trinoraster.testing.benchmark.Workload.TILE;
import static io.trinoraster.testing.benchmark.Workload.WARP;
import static io.trinoraster.testing.benchmark.Workload.ZONAL;

/**
 * The ratios of times that we aim for.
 */
enum Goal
{
    SEDONA_SPEED("times Sedona's speed"),
    GDAL_SPEED("times GDAL's speed"),
    YARDSTICK_TIME("times its yardstick's time"),
    FIRST_RUN_SPEED("times Sedona's speed in the first run"),
    THIRD_RUN_TIME("times the warm time in the third run"),
    GROWTH("times as long for ten times the data");

    private static final Map<Workload, Double> OVER_SEDONA = ImmutableMap.of(LOAD, 6.0, NDVI, 25.0, STATS, 25.0, ZONAL, 20.0, POINTS, 30.0, WARP, 10.0, FIND, 10.0, SPARSE, 50.0);
    private static final Map<Workload, Double> OVER_GDAL = ImmutableMap.of(LOAD, 1.0, NDVI, 1.0, STATS, 1.0, ZONAL, 1.0, POINTS, 1.0, WARP, 1.0, REMOTE_ZONES, 3.0, CUBE, 2.0, JP2, 0.5, SEASON, 3.0);
    private static final Map<Workload, Double> WITHIN_YARDSTICK = ImmutableMap.of(TILE, 3.0, FIRST_VIEW, 3.0, REMOTE_TABLE, 2.0);

    private final String unit;

    Goal(String unit)
    {
        this.unit = unit;
    }

    String unit()
    {
        return unit;
    }

    Optional<Range<Double>> range(Workload workload)
    {
        return switch (this) {
            case SEDONA_SPEED -> Optional.ofNullable(OVER_SEDONA.get(workload)).map(Range::atLeast);
            case GDAL_SPEED -> Optional.ofNullable(OVER_GDAL.get(workload)).map(Range::atLeast);
            case YARDSTICK_TIME -> Optional.ofNullable(WITHIN_YARDSTICK.get(workload)).map(Range::atMost);
            case FIRST_RUN_SPEED -> Optional.of(atLeast(5.0));
            case THIRD_RUN_TIME -> Optional.of(atMost(2.0));
            case GROWTH -> Optional.of(atMost(12.0));
        };
    }
}
