package io.trinoraster.connector.scan;

import io.trino.spi.block.Block;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredRasterReader;
import io.trinoraster.connector.format.StructValues;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterSerde;

import java.util.Map;

/**
 * A raster column that is read as those of its struct's fields that the query needs, one channel each.
 */
record RasterChannels(Map<StoredField, Integer> channels, StoredRasterReader reader)
{
    private static final int FIELD_COUNT = StoredField.values().length;

    Block[] readFields(SourcePage page)
    {
        Block[] fields = new Block[FIELD_COUNT];
        channels.forEach((field, channel) -> fields[field.ordinal()] = page.getBlock(channel));
        return fields;
    }

    Block readBlock(SourcePage page)
    {
        Block[] fields = readFields(page);
        Raster[] rasters = new Raster[page.getPositionCount()];
        for (int position = 0; position < rasters.length; position++) {
            StructValues<StoredField> stored = new StructValues<>(fields, position);
            rasters[position] = StoredRasterReader.isNull(stored) ? null : reader.read(stored);
        }
        return RasterSerde.toBlock(rasters);
    }
}
