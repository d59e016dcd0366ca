package io.trinoraster.connector.readers.cubes;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.MapBlockBuilder;
import io.trino.spi.connector.ConnectorPageSource;
import io.trino.spi.connector.MemoryContext;
import io.trino.spi.connector.SourcePage;
import io.trinoraster.connector.readers.cubes.SlabRows.Row;
import io.trinoraster.core.cubes.Layer;
import io.trinoraster.core.cubes.Slab;
import io.trinoraster.core.cubes.cf.CubeTime;
import io.trinoraster.core.formats.CubeFormat;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.outdb.OutDbReader;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static io.trinoraster.functions.CoreCalls.call;
import static io.trinoraster.functions.RasterType.RASTER;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * The rows of {@code read_cube}.
 */
final class CubePageSource
        implements ConnectorPageSource
{
    private static final long PAGE_NANOS = MILLISECONDS.toNanos(200);

    private final CubeSplit split;
    private final CubeOptions options;
    private final CubeFilter filter;
    private final List<CubeColumn> fields;
    private final MemoryContext memory;
    private final PageBuilder page;
    // Those of the last page, whose pixels are read after it has been handed on. The last may have more rows
    private final List<Slab> slabs = new ArrayList<>();

    private LayerSelection selection;
    private SlabRows slabRows;
    private long nextSlab;
    private Iterator<Row> rows = Collections.emptyIterator();
    private long completedBytes;
    private long readNanos;
    private boolean finished;

    CubePageSource(CubeSplit split, CubeOptions options, CubeFilter filter, List<CubeColumn> fields, MemoryContext memory)
    {
        this.split = requireNonNull(split, "split is null");
        this.options = requireNonNull(options, "options is null");
        this.filter = requireNonNull(filter, "filter is null");
        this.fields = ImmutableList.copyOf(fields);
        this.memory = requireNonNull(memory, "memory is null");
        this.page = new PageBuilder(Lists.transform(fields, CubeColumn::type));
        this.nextSlab = split.firstSlab();
    }

    @Override
    public SourcePage getNextSourcePage()
    {
        long start = System.nanoTime();
        memory.setBytes(slabs.stream().mapToLong(Slab::retainedBytes).sum());
        boolean more = call(rows::hasNext);
        release(more ? slabs.size() - 1 : slabs.size());
        while ((more || nextSlab < split.endSlab()) && !page.isFull() && System.nanoTime() - start < PAGE_NANOS) {
            // A page that ends one large slab does not start the next, so that two are never held
            if (!more && !page.isEmpty() && slabs.stream().anyMatch(slab -> slab.retainedBytes() > 0)) {
                break;
            }
            more = call(this::advance);
        }
        readNanos += System.nanoTime() - start;
        if (page.isEmpty()) {
            finished = !more && nextSlab == split.endSlab();
            return null;
        }
        Page result = page.build();
        page.reset();
        return SourcePage.create(result);
    }

    private boolean advance()
    {
        Cancellation.poll();
        if (selection == null) {
            open();
        }
        else if (rows.hasNext()) {
            append(rows.next());
        }
        else {
            long number = nextSlab++;
            long[] steps = selection.wantedSteps(number);
            if (steps.length > 0 && selection.wantsArea(number)) {
                slabs.add(selection.plan().open(number, steps));
                rows = slabRows.of(number, slabs.getLast(), steps);
            }
        }
        return rows.hasNext();
    }

    private void open()
    {
        Layer layer = CubeFormat.open(OutDbReader.current().access(), split.uri()).orElseThrow(this::changed).layer(split.variable());
        LayerSelection opened = LayerSelection.of(layer, options, filter);
        if (layer.stepCount() != split.steps() || opened.plan().count() != split.slabs()) {
            throw changed();
        }
        slabRows = new SlabRows(opened, options.outDb() || !fields.contains(CubeColumn.RAST), split.destination());
        selection = opened;
    }

    private RasterException changed()
    {
        return new RasterException(READ_FAILED, "Cannot read %s: it changed while the query was reading it".formatted(split.uri()));
    }

    private void append(Row row)
    {
        page.declarePosition();
        Optional<CubeTime> time = selection.steps().time(row.step());
        for (int channel = 0; channel < fields.size(); channel++) {
            BlockBuilder values = page.getBlockBuilder(channel);
            switch (fields.get(channel)) {
                case PATH -> VARCHAR.writeString(values, split.uri());
                case VARIABLE -> VARCHAR.writeString(values, split.variable());
                case TIME -> time.ifPresentOrElse(present -> TIMESTAMP_MICROS.writeLong(values, present.epochMicros()), values::appendNull);
                case TIME_LABEL -> time.ifPresentOrElse(present -> VARCHAR.writeString(values, present.label()), values::appendNull);
                case COORDINATES -> appendCoordinates((MapBlockBuilder) values, selection.steps().coordinates(row.step()));
                case X -> INTEGER.writeLong(values, row.tile().x());
                case Y -> INTEGER.writeLong(values, row.tile().y());
                case RAST -> RASTER.writeObject(values, row.tile().raster());
            }
        }
    }

    private static void appendCoordinates(MapBlockBuilder map, Map<String, Double> coordinates)
    {
        map.buildEntry((keys, values) -> coordinates.forEach((name, value) -> {
            VARCHAR.writeString(keys, name);
            if (value.isNaN()) {
                values.appendNull();
            }
            else {
                DOUBLE.writeDouble(values, value);
            }
        }));
    }

    private void release(int count)
    {
        List<Slab> done = slabs.subList(0, count);
        for (Slab slab : done) {
            completedBytes += slab.decodedBytes();
            slab.release();
        }
        done.clear();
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
        release(slabs.size());
        memory.setBytes(0);
    }
}
