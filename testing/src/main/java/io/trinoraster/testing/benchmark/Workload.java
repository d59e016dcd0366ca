package io.trinoraster.testing.benchmark;

import com.google.common.collect.Streams;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.collect.Sets.immutableEnumSet;
import static java.lang.Math.abs;
import static java.util.Locale.ROOT;

/**
 * The jobs that are timed, in the order in which they run. Each answers with a few numbers, so that the engines can be checked against each other.
 */
enum Workload
{
    /**
     * Stores all chips; answers with their number.
     */
    LOAD(Input.CHIPS, 0),
    /**
     * The mean over all chips of each one's mean NDVI.
     */
    NDVI(Input.CHIPS, 1e-6),
    /**
     * The sums, over all chips and bands, of the mean, the deviation and the range.
     */
    STATS(Input.CHIPS, 1e-6),
    /**
     * The number and the sum of the pixels in all zones. Sedona selects a few pixels otherwise than GDAL.
     */
    ZONAL(Input.SCENE, 1e-3),
    /**
     * The number and the sum of the values at all points.
     */
    POINTS(Input.SCENE, 1e-6),
    /**
     * The mean of the warped tiles' means. The engines treat the tiles' rims differently.
     */
    WARP(Input.SCENE, 1e-2),
    /**
     * The number of chips under a small polygon.
     */
    FIND(Input.CHIPS, 0),
    /**
     * The number of fields, and the sums of their means and of their pixel counts, on a few of the chips. See {@link #ZONAL} for the tolerance.
     */
    SPARSE(Input.CHIPS, 1e-3),
    /**
     * The number of the scene's pixels.
     */
    SCAN(Input.SCENE, 0),
    /**
     * The bytes of one tile of the map.
     */
    TILE(Input.SCENE, 0),
    /**
     * The bytes of all tiles that the map first shows.
     */
    FIRST_VIEW(Input.SCENE, 0),
    /**
     * {@link #NDVI} on a table in S3.
     */
    REMOTE_TABLE(Input.CHIPS, 1e-9),
    /**
     * As {@link #SPARSE}, for fields all over the scene's file on the web.
     */
    REMOTE_ZONES(Input.SCENE, 1e-6),
    /**
     * The number of monthly means of regions, their sum, and their sum when each is multiplied by its month.
     */
    CUBE(Input.CUBE, 1e-6),
    /**
     * Stores a JPEG 2000 band; answers with the number and the sum of its pixels.
     */
    JP2(Input.JP2, 0),
    /**
     * As {@link #SPARSE}, on the median NDVI of a catalog's scenes on the web.
     */
    SEASON(Input.SEASON, 1e-6);

    static final Set<Workload> OF_SEDONA = immutableEnumSet(LOAD, NDVI, STATS, ZONAL, POINTS, WARP, FIND, SPARSE);
    static final Set<Workload> OF_GDAL = immutableEnumSet(LOAD, NDVI, STATS, ZONAL, POINTS, WARP, FIND, SPARSE, REMOTE_ZONES, CUBE, JP2, SEASON);
    static final Set<Workload> GROWING = immutableEnumSet(SPARSE, CUBE, SEASON);

    private final Input input;
    private final double tolerance;

    Workload(Input input, double tolerance)
    {
        this.input = input;
        this.tolerance = tolerance;
    }

    static Workload labelled(String label)
    {
        return Arrays.stream(values())
                .filter(workload -> workload.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the workloads are " + Arrays.stream(values()).map(Workload::label).toList()));
    }

    Input input()
    {
        return input;
    }

    /**
     * Our own workload that this one is held against, where no peer does the like.
     */
    Optional<Workload> yardstick()
    {
        return Optional.ofNullable(switch (this) {
            case TILE -> FIND;
            case FIRST_VIEW -> SCAN;
            case REMOTE_TABLE -> NDVI;
            default -> null;
        });
    }

    /**
     * What our side runs when this one is asked for.
     */
    Stream<Workload> withCompanions()
    {
        return Streams.concat(Stream.of(this), yardstick().stream(), this == TILE ? FIRST_VIEW.withCompanions() : Stream.empty());
    }

    String label()
    {
        return name().toLowerCase(ROOT).replace('_', '-');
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
