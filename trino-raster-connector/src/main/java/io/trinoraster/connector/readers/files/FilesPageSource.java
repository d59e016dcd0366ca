package io.trinoraster.connector.readers.files;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.IntArrayBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.outside.ListedFile;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.readers.FileSplit;
import io.trinoraster.connector.scan.RasterSourcePage;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.WayOut;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.airlift.slice.Slices.utf8Slice;
import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateTimeEncoding.packDateTimeWithZone;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimeZoneKey.UTC_KEY;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.functions.CoreCalls.call;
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
    private final List<FileColumn> fields;
    private final MemoryContext memory;
    private long completedBytes;
    private long readNanos;
    private boolean finished;

    FilesPageSource(OutsideFiles files, FileSplit split, List<FileColumn> fields, MemoryContext memory)
    {
        this.files = requireNonNull(files, "files is null");
        this.pages = Lists.partition(split.files(), fields.contains(FileColumn.CONTENT) ? 1 : split.files().size()).iterator();
        this.fields = ImmutableList.copyOf(fields);
        this.memory = requireNonNull(memory, "memory is null");
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        // Only after the last page, since the engine takes the bytes read from a source that it still asks for pages
        finished = !pages.hasNext();
        return finished ? null : lazyPage(pages.next());
    }

    private SourcePage lazyPage(List<ListedFile> rows)
    {
        // The page beneath holds only row numbers, and so tells which files the filter has kept
        Block numbers = new IntArrayBlock(rows.size(), Optional.empty(), IntStream.range(0, rows.size()).toArray());
        return new RasterSourcePage(SourcePage.create(numbers), Lists.transform(fields, field -> kept -> column(field, select(rows, kept.getBlock(0)))));
    }

    private static List<ListedFile> select(List<ListedFile> rows, Block numbers)
    {
        return IntStream.range(0, numbers.getPositionCount()).mapToObj(position -> rows.get(INTEGER.getInt(numbers, position))).collect(toImmutableList());
    }

    private Block column(FileColumn field, List<ListedFile> rows)
    {
        if (field == FileColumn.CONTENT && rows.size() == 1) {
            return call(() -> content(rows.getFirst()));
        }
        BlockBuilder values = field.type().createBlockBuilder(null, rows.size());
        for (ListedFile file : rows) {
            switch (field) {
                case PATH -> VARCHAR.writeSlice(values, utf8Slice(file.uri()));
                case LENGTH -> BIGINT.writeLong(values, file.length());
                case MODIFICATION_TIME -> TIMESTAMP_TZ_MILLIS.writeLong(values, packDateTimeWithZone(file.modificationMillis(), UTC_KEY));
                case CONTENT -> throw new IllegalArgumentException("Not a column of the listing: " + field);
            }
        }
        return values.build();
    }

    private Block content(ListedFile file)
    {
        Limits.reserveResult("The file " + file.uri(), file.length(), WayOut.NOT_AS_BYTES);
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
}
