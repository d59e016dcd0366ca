package io.trinoraster.connector.readers.cubes;

import io.trino.spi.type.MapType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.Arrays;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.RasterType.RASTER;
import static java.util.Locale.ENGLISH;

enum CubeColumn
{
    PATH(VARCHAR),
    VARIABLE(VARCHAR),
    TIME(TIMESTAMP_MICROS),
    TIME_LABEL(VARCHAR),
    COORDINATES(new MapType(VARCHAR, DOUBLE, new TypeOperators())),
    X(INTEGER),
    Y(INTEGER),
    RAST(RASTER);

    static final List<ScanColumn> ALL = Arrays.stream(values()).map(column -> new ScanColumn(column.name().toLowerCase(ENGLISH), column.type)).collect(toImmutableList());

    private final Type type;

    CubeColumn(Type type)
    {
        this.type = type;
    }

    static CubeColumn of(ScanColumn column)
    {
        return values()[ALL.indexOf(column)];
    }

    String columnName()
    {
        return ALL.get(ordinal()).name();
    }

    Type type()
    {
        return type;
    }
}
