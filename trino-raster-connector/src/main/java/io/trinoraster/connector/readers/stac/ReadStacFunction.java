package io.trinoraster.connector.readers.stac;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.AbstractConnectorTableFunction;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.ReturnTypeSpecification.GenericTable;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.predicate.Domain;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.TypeManager;
import io.trinoraster.connector.outside.Address;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FunctionArguments;
import io.trinoraster.connector.readers.GridArguments;
import io.trinoraster.connector.readers.ScanColumn;
import io.trinoraster.core.grids.KeyRanges;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.tiles.Tiling;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.LOCATION;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.connector.readers.FunctionArguments.optional;
import static io.trinoraster.connector.readers.FunctionArguments.required;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

public final class ReadStacFunction
        extends AbstractConnectorTableFunction
{
    private static final String COLLECTIONS = "COLLECTIONS";
    private static final String TILE_SIZE = "TILE_SIZE";
    private static final String RESCALE = "RESCALE";
    private static final String OPEN_FILES = "OPEN_FILES";

    private final OutsideFiles files;
    private final TypeManager types;

    public ReadStacFunction(OutsideFiles files, TypeManager types)
    {
        super(SCHEMA,
                StacScan.NAME,
                ImmutableList.<ArgumentSpecification>builder()
                        .add(required(LOCATION, VARCHAR))
                        .add(optional(COLLECTIONS, new ArrayType(VARCHAR), null))
                        .add(optional(TILE_SIZE, BIGINT, null))
                        .add(optional(RESCALE, BOOLEAN, true))
                        .addAll(GridArguments.specifications())
                        .add(optional(OPEN_FILES, BOOLEAN, false))
                        .build(),
                // The type of footprint belongs to another plugin, which a server may lack
                GenericTable.GENERIC_TABLE,
                "The assets of a STAC catalog, as rasters that stay in their files");
        this.files = requireNonNull(files, "files is null");
        this.types = requireNonNull(types, "types is null");
    }

    @Override
    public TableFunctionAnalysis analyze(ConnectorSession session, ConnectorTransactionHandle transaction, Map<String, Argument> arguments, ConnectorAccessControl accessControl)
    {
        return call(() -> {
            FunctionArguments scalars = new FunctionArguments(arguments);
            files.checkReadable(scalars.location());
            StacOptions options = new StacOptions(
                    scalars.nullable(TILE_SIZE, Long.class).stream().mapToInt(size -> Tiling.checkSide("tile_size", size)).findAny(),
                    GridArguments.parse(scalars),
                    scalars.get(RESCALE, Boolean.class) ? Scaling.APPLY : Scaling.KEEP,
                    scalars.get(OPEN_FILES, Boolean.class));
            ItemFilter filter = scalars.nullable(COLLECTIONS, Block.class).map(ReadStacFunction::inCollections).orElse(ItemFilter.ALL);
            List<ScanColumn> columns = StacColumn.all(types);
            return TableFunctionAnalysis.builder()
                    .returnedType(ScanColumn.describe(columns))
                    .handle(new StacScan(Address.ofLocation(scalars.location()).toString(), options, columns, filter, KeyRanges.ALL))
                    .build();
        });
    }

    private static ItemFilter inCollections(Block names)
    {
        if (names.getPositionCount() == 0 || names.hasNull()) {
            throw invalid("The argument collections needs at least one name, and no NULL. Leave it out to read all collections");
        }
        Domain domain = Domain.multipleValues(VARCHAR, IntStream.range(0, names.getPositionCount()).mapToObj(index -> VARCHAR.getSlice(names, index)).toList());
        return new ItemFilter(ImmutableMap.of(StacColumn.COLLECTION.sqlName(), domain), ImmutableSet.of(), ImmutableSet.of());
    }
}
