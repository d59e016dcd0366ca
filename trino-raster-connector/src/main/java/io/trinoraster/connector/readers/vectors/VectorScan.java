package io.trinoraster.connector.readers.vectors;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorSplitSource;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.FixedSplitSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.statistics.ColumnStatistics;
import io.trino.spi.statistics.Estimate;
import io.trino.spi.statistics.TableStatistics;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.OutsideScan;
import io.trinoraster.connector.readers.ScanColumn;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

import static io.trinoraster.functions.CoreCalls.call;

/**
 * A call of {@code read_vectors}.
 */
public record VectorScan(String location, List<LayerSource> sources, List<ScanColumn> columns, int srid, Optional<String> encoding)
        implements OutsideScan
{
    static final String NAME = "read_vectors";

    public VectorScan
    {
        sources = ImmutableList.copyOf(sources);
        columns = ImmutableList.copyOf(columns);
    }

    @Override
    public String functionName()
    {
        return NAME;
    }

    @Override
    public TableStatistics statistics()
    {
        return TableStatistics.builder()
                .setRowCount(Estimate.of(sources.stream().mapToDouble(source -> source.schema().estimatedRows()).sum()))
                // Shapes are most of a vector file
                .setColumnStatistics(columns.getLast(), ColumnStatistics.builder()
                        .setNullsFraction(Estimate.zero())
                        .setDataSize(Estimate.of(sources.stream().mapToDouble(LayerSource::length).sum()))
                        .build())
                .build();
    }

    @Override
    public ConnectorSplitSource splits(OutsideFiles files)
    {
        return new FixedSplitSource(sources);
    }

    @Override
    public ConnectorPageSource rows(OutsideFiles files, ConnectorSplit split, List<ScanColumn> columns, DynamicFilter dynamicFilter, MemoryContext memory)
    {
        LayerSource source = (LayerSource) split;
        return call(() -> new FeaturesPageSource(source, source.open(files, encoding.map(Charset::forName)), columns, srid, memory));
    }

    @Override
    public String toString()
    {
        return "%s(%s)".formatted(NAME, location);
    }
}
