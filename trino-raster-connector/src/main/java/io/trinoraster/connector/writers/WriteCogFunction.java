package io.trinoraster.connector.writers;

import com.google.common.collect.Maps;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.AggregationFunctionMetadata;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.FunctionDependencyDeclaration;
import io.trino.spi.function.FunctionId;
import io.trino.spi.function.FunctionMetadata;
import io.trino.spi.function.SchemaFunctionName;
import io.trino.spi.function.Signature;
import io.trino.spi.type.RowType;
import io.trinoraster.connector.internals.SpiCall;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.RowType.field;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.connector.readers.FunctionArguments.SCHEMA;
import static io.trinoraster.functions.RasterType.RASTER;

/**
 * Declares {@code system.write_cog}. It is an aggregate because Trino gathers a table function's input in memory,
 * and belongs to the catalog because access control does not apply to global functions.
 */
public final class WriteCogFunction
        implements ConnectorMetadata
{
    private static final SchemaFunctionName NAME = new SchemaFunctionName(SCHEMA, "write_cog");
    private static final ConnectorMetadata INSTANCE = new WriteCogFunction();
    private static final Map<FunctionId, FunctionMetadata> OVERLOADS = Maps.uniqueIndex(
            Stream.of(
                            signature(),
                            signature().argumentType(BOOLEAN, "overwrite"),
                            signature("resampling"),
                            signature("resampling").argumentType(BOOLEAN, "overwrite"),
                            signature("resampling", "compression"),
                            signature("resampling", "compression").argumentType(BOOLEAN, "overwrite"))
                    .map(signature -> overload(signature.build()))
                    .iterator(),
            FunctionMetadata::getFunctionId);

    private WriteCogFunction() {}

    public static ConnectorMetadata addTo(ConnectorMetadata delegate)
    {
        return SpiCall.intercept(ConnectorMetadata.class, call -> call.on(isAboutThis(call) ? INSTANCE : delegate));
    }

    private static boolean isAboutThis(SpiCall call)
    {
        return switch (call.method().getName()) {
            case "listFunctions" -> call.arguments().contains(SCHEMA);
            case "getFunctions" -> call.arguments().contains(NAME);
            default -> call.arguments().stream().anyMatch(argument -> argument instanceof FunctionId id && hasId(id));
        };
    }

    public static boolean hasId(FunctionId id)
    {
        return OVERLOADS.containsKey(id);
    }

    private static Signature.Builder signature(String... textOptions)
    {
        Signature.Builder signature = Signature.builder()
                .returnType(RowType.rowType(field("path", VARCHAR), field("width", BIGINT), field("height", BIGINT), field("length", BIGINT)))
                .argumentType(RASTER, "rast")
                .argumentType(VARCHAR, "location");
        Stream.of(textOptions).forEach(name -> signature.argumentType(VARCHAR, name));
        return signature;
    }

    // Nullable, since Trino would otherwise skip the tiles of a NULL location in silence
    private static FunctionMetadata overload(Signature signature)
    {
        return FunctionMetadata.aggregateBuilder(NAME.functionName())
                .signature(signature)
                .argumentNullability(Collections.nCopies(signature.getArguments().size(), true))
                .nullable()
                .nondeterministic()
                .description("Writes a group's tiles on one grid as one cloud-optimized GeoTIFF of any size")
                .build();
    }

    @Override
    public Collection<FunctionMetadata> listFunctions(ConnectorSession session, String schemaName)
    {
        return OVERLOADS.values();
    }

    @Override
    public Collection<FunctionMetadata> getFunctions(ConnectorSession session, SchemaFunctionName name)
    {
        return OVERLOADS.values();
    }

    @Override
    public FunctionMetadata getFunctionMetadata(ConnectorSession session, FunctionId functionId)
    {
        return OVERLOADS.get(functionId);
    }

    // Without an intermediate type, Trino streams all of a group's rows to one thread
    @Override
    public AggregationFunctionMetadata getAggregationFunctionMetadata(ConnectorSession session, FunctionId functionId)
    {
        return AggregationFunctionMetadata.builder().build();
    }

    @Override
    public FunctionDependencyDeclaration getFunctionDependencies(ConnectorSession session, FunctionId functionId, BoundSignature boundSignature)
    {
        return FunctionDependencyDeclaration.NO_DEPENDENCIES;
    }
}
