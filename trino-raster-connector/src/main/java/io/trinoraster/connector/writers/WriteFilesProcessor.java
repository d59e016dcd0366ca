package io.trinoraster.connector.writers;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.table.TableFunctionDataProcessor;
import io.trino.spi.function.table.TableFunctionProcessorState;
import io.trino.spi.function.table.TableFunctionProcessorState.Processed;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.core.model.Cancellation;

import java.util.List;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.function.table.TableFunctionProcessorState.Finished.FINISHED;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.invalid;
import static io.trinoraster.functions.CoreCalls.call;
import static java.util.Objects.requireNonNull;

public final class WriteFilesProcessor
        implements TableFunctionDataProcessor
{
    private final OutsideFiles files;
    private final FileWrite write;

    public WriteFilesProcessor(OutsideFiles files, FileWrite write)
    {
        this.files = requireNonNull(files, "files is null");
        this.write = requireNonNull(write, "write is null");
    }

    @Override
    public TableFunctionProcessorState process(List<Optional<Page>> input)
    {
        if (input == null) {
            return FINISHED;
        }
        return call(() -> Processed.usedInputAndProduced(write(input.getFirst().orElseThrow())));
    }

    private Page write(Page rows)
    {
        Block names = rows.getBlock(0);
        Block contents = rows.getBlock(1);
        BlockBuilder paths = VARCHAR.createBlockBuilder(null, rows.getPositionCount());
        BlockBuilder lengths = BIGINT.createFixedSizeBlockBuilder(rows.getPositionCount());
        for (int row = 0; row < rows.getPositionCount(); row++) {
            Cancellation.poll();
            if (names.isNull(row)) {
                throw invalid("The name of a file cannot be NULL");
            }
            String name = VARCHAR.getSlice(names, row).toStringUtf8();
            if (contents.isNull(row)) {
                throw invalid("The content of '%s' is NULL", name);
            }
            byte[] content = VARBINARY.getSlice(contents, row).getBytes();
            VARCHAR.writeSlice(paths, utf8Slice(files.write(write.location(), name, content, write.mode())));
            BIGINT.writeLong(lengths, content.length);
        }
        return new Page(paths.build(), lengths.build());
    }
}
