package io.trinoraster.connector.scan;

import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.connector.SourcePage;

import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.plugin.iceberg.IcebergErrorCode.ICEBERG_CURSOR_ERROR;
import static java.util.Objects.requireNonNull;

/**
 * A page whose rasters are assembled, and so read from the file, only when the engine asks for them.
 */
public final class RasterSourcePage
        implements SourcePage
{
    private final SourcePage stored;
    private final List<Function<SourcePage, Block>> columns;
    private final Block[] blocks;

    public RasterSourcePage(SourcePage stored, List<Function<SourcePage, Block>> columns)
    {
        this.stored = requireNonNull(stored, "stored is null");
        this.columns = requireNonNull(columns, "columns is null");
        this.blocks = new Block[columns.size()];
    }

    @Override
    public int getPositionCount()
    {
        return stored.getPositionCount();
    }

    @Override
    public long getSizeInBytes()
    {
        return loadedBlocks().mapToLong(Block::getSizeInBytes).sum();
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return stored.getRetainedSizeInBytes() + loadedBlocks().mapToLong(Block::getRetainedSizeInBytes).sum();
    }

    @Override
    public void retainedBytesForEachPart(ObjLongConsumer<Object> consumer)
    {
        stored.retainedBytesForEachPart(consumer);
        loadedBlocks().forEach(block -> block.retainedBytesForEachPart(consumer));
    }

    @Override
    public int getChannelCount()
    {
        return blocks.length;
    }

    @Override
    public Block getBlock(int channel)
    {
        if (blocks[channel] == null) {
            blocks[channel] = reading(() -> columns.get(channel).apply(stored));
        }
        return blocks[channel];
    }

    @Override
    public Page getPage()
    {
        return getColumns(IntStream.range(0, blocks.length).toArray());
    }

    @Override
    public void selectPositions(int[] positions, int offset, int size)
    {
        stored.selectPositions(positions, offset, size);
        Arrays.setAll(blocks, channel -> blocks[channel] == null ? null : blocks[channel].getPositions(positions, offset, size));
    }

    /**
     * Parquet's reader gives no error code to a failure in a column that it loads late.
     */
    static <T> T reading(Supplier<T> columns)
    {
        try {
            return columns.get();
        }
        catch (UncheckedIOException e) {
            throw new TrinoException(ICEBERG_CURSOR_ERROR, e.getCause().getMessage(), e);
        }
    }

    private Stream<Block> loadedBlocks()
    {
        return Arrays.stream(blocks).filter(Objects::nonNull);
    }
}
