package io.trinoraster.connector.scan;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.airlift.slice.Slice;
import io.trino.parquet.metadata.ColumnChunkMetadata;
import io.trino.spi.block.Block;
import io.trinoraster.connector.format.StoredField;
import io.trinoraster.core.codec.StoredRow;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.functions.CoreCalls;
import org.apache.parquet.column.Encoding;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

import static io.airlift.slice.Slices.wrappedBuffer;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoraster.core.model.RasterException.corrupt;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/**
 * The pixels of one raster column in one row group. The first read of a band fetches it for all rows whose rasters are still
 * alive, together with the bands that the scan has used elsewhere. So no band is fetched twice, and none outlives its raster.
 * A local file gives most bands in smaller parts, as {@link BandRuns}.
 */
final class RowGroupPixels
        implements StoredRow.Group
{
    // A query that asks for more bands than this, one by one, probably wants them all
    private static final int MAX_SEPARATE_FETCHES = 3;
    // The file's bytes, the reader's block, and the rows' own arrays
    private static final int COPIES = 3;
    private static final int FIELD_COUNT = StoredField.MORE_PIXELS.ordinal() - StoredField.PIXELS_1.ordinal() + 1;
    private static final byte[][] NO_BANDS = {};

    private final ParquetFile file;
    private final ScannedColumn column;
    private final int rowCount;
    private final Map<StoredField, ColumnChunkMetadata> chunks;
    private final BandRuns[] runs = new BandRuns[FIELD_COUNT];
    private final long[] expectedBytes = new long[FIELD_COUNT];
    private final long pixelBytes;
    private final List<WeakReference<Row>> rows = new ArrayList<>();
    private final Set<StoredField> fetched = ConcurrentHashMap.newKeySet();
    private final AtomicInteger fetches = new AtomicInteger();
    private final AtomicBoolean used = new AtomicBoolean();

    RowGroupPixels(ParquetFile file, int rowCount, Map<StoredField, ColumnChunkMetadata> chunks, ScannedColumn column)
    {
        this.file = requireNonNull(file, "file is null");
        this.column = requireNonNull(column, "column is null");
        this.rowCount = rowCount;
        this.chunks = Maps.immutableEnumMap(chunks);
        pixelBytes = bytesOf(chunks.keySet());
        // Rows can share the entries of a dictionary, so each may be as large as all of them
        chunks.forEach((field, chunk) -> expectedBytes[slot(field)] = chunk.getTotalUncompressedSize() / (hasDictionary(chunk) ? 1 : Math.max(1, chunk.getValueCount())));
    }

    /**
     * Call it once, before any row is in use.
     */
    List<StoredRow> createRows()
    {
        List<StoredRow> created = new ArrayList<>(rowCount);
        for (int index = 0; index < rowCount; index++) {
            Row row = new Row(index);
            created.add(row);
            rows.add(new WeakReference<>(row));
        }
        return created;
    }

    @Override
    public long pixelBytes()
    {
        return pixelBytes;
    }

    long bytesOf(Set<StoredField> fields)
    {
        return Sets.intersection(fields, chunks.keySet()).stream().mapToLong(field -> chunks.get(field).getTotalUncompressedSize()).sum();
    }

    /**
     * Fetches the bands that the scan has used so far, unless that was done before.
     */
    void fetch()
    {
        Set<StoredField> usedFields = Sets.intersection(column.usedFields(), chunks.keySet());
        if (fetched.containsAll(usedFields)) {
            return;
        }
        Set<StoredField> wanted = fetches.get() < MAX_SEPARATE_FETCHES ? usedFields : chunks.keySet();
        // A view, which leaves out what another thread fetches while this one waits
        Set<StoredField> missing = Sets.difference(Sets.filter(wanted, field -> !readsInRuns(field)), fetched);
        CoreCalls.run(() -> {
            // Before the lock, since this may wait for a call that waits for the lock
            MemoryBudget.reserveCopies(COPIES * bytesOf(missing));
            synchronized (this) {
                if (!missing.isEmpty()) {
                    read(Sets.immutableEnumSet(missing));
                }
            }
        });
    }

    private void read(Set<StoredField> fields)
    {
        Map<Slice, byte[]> dictionaryEntries = new HashMap<>();
        file.readPixels(column, Maps.toMap(fields, chunks::get), rowCount, (field, firstRow, values) -> {
            Function<Slice, byte[]> copier = hasDictionary(chunks.get(field)) ? value -> copyOnce(value, dictionaryEntries) : Slice::getBytes;
            for (int position = 0; position < values.getPositionCount(); position++) {
                Row row = rows.get(firstRow + position).get();
                if (row != null && !values.isNull(position)) {
                    Block bands = field == StoredField.MORE_PIXELS ? (Block) field.type().getObject(values, position) : values.getRegion(position, 1);
                    row.fields.set(slot(field), copyBands(bands, copier));
                }
            }
        });
        fetched.addAll(fields);
        fetches.incrementAndGet();
    }

    /**
     * Null where the band can only be fetched for the whole row group.
     */
    private synchronized BandRuns runsOf(StoredField field)
    {
        if (runs[slot(field)] == null && readsInRuns(field)) {
            runs[slot(field)] = new BandRuns(file, column, chunks.get(field), rowCount);
        }
        return runs[slot(field)];
    }

    private boolean readsInRuns(StoredField field)
    {
        return !file.isRemote() && chunks.containsKey(field) && BandPlaces.canFind(file.footer().metadata(), chunks.get(field));
    }

    private static byte[][] copyBands(Block values, Function<Slice, byte[]> copier)
    {
        byte[][] bands = new byte[values.getPositionCount()][];
        Arrays.setAll(bands, index -> values.isNull(index) ? null : copier.apply(VARBINARY.getSlice(values, index)));
        return bands;
    }

    private static byte[] copyOnce(Slice value, Map<Slice, byte[]> copies)
    {
        byte[] copy = copies.get(value);
        if (copy == null) {
            copy = value.getBytes();
            copies.put(wrappedBuffer(copy), copy);
        }
        return copy;
    }

    private static boolean hasDictionary(ColumnChunkMetadata chunk)
    {
        return chunk.getEncodings().stream().anyMatch(Encoding::usesDictionary);
    }

    private static int slot(StoredField field)
    {
        return field.ordinal() - StoredField.PIXELS_1.ordinal();
    }

    private final class FieldOfRows
            implements BandRuns.Rows
    {
        private final int slot;

        FieldOfRows(int slot)
        {
            this.slot = slot;
        }

        @Override
        public boolean wants(int position)
        {
            Row row = rows.get(position).get();
            return row != null && row.fields.get(slot) == null;
        }

        @Override
        public void accept(int position, byte[] band)
        {
            Row row = rows.get(position).get();
            if (row != null) {
                row.fields.set(slot, new byte[][] {band});
            }
        }
    }

    private final class Row
            implements StoredRow
    {
        // The bands in each pixel field that was fetched
        private final AtomicReferenceArray<byte[][]> fields = new AtomicReferenceArray<>(FIELD_COUNT);
        private final int position;

        Row(int position)
        {
            this.position = position;
        }

        @Override
        public byte[] band(int number)
        {
            StoredField field = StoredField.pixelsOf(number);
            column.recordUse(field);
            if (!used.get() && used.compareAndSet(false, true)) {
                column.recordUsedGroup();
            }
            if (fields.get(slot(field)) == null) {
                BandRuns fieldRuns = runsOf(field);
                if (fieldRuns == null) {
                    fetch();
                }
                else {
                    CoreCalls.run(() -> fieldRuns.fetch(position, new FieldOfRows(slot(field))));
                }
            }
            byte[][] bands = requireNonNullElse(fields.get(slot(field)), NO_BANDS);
            int index = StoredField.indexInField(number);
            if (index >= bands.length || bands[index] == null) {
                throw corrupt("band %s has neither pixels nor a file", number);
            }
            return bands[index];
        }

        @Override
        public long expectedBytes(int number)
        {
            return expectedBytes[slot(StoredField.pixelsOf(number))];
        }

        @Override
        public Group group()
        {
            return RowGroupPixels.this;
        }
    }
}
