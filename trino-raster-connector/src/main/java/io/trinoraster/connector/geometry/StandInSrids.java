package io.trinoraster.connector.geometry;

import io.airlift.slice.Slice;
import io.trino.geospatial.serde.JtsGeometrySerde;
import io.trino.plugin.hive.TransformConnectorPageSource;
import io.trino.plugin.iceberg.IcebergColumnHandle;
import io.trino.plugin.iceberg.IcebergTableHandle;
import io.trino.spi.TrinoException;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.block.SqlMap;
import io.trino.spi.block.SqlRow;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplit;
import io.trino.spi.connector.ConnectorTableCredentials;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.DynamicFilter;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoraster.connector.format.ColumnTypes;
import org.apache.iceberg.types.Types;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/**
 * The codes that {@link RespelledTable} gives to geometry columns without one. No value leaves a scan with them:
 * geometries without a CRS get SRID 0, and those in an unknown CRS are an error.
 */
public final class StandInSrids
{
    private static final int NO_CRS_SRID = Integer.MAX_VALUE;
    private static final int UNREADABLE_SRID = Integer.MAX_VALUE - 1;

    static final Types.GeometryType NO_CRS = Types.GeometryType.of("EPSG:" + NO_CRS_SRID);
    static final Types.GeometryType UNREADABLE = Types.GeometryType.of("EPSG:" + UNREADABLE_SRID);

    private StandInSrids() {}

    static boolean isStandIn(org.apache.iceberg.types.Type type)
    {
        return type.equals(NO_CRS) || type.equals(UNREADABLE);
    }

    public static ConnectorPageSourceProvider removedFrom(ConnectorPageSourceProvider iceberg)
    {
        return new ConnectorPageSourceProvider()
        {
            @Override
            public ConnectorPageSource createPageSource(
                    ConnectorTransactionHandle transaction,
                    ConnectorSession session,
                    ConnectorSplit split,
                    ConnectorTableHandle table,
                    Optional<ConnectorTableCredentials> credentials,
                    List<ColumnHandle> columns,
                    DynamicFilter dynamicFilter,
                    MemoryContext memory)
            {
                ConnectorPageSource rows = iceberg.createPageSource(transaction, session, split, table, credentials, columns, dynamicFilter, memory);
                boolean hasStandIns = table instanceof IcebergTableHandle handle && Stream.of(NO_CRS, UNREADABLE).map(Types.GeometryType::crs).anyMatch(handle.getTableSchemaJson()::contains);
                return hasStandIns ? remove(rows, columns) : rows;
            }

            @Override
            public long getMemoryUsage()
            {
                return iceberg.getMemoryUsage();
            }
        };
    }

    private static ConnectorPageSource remove(ConnectorPageSource rows, List<ColumnHandle> columns)
    {
        TransformConnectorPageSource.Builder channels = TransformConnectorPageSource.builder();
        for (int channel = 0; channel < columns.size(); channel++) {
            IcebergColumnHandle column = (IcebergColumnHandle) columns.get(channel);
            if (ColumnTypes.contains(column.getType(), GeometryColumns::isSpatial)) {
                channels.transform(channel, block -> remove(column, block));
            }
            else {
                channels.column(channel);
            }
        }
        return channels.build(rows);
    }

    private static Block remove(IcebergColumnHandle column, Block block)
    {
        BlockBuilder builder = column.getType().createBlockBuilder(null, block.getPositionCount());
        for (int position = 0; position < block.getPositionCount(); position++) {
            append(column.getQualifiedName(), column.getType(), block, position, builder);
        }
        return builder.build();
    }

    private static void append(String column, Type type, Block from, int position, BlockBuilder to)
    {
        if (from.isNull(position)) {
            to.appendNull();
            return;
        }
        switch (type) {
            case RowType struct -> ((RowBlockBuilder) to).buildEntry(fields -> {
                SqlRow row = struct.getObject(from, position);
                for (int index = 0; index < fields.size(); index++) {
                    append(column, struct.getFields().get(index).getType(), row.getRawFieldBlock(index), row.getRawIndex(), fields.get(index));
                }
            });
            case ArrayType array -> ((ArrayBlockBuilder) to).buildEntry(builder -> {
                Block elements = array.getObject(from, position);
                IntStream.range(0, elements.getPositionCount()).forEach(index -> append(column, array.getElementType(), elements, index, builder));
            });
            case MapType map -> ((MapBlockBuilder) to).buildEntry((keys, values) -> {
                SqlMap entries = map.getObject(from, position);
                for (int index = entries.getRawOffset(); index < entries.getRawOffset() + entries.getSize(); index++) {
                    append(column, map.getKeyType(), entries.getRawKeyBlock(), index, keys);
                    append(column, map.getValueType(), entries.getRawValueBlock(), index, values);
                }
            });
            case Type _ when GeometryColumns.isSpatial(type) -> VARBINARY.writeSlice(to, remove(column, VARBINARY.getSlice(from, position)));
            default -> to.append(from.getUnderlyingValueBlock(), from.getUnderlyingValuePosition(position));
        }
    }

    private static Slice remove(String column, Slice geometry)
    {
        return switch (JtsGeometrySerde.extractSrid(geometry)) {
            case NO_CRS_SRID -> JtsGeometrySerde.ewkbToWkb(geometry);
            case UNREADABLE_SRID -> throw new TrinoException(
                    NOT_SUPPORTED,
                    "Cannot read column %s: a geometry needs a CRS with an EPSG code, and a geography needs WGS 84 and spherical edges. Select the other columns".formatted(column));
            default -> geometry;
        };
    }
}
