package io.trinoraster.connector.readers.stac;

import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.GridArguments;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.core.grids.KeyRanges;

import java.util.List;
import java.util.Optional;

/**
 * A call of {@code read_stac}.
 */
public record StacScan(String location, StacOptions options, List<ScanColumn> columns, ItemFilter filter, KeyRanges keys)
        implements OutsideScan
{
    static final String NAME = "read_stac";

    @Override
    public String functionName()
    {
        return NAME;
    }

    @Override
    public Optional<OutsideScan> narrow(ConnectorSession session, Constraint constraint)
    {
        // An asset that is no raster has a row with NULL keys, whatever these say
        KeyRanges newKeys = options.grid().isPresent() ? keys.intersect(GridArguments.keys(constraint.getSummary())) : keys;
        StacScan narrowed = new StacScan(location, options, columns, filter.and(constraint), newKeys);
        return narrowed.equals(this) ? Optional.empty() : Optional.of(narrowed);
    }

    @Override
    public ConnectorSplitSource splits(OutsideFiles files)
    {
        return new StacSplitSource(new CatalogWalk(files, Address.ofLocation(location), filter), options);
    }

    @Override
    public ConnectorPageSource rows(OutsideFiles files, ConnectorSplit split, List<ScanColumn> selected, DynamicFilter dynamicFilter, MemoryContext memory)
    {
        return new StacPageSource(files, (StacSplit) split, options, filter, selected, () -> keys.intersect(GridArguments.keys(dynamicFilter.getCurrentPredicate())));
    }

    @Override
    public String toString()
    {
        return "%s(%s%s)".formatted(NAME, location, filter);
    }
}
