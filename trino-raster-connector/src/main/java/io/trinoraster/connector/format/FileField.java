package io.trinoraster.connector.format;

import io.trino.spi.type.Type;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * The fields of an element of {@link StoredField#FILES}.
 */
enum FileField
        implements StructField
{
    URI(VARCHAR),
    OVERVIEW(INTEGER),
    WINDOW_X(INTEGER),
    WINDOW_Y(INTEGER),
    BAND(INTEGER),
    RESCALED(BOOLEAN),
    FILE_WIDTH(INTEGER),
    FILE_HEIGHT(INTEGER),
    FILE_UPPER_LEFT_X(DOUBLE),
    FILE_UPPER_LEFT_Y(DOUBLE),
    FILE_SCALE_X(DOUBLE),
    FILE_SCALE_Y(DOUBLE),
    FILE_SKEW_X(DOUBLE),
    FILE_SKEW_Y(DOUBLE),
    FILE_SRID(INTEGER),
    FILE_CRS_TEXT(VARCHAR),
    SIDECARS(BOOLEAN),
    VARIABLE(VARCHAR),
    STEP(BIGINT),
    CATALOG_NODATA(DOUBLE),
    CATALOG_SCALE(DOUBLE),
    CATALOG_OFFSET(DOUBLE),
    RESAMPLING(VARCHAR),
    SOURCE_NODATA(DOUBLE),
    WEST_EDGE(DOUBLE);

    private final Type type;

    FileField(Type type)
    {
        this.type = type;
    }

    @Override
    public Type type()
    {
        return type;
    }
}
