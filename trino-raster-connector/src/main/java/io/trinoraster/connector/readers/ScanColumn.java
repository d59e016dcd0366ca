package io.trinoraster.connector.readers;

import com.google.common.collect.Lists;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeDescriptor;
import io.trino.spi.type.TypeManager;

import java.util.List;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;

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

    public static Type geometryType(TypeManager types, String function)
    {
        try {
            return types.getType(new TypeDescriptor(StandardTypes.GEOMETRY));
        }
        catch (TrinoException e) {
            throw new TrinoException(NOT_SUPPORTED, function + " needs Trino's geospatial plugin or its stand-in", e);
        }
    }

    public ColumnMetadata metadata()
    {
        return new ColumnMetadata(name, type);
    }

    @Override
    public String toString()
    {
        return name;
    }
}
