package io.trinoraster.connector.readers.cubes;

import java.util.Arrays;
import java.util.List;
import io.trino.spi.type.MapType;
import io.trinoraster.connector.readers.ScanColumn;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static java.util.Locale.ENGLISH;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trinoraster.functions.RasterType.RASTER;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static com.google.common.collect.ImmutableList.toImmutableList;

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
