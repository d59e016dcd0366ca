package io.trinoraster.connector.readers.rasters;

import io.trino.spi.type.Type;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.Arrays;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.RasterType.RASTER;
import static java.util.Locale.ENGLISH;

enum RasterColumn
{
    PATH(VARCHAR),
    X(INTEGER),
    Y(INTEGER),
    RAST(RASTER),
    ERROR(VARCHAR);

    static final List<ScanColumn> ALL = Arrays.stream(values()).map(column -> new ScanColumn(column.name().toLowerCase(ENGLISH), column.type)).collect(toImmutableList());

    private final Type type;

    RasterColumn(Type type)
    {
        this.type = type;
    }

    static RasterColumn of(ScanColumn column)
    {
        return values()[ALL.indexOf(column)];
    }

    Type type()
    {
        return type;
    }
}
