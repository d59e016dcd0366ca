package io.trinoraster.connector.format;

import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * The fields of an element of {@link StoredField#BANDS}.
 */
enum BandField
        implements StructField
{
    NODATA(DOUBLE),
    SCALE(DOUBLE),
    OFFSET(DOUBLE),
    NAME(VARCHAR),
    UNIT(VARCHAR),
    COLOR_TABLE(new ArrayType(INTEGER)),
    PACKED_TYPE(VARCHAR),
    PACKED_SCALE(DOUBLE),
    PACKED_OFFSET(DOUBLE);

    private final Type type;

    BandField(Type type)
    {
        this.type = type;
    }

    @Override
    public Type type()
    {
        return type;
    }
}
