package io.trinoraster.connector.geometry;

import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.type.AbstractVariableWidthType;
import io.trino.spi.type.ParametricType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import io.trino.spi.type.TypeParameter;

import java.util.List;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/**
 * {@code geometry(srid)}, the declared type of a geometry column. Its blocks are those of Trino's {@code Geometry}: extended WKB.
 */
public final class SridGeometryType
        extends AbstractVariableWidthType
{
    public static final ParametricType PARAMETRIC_TYPE = new Parametric();
    private static final String NAME = "geometry";

    private final int srid;

    SridGeometryType(int srid)
    {
        super(new TypeDescriptor(NAME, TypeParameter.numericParameter(srid)), Slice.class);
        this.srid = srid;
    }

    int srid()
    {
        return srid;
    }

    @Override
    public String getDisplayName()
    {
        return getTypeDescriptor().toString();
    }

    @Override
    public Object getObjectValue(Block block, int position)
    {
        return block.isNull(position) ? null : JtsGeometrySerde.deserialize(getSlice(block, position)).toText();
    }

    @Override
    public Slice getSlice(Block block, int position)
    {
        return VARBINARY.getSlice(block, position);
    }

    @Override
    public void writeSlice(BlockBuilder builder, Slice value)
    {
        VARBINARY.writeSlice(builder, value);
    }

    @Override
    public void writeSlice(BlockBuilder builder, Slice value, int offset, int length)
    {
        VARBINARY.writeSlice(builder, value, offset, length);
    }

    private static final class Parametric
            implements ParametricType
    {
        @Override
        public String getName()
        {
            return NAME;
        }

        @Override
        public Type createType(TypeManager typeManager, List<TypeParameter> parameters)
        {
            if (parameters.size() == 1 && parameters.getFirst() instanceof TypeParameter.Numeric(long srid) && srid > 0 && srid <= Integer.MAX_VALUE) {
                return new SridGeometryType((int) srid);
            }
            throw new TrinoException(NOT_SUPPORTED, "Type geometry takes one EPSG code, as in geometry(4326), and needs Trino's geospatial plugin or its stand-in");
        }
    }
}
