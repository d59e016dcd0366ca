package io.trinoraster.connector.storage;

import com.google.common.collect.ImmutableMap;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.plugin.hive.RollbackAction;
import io.trino.plugin.iceberg.IcebergFileWriter;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredFormat;
import io.trinoraster.connector.geometry.GeometryBounds;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.functions.CoreCalls;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.locationtech.jts.geom.Envelope;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

final class BoundsFileWriter
        implements IcebergFileWriter
{
    // Parquet copies a value into its dictionary, statistics, page and row group, and reports its memory only afterwards
    private static final int WRITER_COPIES = 5;

    private final IcebergFileWriter delegate;
    private final boolean holdsRasters;
    private final Set<Integer> fieldsWithoutBounds = new HashSet<>();
    private final List<GeometryColumn> geometryColumns = new ArrayList<>();

    BoundsFileWriter(IcebergFileWriter delegate, Schema schema, Map<String, String> tableProperties)
    {
        this.delegate = requireNonNull(delegate, "delegate is null");
        StoredFormat.rasterStructs(schema).forEach(raster -> fieldsWithoutBounds.addAll(StoredFormat.fieldIds(raster, StoredField::holdsPixels)));
        holdsRasters = !fieldsWithoutBounds.isEmpty();
        for (int channel = 0; channel < schema.columns().size(); channel++) {
            NestedField column = schema.columns().get(channel);
            if (column.type() instanceof Types.GeometryType) {
                // The smallest and largest WKB would be mistaken for coordinates
                fieldsWithoutBounds.add(column.fieldId());
                if (Boolean.parseBoolean(tableProperties.get(GeometryBounds.property(column.fieldId())))) {
                    geometryColumns.add(new GeometryColumn(channel, column.fieldId(), new Envelope()));
                }
            }
        }
    }

    @Override
    public void appendRows(Page page)
    {
        for (GeometryColumn column : geometryColumns) {
            Block block = page.getBlock(column.channel());
            for (int position = 0; position < block.getPositionCount(); position++) {
                if (!block.isNull(position)) {
                    column.bounds().expandToInclude(JtsGeometrySerde.deserializeEnvelope(VARBINARY.getSlice(block, position)));
                }
            }
        }
        CoreCalls.run(() -> {
            MemoryBudget.reserveCopies(holdsRasters ? WRITER_COPIES * page.getSizeInBytes() : 0);
            delegate.appendRows(page);
        });
    }

    @Override
    public FileMetrics getFileMetrics()
    {
        FileMetrics file = delegate.getFileMetrics();
        Metrics metrics = file.metrics();
        Map<Integer, ByteBuffer> lower = keptBounds(metrics.lowerBounds());
        Map<Integer, ByteBuffer> upper = keptBounds(metrics.upperBounds());
        for (GeometryColumn column : geometryColumns) {
            Envelope bounds = column.bounds();
            if (!bounds.isNull() && !Double.isNaN(bounds.getArea())) {
                lower.put(column.fieldId(), GeometryBounds.encode(bounds.getMinX(), bounds.getMinY()));
                upper.put(column.fieldId(), GeometryBounds.encode(bounds.getMaxX(), bounds.getMaxY()));
            }
        }
        return new FileMetrics(
                new Metrics(metrics.recordCount(), metrics.columnSizes(), metrics.valueCounts(), metrics.nullValueCounts(), metrics.nanValueCounts(), lower, upper),
                file.splitOffsets());
    }

    private Map<Integer, ByteBuffer> keptBounds(Map<Integer, ByteBuffer> bounds)
    {
        Map<Integer, ByteBuffer> kept = new HashMap<>(requireNonNullElse(bounds, ImmutableMap.of()));
        kept.keySet().removeAll(fieldsWithoutBounds);
        return kept;
    }

    @Override
    public long getWrittenBytes()
    {
        return delegate.getWrittenBytes();
    }

    @Override
    public long getMemoryUsage()
    {
        return delegate.getMemoryUsage();
    }

    @Override
    public RollbackAction commit()
    {
        return delegate.commit();
    }

    @Override
    public void rollback()
    {
        delegate.rollback();
    }

    @Override
    public long getValidationCpuNanos()
    {
        return delegate.getValidationCpuNanos();
    }

    private record GeometryColumn(int channel, int fieldId, Envelope bounds) {}
}
