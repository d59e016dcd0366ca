package io.trinoraster.connector.readers.files;

import io.trino.spi.type.Type;
import io.trinoraster.connector.readers.ScanColumn;

import java.util.Arrays;
import java.util.List;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Locale.ENGLISH;

enum FileColumn
{
    PATH(VARCHAR),
    LENGTH(BIGINT),
    MODIFICATION_TIME(TIMESTAMP_TZ_MILLIS),
    CONTENT(VARBINARY);

    static final List<ScanColumn> ALL = Arrays.stream(values()).map(column -> new ScanColumn(column.name().toLowerCase(ENGLISH), column.type)).collect(toImmutableList());

    private final Type type;

    FileColumn(Type type)
    {
        this.type = type;
    }

    static FileColumn of(ScanColumn column)
    {
        return values()[ALL.indexOf(column)];
    }

    Type type()
    {
        return type;
    }
}
