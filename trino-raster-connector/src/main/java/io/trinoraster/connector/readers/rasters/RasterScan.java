package io.trinoraster.connector.readers.rasters;

import com.google.common.collect.Lists;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FileSet;
import io.trinoraster.connector.readers.FileSplit;
import io.trinoraster.connector.readers.FileSplitSource;
import io.trinoraster.connector.readers.GridArguments;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.core.grids.KeyRanges;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

import static io.trinoraster.connector.scan.QueuedPageSource.queueIfLarge;

/**
 * A call of {@code read_rasters}.
 */
public record RasterScan(FileSet fileSet, RasterOptions options, KeyRanges keys)
        implements OutsideScan
{
    static final String NAME = "read_rasters";

    @Override
    public String functionName()
    {
        return NAME;
    }

    @Override
    public List<ScanColumn> columns()
    {
        return RasterColumn.ALL;
    }

    @Override
    public Optional<OutsideScan> narrow(ConnectorSession session, Constraint constraint)
    {
        KeyRanges narrowed = keys.intersect(GridArguments.keys(constraint.getSummary()));
        return options.regridding().isEmpty() || narrowed.equals(keys) ? Optional.empty() : Optional.of(new RasterScan(fileSet, options, narrowed));
    }

    @Override
    public ConnectorSplitSource splits(OutsideFiles files)
    {
        // To give one row for a bad file, one reader must see all of it
        if (!options.cutsTiles() || options.keepGoing()) {
            return FileSplitSource.wholeFiles(() -> RasterFolders.list(files, fileSet));
        }
        return FileSplitSource.dividingLargeFiles(() -> RasterFolders.list(files, fileSet));
    }

    @Override
    public ConnectorPageSource rows(OutsideFiles files, ConnectorSplit split, List<ScanColumn> columns, DynamicFilter dynamicFilter, MemoryContext memory)
    {
        List<RasterColumn> fields = Lists.transform(columns, RasterColumn::of);
        FileSplit fileSplit = (FileSplit) split;
        boolean wholeFiles = fields.contains(RasterColumn.RAST) && !options.outDb() && !options.cutsTiles();
        Supplier<KeyRanges> wantedKeys = () -> keys.intersect(GridArguments.keys(dynamicFilter.getCurrentPredicate()));
        return queueIfLarge(new RastersPageSource(files, fileSplit, options, wantedKeys, fields, memory), wholeFiles ? fileSplit.largestFile() : 0);
    }

    @Override
    public String toString()
    {
        return "%s(%s%s%s)".formatted(NAME, fileSet, options.regridding().map(grid -> ", " + grid).orElse(""), keys.equals(KeyRanges.ALL) ? "" : ", " + keys);
    }
}
