package io.trinoraster.connector.scan;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.connector.format.StoredRasterReader;
import io.trinoraster.connector.format.StructValues;
import io.trinoraster.functions.RasterSerde;

import java.util.Map;
import java.util.Optional;

import static io.trino.spi.block.Bitmap.set;
import static io.trino.spi.block.Bitmap.wordsForBits;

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

    /**
     * Sizes the block before filling it, since a builder would copy the pixels again each time it grows.
     */
    Block readBlock(SourcePage page)
    {
        Block[] fields = readFields(page);
        int count = page.getPositionCount();
        Slice[] values = new Slice[count];
        long[] valid = new long[wordsForBits(count)];
        int[] offsets = new int[count + 1];
        for (int position = 0; position < count; position++) {
            StructValues<StoredField> stored = new StructValues<>(fields, position);
            values[position] = Slices.EMPTY_SLICE;
            if (!StoredRasterReader.isNull(stored)) {
                values[position] = RasterSerde.serialize(reader.read(stored));
                set(valid, 0, position);
            }
            offsets[position + 1] = Math.addExact(offsets[position], values[position].length());
        }
        return new VariableWidthBlock(count, concatenate(values, offsets), offsets, Optional.of(valid));
    }

    private static Slice concatenate(Slice[] values, int[] offsets)
    {
        if (values.length == 1) {
            return values[0];
        }
        Slice bytes = Slices.allocate(offsets[values.length]);
        for (int position = 0; position < values.length; position++) {
            bytes.setBytes(offsets[position], values[position]);
        }
        return bytes;
    }
}
