package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.Lists;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.Destination;
import io.trinoraster.connector.readers.FileSet;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.List;
import java.util.Optional;

import static io.trinoraster.connector.scan.QueuedPageSource.queueIfLarge;

/**
 * A call of {@code read_cube}.
 */
public record CubeScan(FileSet fileSet, CubeOptions options, CubeFilter filter, Destination destination)
        implements OutsideScan
{
    static final String NAME = "read_cube";

    @Override
    public String functionName()
    {
        return NAME;
    }

    @Override
    public List<ScanColumn> columns()
    {
        return CubeColumn.ALL;
    }

    @Override
    public Optional<OutsideScan> narrow(ConnectorSession session, Constraint constraint)
    {
        CubeFilter narrowed = filter.and(constraint);
        return narrowed.equals(filter) ? Optional.empty() : Optional.of(new CubeScan(fileSet, options, narrowed, destination));
    }

    @Override
    public OutsideScan boundFor(Destination newDestination)
    {
        return new CubeScan(fileSet, options, filter, newDestination);
    }

    @Override
    public ConnectorSplitSource splits(OutsideFiles files)
    {
        return new CubeSplitSource(new CubeFinder(files, this), destination);
    }

    @Override
    public ConnectorPageSource rows(OutsideFiles files, ConnectorSplit split, List<ScanColumn> columns, DynamicFilter dynamicFilter, MemoryContext memory)
    {
        List<CubeColumn> fields = Lists.transform(columns, CubeColumn::of);
        CubeSplit cubeSplit = (CubeSplit) split;
        CubePageSource source = new CubePageSource(cubeSplit, options, filter.and(dynamicFilter.getCurrentPredicate()), fields, memory);
        // The queue allows for four copies of a row, and a slab has at most one beside it
        return queueIfLarge(source, fields.contains(CubeColumn.RAST) ? cubeSplit.largestSlabBytes() / 2 : 0);
    }

    @Override
    public String toString()
    {
        return "%s(%s%s)".formatted(NAME, fileSet, filter);
    }
}
