package io.trinoraster.connector.readers.stac;

import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.Arrays;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.RasterType.RASTER;
import static java.util.Locale.ENGLISH;

enum StacColumn
{
    ID, COLLECTION, TIME, CLOUD_COVER, PROPERTIES, FOOTPRINT, ASSET, HREF, X, Y, RAST;

    static List<ScanColumn> all(TypeManager types)
    {
        return Arrays.stream(values()).map(column -> new ScanColumn(column.sqlName(), column.type(types))).collect(toImmutableList());
    }

    static StacColumn of(ColumnHandle column)
    {
        return valueOf(((ScanColumn) column).name().toUpperCase(ENGLISH));
    }

    String sqlName()
    {
        return name().toLowerCase(ENGLISH);
    }

    private Type type(TypeManager types)
    {
        return switch (this) {
            case ID, COLLECTION, ASSET, HREF -> VARCHAR;
            case TIME -> TIMESTAMP_TZ_MICROS;
            case CLOUD_COVER -> DOUBLE;
            case PROPERTIES -> types.getType(new TypeDescriptor(StandardTypes.JSON));
            case FOOTPRINT -> ScanColumn.geometryType(types, StacScan.NAME);
            case X, Y -> INTEGER;
            case RAST -> RASTER;
        };
    }
}
