package io.trinoraster.connector.readers.cubes;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ReturnTypeSpecification.DescribedTable;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.ArrayType;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.Destination;
import io.trinoraster.connector.readers.FunctionArguments;
import io.trinoraster.connector.readers.GridArguments;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.tiles.Tiling;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.GLOB;
import static io.trinoraster.connector.readers.FunctionArguments.LOCATION;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.readers.FunctionArguments.SUBFOLDERS;
import static io.trinoraster.connector.readers.FunctionArguments.optional;
import static io.trinoraster.connector.readers.FunctionArguments.required;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

public final class ReadCubeFunction
        extends AbstractConnectorTableFunction
{
    private static final String CUBE_GLOB = "*.{nc,nc4,NC,cdf,zarr}";
    private static final String VARIABLES = "VARIABLES";
    private static final String TILE_SIZE = "TILE_SIZE";
    private static final String OUT_DB = "OUT_DB";
    private static final String RESCALE = "RESCALE";

    private final OutsideFiles files;

    public ReadCubeFunction(OutsideFiles files)
    {
        super(SCHEMA,
                CubeScan.NAME,
                ImmutableList.<ArgumentSpecification>builder()
                        .add(required(LOCATION, VARCHAR))
                        .add(optional(VARIABLES, new ArrayType(VARCHAR), null))
                        .add(optional(GLOB, VARCHAR, null))
                        .add(optional(SUBFOLDERS, BOOLEAN, true))
                        .add(optional(TILE_SIZE, BIGINT, null))
                        .add(optional(OUT_DB, BOOLEAN, false))
                        .add(optional(RESCALE, BOOLEAN, true))
                        .addAll(GridArguments.specifications())
                        .build(),
                new DescribedTable(ScanColumn.describe(CubeColumn.ALL)),
                "The steps of NetCDF files and Zarr stores, whole or in tiles");
        this.files = requireNonNull(files, "files is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> {
            FunctionArguments scalars = new FunctionArguments(arguments);
            CubeOptions options = new CubeOptions(
                    scalars.nullable(VARIABLES, Block.class).map(ReadCubeFunction::names).orElse(ImmutableList.of()),
                    scalars.nullable(TILE_SIZE, Long.class).stream().mapToInt(size -> Tiling.checkSide("tile_size", size)).findAny(),
                    scalars.get(OUT_DB, Boolean.class),
                    scalars.get(RESCALE, Boolean.class) ? Scaling.APPLY : Scaling.KEEP,
                    GridArguments.parse(scalars),
                    Limits.maxValueBytes());
            return TableFunctionAnalysis.builder().handle(new CubeScan(scalars.fileSet(files, CUBE_GLOB), options, CubeFilter.ALL, Destination.UNKNOWN)).build();
        });
    }

    private static List<String> names(Block array)
    {
        if (array.getPositionCount() == 0 || IntStream.range(0, array.getPositionCount()).anyMatch(array::isNull)) {
            throw invalid("The argument variables cannot be empty or hold NULL. Leave it out to read every variable");
        }
        return IntStream.range(0, array.getPositionCount())
                .mapToObj(position -> CharMatcher.is('/').trimLeadingFrom(VARCHAR.getSlice(array, position).toStringUtf8()))
                .distinct()
                .collect(toImmutableList());
    }
}
