package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.format.RasterBlocks;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredRasterReader;
import io.trinoraster.connector.format.StructValues;
import io.trinoraster.connector.planning.RasterColumnHandle;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterBlock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

import static io.trino.plugin.iceberg.IcebergUtil.getColumnHandle;
import static io.trino.spi.type.BigintType.BIGINT;
import static java.util.Objects.requireNonNull;
import static org.apache.iceberg.MetadataColumns.ROW_POSITION;

/**
 * Collects the columns and struct fields that a scan must read from the layer beneath, each once.
 * The methods that add a column return how to get its block from a page of that layer.
 */
final class ScanColumns
{
    private static final StoredField[] FIELDS = StoredField.values();

    private final TypeManager typeManager;
    private final List<ColumnHandle> stored = new ArrayList<>();

    ScanColumns(TypeManager typeManager)
    {
        this.typeManager = requireNonNull(typeManager, "typeManager is null");
    }

    List<ColumnHandle> stored()
    {
        return ImmutableList.copyOf(stored);
    }

    Function<SourcePage, Block> addWhole(ColumnHandle column)
    {
        int channel = channel(RasterColumnHandle.unwrap(column));
        UnaryOperator<Block> decoder = column instanceof RasterColumnHandle rasters ? RasterBlocks.decoder(rasters.stored().getType()) : UnaryOperator.identity();
        return page -> decoder.apply(page.getBlock(channel));
    }

    /**
     * Adds a raster column without its pixels, which its rasters fetch when they are read.
     */
    Function<SourcePage, Block> addHeaders(RasterColumnHandle column, SplitPixels pixels)
    {
        Map<StoredField, Integer> channels = new EnumMap<>(StoredField.class);
        pixels.column().headerFields().forEach((field, handle) -> {
            // Most tables leave some thirty of Parquet's columns empty, and opening one costs as much as reading it
            if (!pixels.footer().isEmpty(handle)) {
                channels.put(field, channel(handle));
            }
        });
        int rowNumberChannel = channel(getColumnHandle(ROW_POSITION, typeManager));
        StoredRasterReader reader = new StoredRasterReader((RowType) column.stored().getType());
        return page -> {
            Block[] fields = new Block[FIELDS.length];
            channels.forEach((field, channel) -> fields[field.ordinal()] = page.getBlock(channel));
            Block rowNumbers = page.getBlock(rowNumberChannel);
            Raster[] rasters = new Raster[page.getPositionCount()];
            Arrays.setAll(rasters, position -> {
                StructValues<StoredField> header = new StructValues<>(fields, position);
                return StoredRasterReader.isNull(header) ? null : reader.readHeader(header, () -> pixels.row(BIGINT.getLong(rowNumbers, position)));
            });
            return RasterBlock.ofStored(rasters);
        };
    }

    private int channel(ColumnHandle column)
    {
        if (!stored.contains(column)) {
            stored.add(column);
        }
        return stored.indexOf(column);
    }
}
