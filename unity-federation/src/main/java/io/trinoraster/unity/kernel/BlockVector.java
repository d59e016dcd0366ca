package io.trinoraster.unity.kernel;

import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StructType;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.block.SqlMap;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;

import java.util.Arrays;
import java.util.List;

import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;

/**
 * A Trino block as a Kernel vector, for the types that the actions of a Delta log have.
 */
final class BlockVector
        implements ColumnVector
{
    private final DataType deltaType;
    private final Type type;
    private final Block block;

    private ColumnVector[] children;

    BlockVector(DataType deltaType, Type type, Block block)
    {
        this.deltaType = requireNonNull(deltaType, "deltaType is null");
        this.type = requireNonNull(type, "type is null");
        this.block = requireNonNull(block, "block is null");
    }

    @Override
    public DataType getDataType()
    {
        return deltaType;
    }

    @Override
    public int getSize()
    {
        return block.getPositionCount();
    }

    @Override
    public boolean isNullAt(int row)
    {
        return block.isNull(row);
    }

    @Override
    public boolean getBoolean(int row)
    {
        return type.getBoolean(block, row);
    }

    @Override
    public int getInt(int row)
    {
        return toIntExact(getLong(row));
    }

    @Override
    public long getLong(int row)
    {
        return type.getLong(block, row);
    }

    @Override
    public String getString(int row)
    {
        return isNullAt(row) ? null : type.getSlice(block, row).toStringUtf8();
    }

    @Override
    public ArrayValue getArray(int row)
    {
        if (isNullAt(row)) {
            return null;
        }
        ArrayType array = (ArrayType) type;
        return new Elements(new BlockVector(((io.delta.kernel.types.ArrayType) deltaType).getElementType(), array.getElementType(), array.getObject(block, row)));
    }

    @Override
    public MapValue getMap(int row)
    {
        if (isNullAt(row)) {
            return null;
        }
        MapType map = (MapType) type;
        io.delta.kernel.types.MapType deltaMap = (io.delta.kernel.types.MapType) deltaType;
        SqlMap value = map.getObject(block, row);
        return new Entries(
                new BlockVector(deltaMap.getKeyType(), map.getKeyType(), value.getRawKeyBlock().getRegion(value.getRawOffset(), value.getSize())),
                new BlockVector(deltaMap.getValueType(), map.getValueType(), value.getRawValueBlock().getRegion(value.getRawOffset(), value.getSize())));
    }

    @Override
    public ColumnVector getChild(int ordinal)
    {
        return children()[ordinal];
    }

    void replaceChild(int ordinal, ColumnVector child)
    {
        children()[ordinal] = child;
    }

    private ColumnVector[] children()
    {
        if (children == null) {
            List<Block> fields = RowBlock.getRowFieldsFromBlock(block);
            children = new ColumnVector[fields.size()];
            Arrays.setAll(children, index -> new BlockVector(((StructType) deltaType).at(index).getDataType(), ((RowType) type).getFields().get(index).getType(), fields.get(index)));
        }
        return children;
    }

    @Override
    public void close() {}

    private record Elements(ColumnVector getElements)
            implements ArrayValue
    {
        @Override
        public int getSize()
        {
            return getElements.getSize();
        }
    }

    private record Entries(ColumnVector getKeys, ColumnVector getValues)
            implements MapValue
    {
        @Override
        public int getSize()
        {
            return getKeys.getSize();
        }
    }
}
