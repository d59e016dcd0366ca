package io.trinoraster.connector.readers.vectors;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorSplit;
import io.trinoraster.connector.vectors.LayerSchema;
import io.trinoraster.connector.vectors.VectorFile;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.ZipArchive;
import io.trinoraster.core.model.RasterException;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

import static io.airlift.slice.SizeOf.instanceSize;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;

/**
 * One layer of one file as planning found it, and a split.
 *
 * @param name that of a member of the zip at {@code uri}, or else the same
 * @param columns the query's name for each attribute
 */
public record LayerSource(String uri, long length, String name, String layer, LayerSchema schema, List<String> columns)
        implements ConnectorSplit
{
    public LayerSource
    {
        columns = ImmutableList.copyOf(columns);
    }

    VectorFile open(FileStore files, Optional<Charset> encoding)
    {
        OutsideFile file = files.open(uri);
        if (file.length() != length) {
            throw new RasterException(READ_FAILED, uri + " changed while the query ran");
        }
        if (name.equals(uri)) {
            return new VectorFile(files, file, encoding);
        }
        ZipArchive zip = ZipArchive.open(file);
        return new VectorFile(zip, zip.open(name), encoding);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        // The rest belongs to the scan
        return instanceSize(LayerSource.class);
    }

    @Override
    public String toString()
    {
        return name;
    }
}
