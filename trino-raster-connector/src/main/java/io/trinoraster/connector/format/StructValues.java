package io.trinoraster.connector.format;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.block.SqlMap;

import java.util.Optional;
import java.util.OptionalDouble;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.core.model.RasterException.corrupt;

/**
 * One value of one of the format's structs.
 */
public final class StructValues<F extends StructField>
{
    private final Block[] blocks;
    private final int position;

    /**
     * @param blocks by the fields' ordinals, and null for a field that the table lacks or the scan left unread
     */
    public StructValues(Block[] blocks, int position)
    {
        this.blocks = blocks;
        this.position = position;
    }

    boolean isNull(F field)
    {
        Block block = blocks[field.ordinal()];
        return block == null || block.isNull(position);
    }

    int getInt(F field)
    {
        return INTEGER.getInt(required(field), position);
    }

    double getDouble(F field)
    {
        return DOUBLE.getDouble(required(field), position);
    }

    long getLong(F field)
    {
        return BIGINT.getLong(required(field), position);
    }

    OptionalDouble findDouble(F field)
    {
        return isNull(field) ? OptionalDouble.empty() : OptionalDouble.of(getDouble(field));
    }

    boolean getBoolean(F field)
    {
        return BOOLEAN.getBoolean(required(field), position);
    }

    Slice getSlice(F field)
    {
        return VARBINARY.getSlice(required(field), position);
    }

    Optional<String> findText(F field)
    {
        return isNull(field) ? Optional.empty() : Optional.of(getSlice(field).toStringUtf8());
    }

    Optional<Block> findList(F field)
    {
        return isNull(field) ? Optional.empty() : Optional.of((Block) field.type().getObject(required(field), position));
    }

    Optional<SqlMap> findMap(F field)
    {
        return isNull(field) ? Optional.empty() : Optional.of((SqlMap) field.type().getObject(required(field), position));
    }

    private Block required(F field)
    {
        if (isNull(field)) {
            throw corrupt("its field %s is null", field.fieldName());
        }
        return blocks[field.ordinal()];
    }
}
