package io.trinoraster.connector.files;

import com.google.common.collect.Lists;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.ReturnTypeSpecification.DescribedTable;
import io.trino.spi.type.Type;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.RasterType.RASTER;
import static java.util.Locale.ENGLISH;

/**
 * A column of {@code read_files} or {@code read_rasters}.
 */
public record FileColumn(Field field)
        implements ColumnHandle
{
    public enum Field
    {
        PATH(VARCHAR),
        LENGTH(BIGINT),
        MODIFICATION_TIME(TIMESTAMP_TZ_MILLIS),
        CONTENT(VARBINARY),
        X(INTEGER),
        Y(INTEGER),
        RAST(RASTER),
        ERROR(VARCHAR);

        private final Type type;

        Field(Type type)
        {
            this.type = type;
        }

        Type type()
        {
            return type;
        }

        String columnName()
        {
            return name().toLowerCase(ENGLISH);
        }

        ColumnMetadata metadata()
        {
            return new ColumnMetadata(columnName(), type);
        }
    }

    static DescribedTable describe(List<Field> fields)
    {
        return new DescribedTable(Descriptor.descriptor(Lists.transform(fields, Field::columnName), Lists.transform(fields, Field::type)));
    }

    @Override
    public String toString()
    {
        return field.columnName();
    }
}
