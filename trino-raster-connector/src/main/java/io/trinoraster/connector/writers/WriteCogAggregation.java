package io.trinoraster.connector.writers;

import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AccumulatorStateFactory;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.function.AggregationImplementation;
import io.trino.spi.function.BoundSignature;
import io.trino.spi.function.WindowAccumulator;
import io.trino.spi.function.WindowIndex;
import io.trino.spi.type.Type;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.WriteMode;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.RasterType.RASTER;
import static java.lang.invoke.MethodType.methodType;

/**
 * Binds the overloads of {@link WriteCogFunction} to {@link CogExports}.
 */
public final class WriteCogAggregation
{
    private WriteCogAggregation() {}

    public static AggregationImplementation implement(BoundSignature signature, OutsideFiles files)
    {
        List<Type> types = signature.getArgumentTypes();
        MethodType inputType = methodType(void.class, CogExports.class);
        for (Type _ : types) {
            inputType = inputType.appendParameterTypes(ValueBlock.class, int.class);
        }
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle input = lookup.findStatic(WriteCogAggregation.class, "input", methodType(void.class, List.class, CogExports.class, Object[].class));
            return AggregationImplementation.builder()
                    .inputFunction(input.bindTo(types).asCollector(Object[].class, 2 * types.size()).asType(inputType))
                    .outputFunction(lookup.findVirtual(CogExports.class, "finish", methodType(void.class, BlockBuilder.class)))
                    .accumulatorStateDescriptor(CogExports.class, new NoSpilling(), new Factory(files))
                    .windowAccumulator(NoWindow.class)
                    .build();
        }
        catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /**
     * @param arguments a block and a position for each type
     */
    static void input(List<Type> types, CogExports exports, Object[] arguments)
    {
        if (((Block) arguments[0]).isNull((int) arguments[1])) {
            return;
        }
        List<String> texts = new ArrayList<>();
        WriteMode mode = WriteMode.CREATE;
        for (int index = 1; index < types.size(); index++) {
            Block block = (Block) arguments[2 * index];
            int position = (int) arguments[2 * index + 1];
            if (block.isNull(position)) {
                throw new TrinoException(INVALID_FUNCTION_ARGUMENT, "The location and options of write_cog cannot be NULL");
            }
            if (types.get(index).equals(VARCHAR)) {
                texts.add(VARCHAR.getSlice(block, position).toStringUtf8());
            }
            else if (BOOLEAN.getBoolean(block, position)) {
                mode = WriteMode.OVERWRITE;
            }
        }
        CogWrite write = new CogWrite(texts.getFirst(), texts.stream().skip(1).findFirst(), texts.stream().skip(2).findFirst().orElse("Deflate"), mode);
        exports.add(RASTER.getObject((Block) arguments[0], (int) arguments[1]), write);
    }

    private record Factory(OutsideFiles files)
            implements AccumulatorStateFactory<CogExports>
    {
        @Override
        public CogExports createSingleState()
        {
            return new CogExports(files);
        }

        @Override
        public CogExports createGroupedState()
        {
            return new CogExports(files);
        }
    }

    private static final class NoSpilling
            implements AccumulatorStateSerializer<CogExports>
    {
        @Override
        public Type getSerializedType()
        {
            return BOOLEAN;
        }

        @Override
        public void serialize(CogExports state, BlockBuilder output)
        {
            throw new TrinoException(NOT_SUPPORTED, "write_cog with GROUP BY cannot be spilled. Its tiles are on disk already, so SET SESSION spill_enabled = false");
        }

        @Override
        public void deserialize(Block block, int index, CogExports state)
        {
            throw new UnsupportedOperationException("nothing is serialized");
        }
    }

    /**
     * A window would publish a file for each frame, with only some of the tiles.
     */
    public static final class NoWindow
            implements WindowAccumulator
    {
        public NoWindow(List<Supplier<Object>> lambdaProviders) {}

        @Override
        public long getEstimatedSize()
        {
            return 0;
        }

        @Override
        public WindowAccumulator copy()
        {
            return this;
        }

        @Override
        public void addInput(WindowIndex index, int startPosition, int endPosition) {}

        @Override
        public void output(BlockBuilder output)
        {
            throw new TrinoException(NOT_SUPPORTED, "write_cog takes no OVER. To write several files, use GROUP BY");
        }
    }
}
