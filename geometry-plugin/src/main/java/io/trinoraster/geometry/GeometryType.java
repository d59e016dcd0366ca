package io.trinoraster.geometry;

import io.airlift.slice.Slice;
import io.airlift.slice.XxHash64;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.FlatFixed;
import io.trino.spi.function.FlatFixedOffset;
import io.trino.spi.function.FlatVariableOffset;
import io.trino.spi.function.FlatVariableWidth;
import io.trino.spi.function.ScalarOperator;
import io.trino.spi.type.AbstractVariableWidthType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeOperatorDeclaration;
import io.trino.spi.type.TypeOperators;
import io.trino.spi.type.VarbinaryType;
import org.locationtech.jts.geom.Geometry;

import java.nio.ByteBuffer;

import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.function.OperatorType.EQUAL;
import static io.trino.spi.function.OperatorType.READ_VALUE;
import static io.trino.spi.function.OperatorType.XX_HASH_64;
import static io.trino.spi.type.TypeOperatorDeclaration.extractOperatorDeclaration;
import static java.lang.invoke.MethodHandles.lookup;

/**
 * Both Geometry and SphericalGeography: JTS objects in functions, and in blocks the EWKB that the engine's spatial join and the Iceberg connector read.
 * Values are equal if their bytes are.
 */
public final class GeometryType
        extends AbstractVariableWidthType
{
    private static final TypeOperatorDeclaration OPERATORS = extractOperatorDeclaration(GeometryType.class, lookup(), Geometry.class);

    private final String name;

    // As in Trino's class, which the raster plugin copies through this constructor
    GeometryType()
    {
        this(StandardTypes.GEOMETRY);
    }

    GeometryType(String name)
    {
        super(new TypeDescriptor(name), Geometry.class);
        this.name = name;
    }

    @Override
    public String getDisplayName()
    {
        return name;
    }

    @Override
    public boolean isComparable()
    {
        return true;
    }

    @Override
    public TypeOperatorDeclaration getTypeOperatorDeclaration(TypeOperators typeOperators)
    {
        return OPERATORS;
    }

    @Override
    public Geometry getObject(Block block, int position)
    {
        return JtsGeometrySerde.deserialize(getSlice(block, position));
    }

    @Override
    public void writeObject(BlockBuilder output, Object geometry)
    {
        writeSlice(output, JtsGeometrySerde.serialize((Geometry) geometry));
    }

    @Override
    public Object getObjectValue(Block block, int position)
    {
        return block.isNull(position) ? null : Formats.text(getObject(block, position));
    }

    @Override
    public Slice getSlice(Block block, int position)
    {
        return VarbinaryType.VARBINARY.getSlice(block, position);
    }

    @Override
    public void writeSlice(BlockBuilder output, Slice bytes)
    {
        VarbinaryType.VARBINARY.writeSlice(output, bytes);
    }

    @Override
    public void writeSlice(BlockBuilder output, Slice bytes, int offset, int length)
    {
        writeSlice(output, bytes.slice(offset, length));
    }

    @ScalarOperator(EQUAL)
    private static boolean equal(Geometry left, Geometry right)
    {
        return JtsGeometrySerde.serialize(left).equals(JtsGeometrySerde.serialize(right));
    }

    @ScalarOperator(XX_HASH_64)
    private static long hash(Geometry geometry)
    {
        return XxHash64.hash(JtsGeometrySerde.serialize(geometry));
    }

    // No value is short enough for the superclass's inline form, so the fixed part is always a big-endian length

    @ScalarOperator(READ_VALUE)
    private static Geometry fromFlat(@FlatFixed byte[] lengths, @FlatFixedOffset int lengthOffset, @FlatVariableWidth byte[] data, @FlatVariableOffset int dataOffset)
    {
        return JtsGeometrySerde.deserialize(wrappedBuffer(data, dataOffset, ByteBuffer.wrap(lengths).getInt(lengthOffset)));
    }

    @ScalarOperator(READ_VALUE)
    private static void toFlat(Geometry geometry, @FlatFixed byte[] lengths, @FlatFixedOffset int lengthOffset, @FlatVariableWidth byte[] data, @FlatVariableOffset int dataOffset)
    {
        toFlat(JtsGeometrySerde.serialize(geometry), lengths, lengthOffset, data, dataOffset);
    }

    // The engine has reserved the size of the block's bytes, which writing the geometry anew need not give
    @ScalarOperator(READ_VALUE)
    private static void toFlat(@BlockPosition VariableWidthBlock block, @BlockIndex int position, @FlatFixed byte[] lengths, @FlatFixedOffset int lengthOffset, @FlatVariableWidth byte[] data, @FlatVariableOffset int dataOffset)
    {
        toFlat(block.getSlice(position), lengths, lengthOffset, data, dataOffset);
    }

    private static void toFlat(Slice bytes, byte[] lengths, int lengthOffset, byte[] data, int dataOffset)
    {
        ByteBuffer.wrap(lengths).putInt(lengthOffset, bytes.length());
        wrappedBuffer(data).setBytes(dataOffset, bytes);
    }
}
