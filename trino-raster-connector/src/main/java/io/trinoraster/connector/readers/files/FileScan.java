package io.trinoraster.connector.readers.files;

import com.google.common.collect.Lists;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FileSet;
import io.trinoraster.connector.readers.FileSplit;
import io.trinoraster.connector.readers.FileSplitSource;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.List;

import static io.trinoraster.connector.scan.QueuedPageSource.queueIfLarge;

/**
 * A call of {@code read_files}.
 */
public record FileScan(FileSet fileSet)
        implements OutsideScan
{
    static final String NAME = "read_files";

    @Override
    public String functionName()
    {
        return NAME;
    }

    @Override
    public List<ScanColumn> columns()
    {
        return FileColumn.ALL;
    }

    @Override
    public ConnectorSplitSource splits(OutsideFiles files)
    {
        return FileSplitSource.wholeFiles(files, fileSet);
    }

    @Override
    public ConnectorPageSource rows(OutsideFiles files, ConnectorSplit split, List<ScanColumn> columns, DynamicFilter dynamicFilter, MemoryContext memory)
    {
        List<FileColumn> fields = Lists.transform(columns, FileColumn::of);
        FileSplit fileSplit = (FileSplit) split;
        return queueIfLarge(new FilesPageSource(files, fileSplit, fields, memory), fields.contains(FileColumn.CONTENT) ? fileSplit.largestFile() : 0);
    }

    @Override
    public String toString()
    {
        return "%s(%s)".formatted(NAME, fileSet);
    }
}
