package io.trinoraster.functions.aggregates;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.trinoraster.core.editing.BandEdits;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.Raster;
import io.trinoraster.functions.RasterSerde;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * The rasters of a group by their index, each as its own copy of the serialized form, so that none keeps a page alive.
 */
final class IndexedRasters
{
    private static final int ENTRY_BYTES = 64;

    private final SortedMap<Long, Slice> rasters = new TreeMap<>();
    private long retainedBytes;

    void add(long index, Slice raster)
    {
        if (rasters.putIfAbsent(index, raster) != null) {
            throw invalid("Two rasters of a stack have the index %s", index);
        }
        retainedBytes += ENTRY_BYTES + raster.getRetainedSize();
        Raster.checkBandCount(rasters.size());
        Limits.checkValueSize("A stack of %s rasters".formatted(rasters.size()), retainedBytes);
    }

    void addAll(IndexedRasters other)
    {
        other.rasters.forEach(this::add);
    }

    void appendAll(IndexedRasters other)
    {
        other.rasters.values().forEach(raster -> add(rasters.size(), raster));
    }

    SortedMap<Long, Slice> byIndex()
    {
        return rasters;
    }

    long retainedBytes()
    {
        return retainedBytes;
    }

    /**
     * A gap in the indexes means a missing raster, after which every band would have the wrong number.
     */
    Raster stack()
    {
        List<Long> indexes = ImmutableList.copyOf(rasters.keySet());
        for (int i = 2; i < indexes.size(); i++) {
            if (indexes.get(i) - indexes.get(i - 1) != indexes.get(i - 1) - indexes.get(i - 2)) {
                throw invalid("The indexes of a stack must be evenly spaced, but %s are not. To stack in any order, number the rows with row_number()", indexes.subList(i - 2, i + 1));
            }
        }
        return BandEdits.stack(rasters.values().stream().map(RasterSerde::deserialize).collect(toImmutableList()));
    }
}
