package io.trinoraster.unity.kernel;

import com.google.common.collect.ImmutableMap;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import io.trino.parquet.writer.ParquetWriter;
import io.trino.spi.Page;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.BooleanType;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import io.trinoraster.unity.parquet.ColumnMapping;
import io.trinoraster.unity.parquet.DeltaTypes;
import io.trinoraster.unity.parquet.ParquetFiles;
import io.trinoraster.unity.storage.TableStorage;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Objects.requireNonNull;

/**
 * Reads and writes the Parquet files of a Delta log.
 */
final class CheckpointFiles
        implements ParquetHandler
{
    private final TableStorage storage;
    private final ParquetFiles parquet;
    private final DeltaTypes types;
    private final ParsedStatistics statistics;

    CheckpointFiles(TableStorage storage, ParquetFiles parquet, DeltaTypes types, ParsedStatistics statistics)
    {
        this.storage = requireNonNull(storage, "storage is null");
        this.parquet = requireNonNull(parquet, "parquet is null");
        this.types = requireNonNull(types, "types is null");
        this.statistics = requireNonNull(statistics, "statistics is null");
    }

    CheckpointFiles with(ParsedStatistics otherStatistics)
    {
        return new CheckpointFiles(storage, parquet, types, otherStatistics);
    }

    @Override
    public CloseableIterator<FileReadResult> readParquetFiles(CloseableIterator<FileStatus> files, StructType schema, Optional<Predicate> predicate)
    {
        return files.flatMap(file -> read(file, schema));
    }

    private CloseableIterator<FileReadResult> read(FileStatus file, StructType schema)
    {
        int add = schema.indexOf("add");
        int stats = add < 0 ? -1 : ((StructType) schema.at(add).getDataType()).indexOf("stats");
        List<StructField> fields = new ArrayList<>(schema.fields());
        if (stats >= 0) {
            fields.add(statistics.field());
        }
        List<Type> fieldTypes = fields.stream().map(field -> types.toTrino(field.getDataType())).collect(toImmutableList());
        ConnectorPageSource source = parquet.read(
                new ParquetFiles.Request(storage.inputFile(file.getPath(), file.getSize()), 0, file.getSize(), fields, ColumnMapping.NONE, ImmutableMap.of()),
                MemoryContext.NO_LIMIT);
        return new CloseableIterator<>()
        {
            private SourcePage page;

            @Override
            public boolean hasNext()
            {
                while (page == null && !source.isFinished()) {
                    page = source.getNextSourcePage();
                }
                return page != null;
            }

            @Override
            public FileReadResult next()
            {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                BlockVector[] vectors = new BlockVector[schema.length()];
                Arrays.setAll(vectors, index -> new BlockVector(schema.at(index).getDataType(), fieldTypes.get(index), page.getBlock(index)));
                if (stats >= 0) {
                    vectors[add].replaceChild(stats, ParsedStatistics.fill(vectors[add].getChild(stats), fieldTypes.getLast(), page.getBlock(schema.length())));
                }
                ActionMend.ALL.forEach(mend -> mend.apply(schema, vectors));
                ColumnarBatch batch = new DefaultColumnarBatch(page.getPositionCount(), schema, vectors);
                page = null;
                return new FileReadResult(batch, file.getPath());
            }

            @Override
            public void close()
                    throws IOException
            {
                source.close();
            }
        };
    }

    @Override
    public CloseableIterator<DataFileStatus> writeParquetFiles(String folder, CloseableIterator<FilteredColumnarBatch> batches, List<Column> statisticsColumns)
    {
        throw new UnsupportedOperationException("Page sinks write the data files");
    }

    // The file is built in memory, so that a failure leaves no half of a checkpoint
    @Override
    public void writeParquetFileAtomically(String path, CloseableIterator<FilteredColumnarBatch> batches)
            throws IOException
    {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try (batches) {
            FilteredColumnarBatch first = batches.next();
            try (ParquetWriter writer = parquet.writer(content, first.getData().getSchema().fields(), ColumnMapping.NONE)) {
                writer.write(toPage(first));
                while (batches.hasNext()) {
                    writer.write(toPage(batches.next()));
                }
            }
        }
        storage.fileSystem().newOutputFile(storage.locate(path)).createExclusive(content.toByteArray());
    }

    private Page toPage(FilteredColumnarBatch batch)
    {
        ColumnarBatch data = batch.getData();
        int[] rows = IntStream.range(0, data.getSize())
                .filter(row -> batch.getSelectionVector().map(selected -> !selected.isNullAt(row) && selected.getBoolean(row)).orElse(true))
                .toArray();
        Block[] blocks = new Block[data.getSchema().length()];
        for (int column = 0; column < blocks.length; column++) {
            ColumnVector vector = data.getColumnVector(column);
            Type type = types.toTrino(data.getSchema().at(column).getDataType());
            BlockBuilder builder = type.createBlockBuilder(null, rows.length);
            for (int row : rows) {
                append(type, vector, row, builder);
            }
            blocks[column] = builder.build();
        }
        return new Page(rows.length, blocks);
    }

    private static void append(Type type, ColumnVector vector, int row, BlockBuilder to)
    {
        if (vector.isNullAt(row)) {
            to.appendNull();
            return;
        }
        switch (type) {
            case BooleanType _ -> type.writeBoolean(to, vector.getBoolean(row));
            case IntegerType _ -> type.writeLong(to, vector.getInt(row));
            case BigintType _ -> type.writeLong(to, vector.getLong(row));
            case VarcharType _ -> type.writeSlice(to, utf8Slice(vector.getString(row)));
            case RowType struct -> ((RowBlockBuilder) to).buildEntry(fields -> {
                for (int index = 0; index < fields.size(); index++) {
                    append(struct.getFields().get(index).getType(), vector.getChild(index), row, fields.get(index));
                }
            });
            case ArrayType array -> ((ArrayBlockBuilder) to).buildEntry(elements -> {
                ArrayValue value = vector.getArray(row);
                IntStream.range(0, value.getSize()).forEach(index -> append(array.getElementType(), value.getElements(), index, elements));
            });
            case MapType map -> ((MapBlockBuilder) to).buildEntry((keys, values) -> {
                MapValue value = vector.getMap(row);
                for (int index = 0; index < value.getSize(); index++) {
                    append(map.getKeyType(), value.getKeys(), index, keys);
                    append(map.getValueType(), value.getValues(), index, values);
                }
            });
            default -> throw new IllegalArgumentException("No action of a Delta log has a field of type " + type);
        }
    }
}
