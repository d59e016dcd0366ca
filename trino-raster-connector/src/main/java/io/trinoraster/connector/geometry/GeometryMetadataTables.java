package io.trinoraster.connector.geometry;

import io.trino.plugin.base.classloader.ClassLoaderSafeSystemTable;
import io.trino.plugin.iceberg.IcebergTableName;
import io.trino.plugin.iceberg.TableType;
import io.trino.plugin.iceberg.system.EntriesTable;
import io.trino.plugin.iceberg.system.FilesTable;
import io.trino.plugin.iceberg.system.PartitionsView;
import io.trino.spi.catalog.CatalogName;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.type.TypeManager;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ExecutorService;
import java.util.function.Supplier;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

/**
 * The metadata tables that decode column bounds. Trino's fail on the bounds of a geometry column, so these show them as bytes.
 */
public final class GeometryMetadataTables
{
    private GeometryMetadataTables() {}

    public static Optional<SystemTable> replacement(SchemaTableName name, Supplier<BaseTable> baseTable, TypeManager typeManager, ExecutorService executor)
    {
        TableType tableType = IcebergTableName.tableTypeFrom(name.getTableName());
        if (!EnumSet.of(TableType.FILES, TableType.ENTRIES, TableType.ALL_ENTRIES).contains(tableType)) {
            return Optional.empty();
        }
        return withBinaryGeometries(baseTable.get())
                .map(table -> tableType == TableType.FILES
                        ? new FilesTable(name, typeManager, table, table.currentSnapshot() == null ? OptionalLong.empty() : OptionalLong.of(table.currentSnapshot().snapshotId()))
                        : new EntriesTable(typeManager, name, table, MetadataTableType.valueOf(tableType.name()), executor))
                .map(table -> new ClassLoaderSafeSystemTable(table, GeometryMetadataTables.class.getClassLoader()));
    }

    /**
     * {@code $partitions} is a view over {@code $files}, so its types must agree.
     */
    public static Optional<ConnectorViewDefinition> replacementView(CatalogName catalog, SchemaTableName name, Supplier<BaseTable> baseTable, TypeManager typeManager)
    {
        if (!name.getTableName().endsWith("$partitions")) {
            return Optional.empty();
        }
        return withBinaryGeometries(baseTable.get())
                .map(table -> PartitionsView.create(typeManager, table, catalog.toString(), name.getSchemaName(), IcebergTableName.tableNameFrom(name.getTableName())));
    }

    private static Optional<Table> withBinaryGeometries(BaseTable table)
    {
        Map<Integer, org.apache.iceberg.types.Type> binary = TypeUtil.indexById(table.schema().asStruct()).values().stream()
                .filter(field -> field.type() instanceof Types.GeometryType || field.type() instanceof Types.GeographyType)
                .collect(toImmutableMap(NestedField::fieldId, _ -> Types.BinaryType.get()));
        if (binary.isEmpty()) {
            return Optional.empty();
        }
        TableMetadata metadata = GeometryColumns.withFieldTypes(table.operations().current(), binary).discardChanges().build();
        return Optional.of(new BaseTable(new StaticTableOperations(metadata, table.io(), table.locationProvider()), table.name()));
    }
}
