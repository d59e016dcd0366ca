package io.trinoraster.connector.readers.rasters;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ReturnTypeSpecification.DescribedTable;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FunctionArguments;
import io.trinoraster.connector.readers.GridArguments;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.core.grids.KeyRanges;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.tiles.Tiling;

import java.util.Map;
import java.util.OptionalInt;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.GLOB;
import static io.trinoraster.connector.readers.FunctionArguments.LOCATION;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.readers.FunctionArguments.SUBFOLDERS;
import static io.trinoraster.connector.readers.FunctionArguments.optional;
import static io.trinoraster.connector.readers.FunctionArguments.required;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

public final class ReadRastersFunction
        extends AbstractConnectorTableFunction
{
    private static final String TILE_SIZE = "TILE_SIZE";
    private static final String OUT_DB = "OUT_DB";
    private static final String KEEP_GOING = "KEEP_GOING";
    private static final String RESCALE = "RESCALE";

    private final OutsideFiles files;

    public ReadRastersFunction(OutsideFiles files)
    {
        super(SCHEMA,
                RasterScan.NAME,
                ImmutableList.<ArgumentSpecification>builder()
                        .add(required(LOCATION, VARCHAR))
                        .add(optional(GLOB, VARCHAR, null))
                        .add(optional(SUBFOLDERS, BOOLEAN, true))
                        .add(optional(TILE_SIZE, BIGINT, null))
                        .add(optional(OUT_DB, BOOLEAN, false))
                        .add(optional(KEEP_GOING, BOOLEAN, false))
                        .add(optional(RESCALE, BOOLEAN, true))
                        .addAll(GridArguments.specifications())
                        .build(),
                new DescribedTable(ScanColumn.describe(RasterColumn.ALL)),
                "The raster files of a folder, whole or in tiles");
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> {
            FunctionArguments scalars = new FunctionArguments(arguments);
            OptionalInt tileSize = scalars.nullable(TILE_SIZE, Long.class).stream().mapToInt(size -> Tiling.checkSide("tile_size", size)).findAny();
            Scaling scaling = scalars.get(RESCALE, Boolean.class) ? Scaling.APPLY : Scaling.KEEP;
            RasterOptions options = new RasterOptions(tileSize, scalars.get(OUT_DB, Boolean.class), scalars.get(KEEP_GOING, Boolean.class), scaling, GridArguments.parse(scalars));
            return TableFunctionAnalysis.builder().handle(new RasterScan(scalars.fileSet(files, RasterFolders.TIFF_GLOB), options, KeyRanges.ALL)).build();
        });
    }
}
