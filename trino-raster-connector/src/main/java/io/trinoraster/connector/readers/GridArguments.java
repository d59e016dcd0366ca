package io.trinoraster.connector.readers;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;
import io.trinoraster.core.grids.KeyRanges;
import io.trinoraster.core.grids.Regridding;
import io.trinoraster.core.grids.TileGrid;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.warp.Resampling;

import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.RasterType.RASTER;

/**
 * The arguments {@code grid} and {@code resampling}, which all readers of rasters share, and the filters on the keys that they give.
 */
public final class GridArguments
{
    private static final String GRID = "GRID";
    private static final String RESAMPLING = "RESAMPLING";
    private static final String TILE_SIZE = "TILE_SIZE";

    private GridArguments() {}

    public static List<ArgumentSpecification> specifications()
    {
        return ImmutableList.of(FunctionArguments.optional(GRID, RASTER, null), FunctionArguments.optional(RESAMPLING, VARCHAR, null));
    }

    public static Optional<Regridding> parse(FunctionArguments scalars)
    {
        Optional<Raster> grid = scalars.nullable(GRID, Raster.class);
        Optional<Resampling> resampling = scalars.nullable(RESAMPLING, Slice.class).map(Slice::toStringUtf8).map(Resampling::parse);
        if (grid.isEmpty() && resampling.isPresent()) {
            throw invalid("The argument resampling needs a grid to resample onto, such as grid => RS_Grid(32633, 10, 256)");
        }
        if (grid.isPresent() && scalars.nullable(TILE_SIZE, Long.class).isPresent()) {
            throw invalid("A grid has a tile size of its own. Give either grid or tile_size");
        }
        return grid.map(present -> new Regridding(TileGrid.of(present), resampling.orElse(Resampling.NEAREST)));
    }

    /**
     * What a filter on a scan's columns says of those named x and y.
     */
    public static KeyRanges keys(TupleDomain<ColumnHandle> filter)
    {
        return new KeyRanges(ranges(filter, "x"), ranges(filter, "y"));
    }

    private static List<KeyRanges.Range> ranges(TupleDomain<ColumnHandle> filter, String name)
    {
        if (filter.isNone()) {
            return ImmutableList.of();
        }
        return filter.getDomains().orElseThrow().entrySet().stream()
                .filter(entry -> ((ScanColumn) entry.getKey()).name().equals(name))
                .findAny()
                .<List<KeyRanges.Range>>map(entry -> entry.getValue().getValues().getRanges().getOrderedRanges().stream()
                        .map(GridArguments::closed)
                        .filter(range -> range.first() <= range.last())
                        .collect(toImmutableList()))
                .orElse(KeyRanges.Range.ANY);
    }

    private static KeyRanges.Range closed(Range range)
    {
        return new KeyRanges.Range(
                range.isLowUnbounded() ? Integer.MIN_VALUE : (long) range.getLowBoundedValue() + (range.isLowInclusive() ? 0 : 1),
                range.isHighUnbounded() ? Integer.MAX_VALUE : (long) range.getHighBoundedValue() - (range.isHighInclusive() ? 0 : 1));
    }
}
