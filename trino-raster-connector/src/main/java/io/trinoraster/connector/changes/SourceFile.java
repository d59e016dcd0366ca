package io.trinoraster.connector.changes;

import io.airlift.json.JsonCodec;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.plugin.iceberg.IcebergFileFormat;
import io.trino.plugin.iceberg.IcebergSplit;
import io.trino.plugin.iceberg.delete.DeleteFile;

import java.util.List;
import java.util.OptionalLong;

import static io.airlift.json.JsonCodec.jsonCodec;

/**
 * What a sink must know to read a data file again as the scan saw it, besides its path and partition.
 */
public record SourceFile(long size, long recordCount, IcebergFileFormat format, List<DeleteFile> deletes, OptionalLong dataSequenceNumber, OptionalLong firstRowId)
{
    private static final JsonCodec<SourceFile> CODEC = jsonCodec(SourceFile.class);

    static SourceFile of(IcebergSplit split)
    {
        return new SourceFile(split.fileSize(), split.fileRecordCount(), split.fileFormat(), split.deletes(), split.dataSequenceNumber(), split.fileFirstRowId());
    }

    static SourceFile fromJson(Slice json)
    {
        return CODEC.fromJson(json.getInput());
    }

    Slice toJson()
    {
        return Slices.wrappedBuffer(CODEC.toJsonBytes(this));
    }
}
