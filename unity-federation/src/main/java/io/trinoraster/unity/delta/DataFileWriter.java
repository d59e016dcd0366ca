package io.trinoraster.unity.delta;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.CountingOutputStream;
import io.trino.filesystem.Location;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.type.TimestampType;
import io.trinoraster.unity.parquet.DeltaValues;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.LateOutputStream;
import io.trinoraster.unity.storage.TableStorage;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.TypeUtils.readNativeValue;
import static java.util.UUID.randomUUID;

/**
 * One data file, and the action that adds it to the log. Partition columns go into the file too, which every reader allows and some tables require.
 */
final class DataFileWriter
{
    private static final int INDEXED_COLUMNS = 32;

    private final Location location;
    private final LateOutputStream upload;
    private final CountingOutputStream output;
    private final ParquetWriter writer;
    private final ObjectNode partitionValues = JsonNodeFactory.instance.objectNode();
    private final Map<Integer, ColumnBounds> bounds = new LinkedHashMap<>();

    private long rows;

    DataFileWriter(DeltaWriteHandle handle, TableStorage storage, ParquetFiles parquet, Page firstRows)
    {
        List<DeltaColumn> columns = handle.columns();
        for (int channel = 0; channel < columns.size(); channel++) {
            DeltaColumn column = columns.get(channel);
            if (column.role() == DeltaColumn.Role.PARTITION) {
                Object value = readNativeValue(column.type(), firstRows.getBlock(channel), 0);
                String text = value == null ? null : DeltaValues.format(column.type(), value);
                if ("".equals(text)) {
                    throw new TrinoException(NOT_SUPPORTED, "Partition column %s cannot hold the empty string, which Delta reads as NULL".formatted(column.name()));
                }
                partitionValues.put(column.physicalName(), column.type() instanceof TimestampType && text != null ? text.replace('T', ' ') : text);
            }
            else if (bounds.size() < INDEXED_COLUMNS && DeltaValues.hasText(column.type())) {
                bounds.put(channel, new ColumnBounds(column.physicalName(), column.type()));
            }
        }
        location = storage.root().appendPath(handle.filePrefix() + randomUUID() + ".snappy.parquet");
        upload = new LateOutputStream(storage, location);
        output = new CountingOutputStream(upload);
        writer = parquet.writer(output, columns.stream().map(DeltaColumn::field).collect(toImmutableList()), columns.getFirst().mapping());
    }

    Location location()
    {
        return location;
    }

    void append(Page page)
            throws IOException
    {
        writer.write(page);
        bounds.forEach((channel, column) -> column.add(page.getBlock(channel)));
        rows += page.getPositionCount();
    }

    long size()
    {
        return writer.getEstimatedWrittenBytes();
    }

    long retainedBytes()
    {
        return writer.getRetainedBytes();
    }

    String finish()
            throws IOException
    {
        writer.close();
        ObjectNode statistics = JsonNodeFactory.instance.objectNode().put("numRecords", rows);
        bounds.values().forEach(column -> column.writeTo(statistics));
        ObjectNode action = JsonNodeFactory.instance.objectNode();
        action.putObject("add")
                .put("path", location.fileName())
                .put("size", output.getCount())
                .put("modificationTime", System.currentTimeMillis())
                .put("dataChange", true)
                .put("stats", statistics.toString())
                .set("partitionValues", partitionValues);
        return action.toString();
    }

    /**
     * Returns the file if there is one to delete.
     */
    Optional<Location> abandon()
            throws IOException
    {
        upload.close();
        return Optional.of(location).filter(_ -> upload.started());
    }
}
