package io.trinoraster.functions;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.SliceOutput;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Pieces;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import java.util.Arrays;
import java.util.List;

import static io.trinoraster.functions.CoreCalls.call;

/**
 * Rasters are equal if their headers and values are. Bands in outside files are held against each other by their references, unread.
 * The engine needs this even where no query compares rasters: it merges the constants of a UNION, and groups by whole rows for a correlated subquery.
 */
final class RasterEquality
{
    private RasterEquality() {}

    static boolean equal(Raster left, Raster right)
    {
        return left == right || call(() -> Iterables.elementsEqual(parts(left), parts(right)));
    }

    static long hash(Raster raster)
    {
        return call(() -> {
            long hash = 0;
            for (Object part : parts(raster)) {
                hash = 31 * hash + part.hashCode();
            }
            return hash;
        });
    }

    /**
     * Made one by one, as they are compared. Their hashes are the same on every node, which an enum's are not.
     */
    private static Iterable<Object> parts(Raster raster)
    {
        List<Object> header = ImmutableList.of(raster.grid(), raster.crs(), raster.pixelType().ordinal(), raster.tags(), Lists.transform(raster.bands(), RasterEquality::description));
        return Iterables.concat(header, Iterables.concat(Lists.transform(raster.bands(), band -> content(band, raster.grid().window()))));
    }

    // Without the packing, which is only a hint to the codec
    private static List<Object> description(Band band)
    {
        return ImmutableList.of(band.noData(), band.info().scale(), band.info().offset(), band.info().name(), band.info().unit(), band.info().colorTable());
    }

    private static Iterable<Object> content(Band band, Window whole)
    {
        if (band.source().file().isPresent() && SourceSerde.knows(band.source())) {
            SliceOutput reference = new DynamicSliceOutput(band.source().descriptionBytes());
            SourceSerde.write(reference, band.source());
            return ImmutableList.of(reference.slice());
        }
        return Iterables.transform(Pieces.of(whole), piece -> values(band.read(piece)));
    }

    private static Values values(Pixels pixels)
    {
        double[] values = new double[pixels.size()];
        pixels.readValues(0, values.length, values, 0);
        return new Values(values);
    }

    private record Values(double[] values)
    {
        @Override
        public boolean equals(Object other)
        {
            return other instanceof Values(double[] others) && Arrays.equals(values, others);
        }

        @Override
        public int hashCode()
        {
            return Arrays.hashCode(values);
        }
    }
}
