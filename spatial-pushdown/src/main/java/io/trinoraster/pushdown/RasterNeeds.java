package io.trinoraster.pushdown;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import io.trinoraster.core.model.Raster;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

/**
 * What a query uses of a raster column.
 *
 * @param bands the numbers, from 1 and in order, of the bands whose pixels are read besides the scope
 */
public record RasterNeeds(Scope scope, List<Integer> bands)
{
    public static final RasterNeeds FOOTPRINT = new RasterNeeds(Scope.FOOTPRINT, ImmutableList.of());
    public static final RasterNeeds HEADER = new RasterNeeds(Scope.HEADER, ImmutableList.of());
    public static final RasterNeeds EVERYTHING = new RasterNeeds(Scope.EVERYTHING, ImmutableList.of());

    /**
     * Each scope includes those before it.
     */
    public enum Scope
    {
        /**
         * The grid, the CRS and the bounds.
         */
        FOOTPRINT,
        /**
         * All but pixels.
         */
        HEADER,
        EVERYTHING,
    }

    public RasterNeeds
    {
        requireNonNull(scope, "scope is null");
        bands = scope == Scope.EVERYTHING ? ImmutableList.of() : ImmutableSortedSet.copyOf(bands).asList();
    }

    /**
     * Numbers that no band can have are dropped: the function that was given them refuses them by the header.
     */
    public static RasterNeeds ofBands(LongStream numbers)
    {
        return new RasterNeeds(Scope.HEADER, numbers.filter(number -> number >= 1 && number <= Raster.MAX_BANDS).mapToObj(Math::toIntExact).collect(toImmutableList()));
    }

    private boolean readsBand(int number)
    {
        return scope == Scope.EVERYTHING || bands.contains(number);
    }

    public boolean readsPixels()
    {
        return scope == Scope.EVERYTHING || !bands.isEmpty();
    }

    public RasterNeeds union(RasterNeeds other)
    {
        return new RasterNeeds(max(scope, other.scope), ImmutableList.<Integer>builder().addAll(bands).addAll(other.bands).build());
    }

    public RasterNeeds intersect(RasterNeeds other)
    {
        List<Integer> shared = Stream.concat(bands.stream(), other.bands.stream())
                .filter(band -> readsBand(band) && other.readsBand(band))
                .collect(toImmutableList());
        return new RasterNeeds(min(scope, other.scope), shared);
    }

    @Override
    public String toString()
    {
        if (scope == Scope.EVERYTHING) {
            return "all bands";
        }
        return bands.isEmpty() ? "no pixels" : "bands " + bands;
    }
}
