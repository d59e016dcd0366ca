package io.trinoraster.connector.files;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.files.FileColumn.Field;
import io.trinoraster.core.Limits;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.Slices.utf8Slice;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.TimeZoneKey.UTC_KEY;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.Calls.call;
import static java.util.Objects.requireNonNull;

/**
 * The rows of {@code read_files}. The engine asks for a page's content only if a row passes its filter,
 * so a page with content has one file, and a file that the filter drops is never opened.
 */
final class FilesPageSource
        implements ConnectorPageSource
{
    private final OutsideFiles files;
    private final Iterator<List<ListedFile>> pages;
    private final List<Field> fields;
    private final MemoryContext memory;
    private long completedBytes;
    private long readNanos;
    private boolean finished;

    FilesPageSource(OutsideFiles files, FileSplit split, List<Field> fields, MemoryContext memory)
    {
        this.files = requireNonNull(files, "files is null");
        this.pages = Lists.partition(split.files(), fields.contains(Field.CONTENT) ? 1 : split.files().size()).iterator();
        this.fields = ImmutableList.copyOf(fields);
        this.memory = requireNonNull(memory, "memory is null");
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        // Only after the last page, since the engine takes the bytes read from a source that it still asks for pages
        finished = !pages.hasNext();
        return finished ? null : new LazyPage(pages.next());
    }

    private Block column(Field field, List<ListedFile> rows)
    {
        if (field == Field.CONTENT && rows.size() == 1) {
            return call(() -> content(rows.getFirst()));
        }
        BlockBuilder values = field.type().createBlockBuilder(null, rows.size());
        for (ListedFile file : rows) {
            switch (field) {
                case PATH -> VARCHAR.writeSlice(values, utf8Slice(file.uri()));
                case LENGTH -> BIGINT.writeLong(values, file.length());
                case MODIFICATION_TIME -> TIMESTAMP_TZ_MILLIS.writeLong(values, packDateTimeWithZone(file.modificationMillis(), UTC_KEY));
                case CONTENT, X, Y, RAST, ERROR -> throw new IllegalArgumentException("Not a column of the listing: " + field);
            }
        }
        return values.build();
    }

    private Block content(ListedFile file)
    {
        Limits.reserveResult("The file " + file.uri(), file.length());
        memory.setBytes(file.length());
        long start = System.nanoTime();
        byte[] bytes = files.readWhole(file);
        readNanos += System.nanoTime() - start;
        completedBytes += bytes.length;
        return new VariableWidthBlock(1, wrappedBuffer(bytes), new int[] {0, bytes.length}, Optional.empty());
    }

    @Override
    public long getCompletedBytes()
    {
        return completedBytes;
    }

    @Override
    public long getReadTimeNanos()
    {
        return readNanos;
    }

    @Override
    public boolean isFinished()
    {
        return finished;
    }

    @Override
    public void close()
    {
        memory.setBytes(0);
    }

    private final class LazyPage
            implements SourcePage
    {
        private final Block[] blocks = new Block[fields.size()];
        private List<ListedFile> rows;

        private LazyPage(List<ListedFile> rows)
        {
            this.rows = rows;
        }

        private Stream<Block> loaded()
        {
            return Arrays.stream(blocks).filter(Objects::nonNull);
        }

        @Override
        public int getPositionCount()
        {
            return rows.size();
        }

        @Override
        public long getSizeInBytes()
        {
            return loaded().mapToLong(Block::getSizeInBytes).sum();
        }

        @Override
        public long getRetainedSizeInBytes()
        {
            return loaded().mapToLong(Block::getRetainedSizeInBytes).sum();
        }

        @Override
        public void retainedBytesForEachPart(ObjLongConsumer<Object> consumer)
        {
            loaded().forEach(block -> block.retainedBytesForEachPart(consumer));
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
                blocks[channel] = column(fields.get(channel), rows);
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
            rows = Arrays.stream(positions, offset, offset + size).mapToObj(rows::get).collect(toImmutableList());
            Arrays.setAll(blocks, channel -> blocks[channel] == null ? null : blocks[channel].copyPositions(positions, offset, size));
        }
    }
}
