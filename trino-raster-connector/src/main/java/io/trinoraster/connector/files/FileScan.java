package io.trinoraster.connector.files;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trinoraster.connector.files.FileColumn.Field;

import java.util.List;
import java.util.Optional;

/**
 * A call of {@code read_files}, or with options of {@code read_rasters}. It is planned as a table scan,
 * because only a scan learns which columns a query uses, and reports its memory and its input.
 */
public record FileScan(String location, String glob, boolean subfolders, Optional<RasterOptions> rasterOptions)
        implements ConnectorTableFunctionHandle, ConnectorTableHandle
{
    static final List<Field> FILE_FIELDS = ImmutableList.of(Field.PATH, Field.LENGTH, Field.MODIFICATION_TIME, Field.CONTENT);
    static final List<Field> RASTER_FIELDS = ImmutableList.of(Field.PATH, Field.X, Field.Y, Field.RAST, Field.ERROR);

    List<Field> fields()
    {
        return rasterOptions.isPresent() ? RASTER_FIELDS : FILE_FIELDS;
    }

    String functionName()
    {
        return rasterOptions.isPresent() ? "read_rasters" : "read_files";
    }

    FileSelection selection()
    {
        return new FileSelection(glob, subfolders ? FileSelection.Depth.SUBFOLDERS : FileSelection.Depth.FOLDER);
    }

    @Override
    public String toString()
    {
        return "%s(%s, glob %s)".formatted(functionName(), location, glob);
    }
}
