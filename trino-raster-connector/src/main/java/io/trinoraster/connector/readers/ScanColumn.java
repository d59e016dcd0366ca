package io.trinoraster.connector.readers;

import com.google.common.collect.Lists;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.type.Type;

import java.util.List;

/**
 * A column of an {@link OutsideScan}.
 */
public record ScanColumn(String name, Type type)
        implements ColumnHandle
{
    public static Descriptor describe(List<ScanColumn> columns)
    {
        return Descriptor.descriptor(Lists.transform(columns, ScanColumn::name), Lists.transform(columns, ScanColumn::type));
    }

    ColumnMetadata metadata()
    {
        return new ColumnMetadata(name, type);
    }

    @Override
    public String toString()
    {
        return name;
    }
}
