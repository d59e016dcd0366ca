package io.trinoraster.connector.scan;

import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.RowType;
import io.trinoraster.connector.format.RasterBlocks;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredRasterReader;
import io.trinoraster.connector.planning.RasterColumnHandle;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Collects the columns and struct fields that a scan must read from the layer beneath, each once.
 */
final class ScanColumns
{
    private final List<ColumnHandle> stored = new ArrayList<>();

    List<ColumnHandle> stored()
    {
        return ImmutableList.copyOf(stored);
    }

    /**
     * Adds a column, and returns how to get its block from a page of the layer beneath.
     */
    Function<SourcePage, Block> add(ColumnHandle column)
    {
        if (RasterColumnHandle.isRaster(column)) {
            return addRaster((RasterColumnHandle) column)::readBlock;
        }
        int channel = channel(RasterColumnHandle.unwrap(column));
        UnaryOperator<Block> decoder = column instanceof RasterColumnHandle container ? RasterBlocks.decoder(container.stored().getType()) : UnaryOperator.identity();
        return page -> decoder.apply(page.getBlock(channel));
    }

    RasterChannels addRaster(RasterColumnHandle column)
    {
        Map<StoredField, Integer> channels = new EnumMap<>(StoredField.class);
        for (StoredField field : StoredField.neededFor(column.needs())) {
            column.field(field).ifPresent(handle -> channels.put(field, channel(handle)));
        }
        return new RasterChannels(channels, new StoredRasterReader((RowType) column.stored().getType(), column.needs()));
    }

    private int channel(ColumnHandle column)
    {
        if (!stored.contains(column)) {
            stored.add(column);
        }
        return stored.indexOf(column);
    }
}
