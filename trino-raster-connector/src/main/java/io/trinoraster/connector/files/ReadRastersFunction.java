package io.trinoraster.connector.files;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trinoraster.core.tiles.Tiling;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.files.FunctionArguments.GLOB;
import static io.trinoraster.connector.files.FunctionArguments.LOCATION;
import static io.trinoraster.connector.files.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.files.FunctionArguments.SUBFOLDERS;
import static io.trinoraster.connector.files.FunctionArguments.optional;
import static io.trinoraster.connector.files.FunctionArguments.required;
import static io.trinoraster.functions.Calls.call;
import static java.util.Objects.requireNonNull;

final class ReadRastersFunction
        extends AbstractConnectorTableFunction
{
    private static final String TIFF_GLOB = "*.[tT][iI][fF]{,[fF]}";
    private static final String TILE_SIZE = "TILE_SIZE";
    private static final String OUT_DB = "OUT_DB";
    private static final String KEEP_GOING = "KEEP_GOING";

    private final OutsideFiles files;

    ReadRastersFunction(OutsideFiles files)
    {
        super(SCHEMA,
                "read_rasters",
                ImmutableList.of(
                        required(LOCATION, VARCHAR),
                        optional(GLOB, VARCHAR, null),
                        optional(SUBFOLDERS, BOOLEAN, true),
                        optional(TILE_SIZE, BIGINT, null),
                        optional(OUT_DB, BOOLEAN, false),
                        optional(KEEP_GOING, BOOLEAN, false)),
                FileColumn.describe(FileScan.RASTER_FIELDS),
                "The raster files of a folder, whole or in tiles");
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> {
            FunctionArguments scalars = new FunctionArguments(arguments);
            OptionalInt tileSize = scalars.nullable(TILE_SIZE, Long.class).stream().mapToInt(size -> Tiling.checkSide("tile_size", size)).findAny();
            return scalars.scan(files, TIFF_GLOB, Optional.of(new RasterOptions(tileSize, scalars.get(OUT_DB, Boolean.class), scalars.get(KEEP_GOING, Boolean.class))));
        });
    }
}
