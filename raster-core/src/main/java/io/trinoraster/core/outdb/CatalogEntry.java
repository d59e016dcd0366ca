package io.trinoraster.core.outdb;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.BandInfo;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.outdb.FileReference.CatalogValues;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;

/**
 * What a catalog says of a raster file. Where that is a whole header, the file need not be opened until its pixels are read.
 */
public record CatalogEntry(String uri, Optional<Grid> grid, Optional<Crs> crs, Optional<PixelType> type, List<BandEntry> bands)
{
    public record BandEntry(CatalogValues values, Optional<String> name, Optional<String> unit)
    {
        public static final BandEntry UNKNOWN = new BandEntry(CatalogValues.NONE, Optional.empty(), Optional.empty());

        BandInfo over(BandInfo own)
        {
            BandInfo merged = values.over(own);
            return new BandInfo(merged.noData(), merged.scale(), merged.offset(), name.or(own::name), unit.or(own::unit), own.colorTable());
        }
    }

    public CatalogEntry
    {
        bands = ImmutableList.copyOf(bands);
    }

    public boolean isPlaced()
    {
        return grid.isPresent() && crs.isPresent();
    }

    public boolean isWholeHeader()
    {
        return isPlaced() && type.isPresent() && !bands.isEmpty();
    }

    /**
     * The out-db raster on the catalog's word alone.
     */
    public Raster refer(Scaling scaling)
    {
        List<BandInfo> infos = bands.stream().map(band -> band.over(BandInfo.PLAIN)).collect(toImmutableList());
        return refer(grid.orElseThrow(), crs.orElseThrow(), type.orElseThrow(), infos, bands, ImmutableMap.of(), scaling);
    }

    /**
     * The out-db raster with the file's own grid, type and bands, and the catalog's nodata, scale and offset over the file's.
     */
    public Raster open(Scaling scaling)
    {
        RasterFile file = CatalogReads.open(OutDbReader.current(), uri);
        List<BandInfo> own = file.storedBands();
        List<BandEntry> entries = entriesFor(own.size());
        List<BandInfo> infos = IntStream.range(0, own.size()).mapToObj(band -> entries.get(band).over(own.get(band))).collect(toImmutableList());
        return refer(
                CatalogReads.hasGrid(file) ? file.grid(0) : grid.orElse(file.grid(0)),
                file.crs().isNone() ? crs.orElse(Crs.NONE) : file.crs(),
                file.storedType(),
                infos,
                entries,
                file.tags(),
                scaling);
    }

    private List<BandEntry> entriesFor(int count)
    {
        if (bands.size() == count) {
            return bands;
        }
        List<CatalogValues> values = bands.stream().map(BandEntry::values).distinct().toList();
        if (values.size() > 1) {
            throw invalid("The catalog gives different values for %s bands of %s, which has %s. Read it without them by RS_FromPath(href)", bands.size(), uri, count);
        }
        return Collections.nCopies(count, values.isEmpty() ? BandEntry.UNKNOWN : new BandEntry(values.getFirst(), Optional.empty(), Optional.empty()));
    }

    private Raster refer(Grid fileGrid, Crs fileCrs, PixelType storedType, List<BandInfo> infos, List<BandEntry> entries, Map<String, String> tags, Scaling scaling)
    {
        boolean scales = scaling.appliesTo(infos);
        PixelType pixelType = scales ? PixelType.FLOAT64 : storedType;
        List<Band> references = new ArrayList<>();
        for (BandInfo info : infos) {
            CatalogValues stated = entries.get(references.size()).values();
            CatalogValues values = new CatalogValues(OptionalDouble.of(info.noData().orElse(Double.NaN)), stated.scale(), stated.offset());
            FileReference reference = new FileReference(uri, 0, fileGrid.window(), references.size() + 1, scaling == Scaling.APPLY, fileGrid, fileCrs, false, Optional.empty(), values);
            references.add(new Band(scales ? Scaling.applied(info, storedType) : info, new OutDbPixels(reference, pixelType)));
        }
        return new Raster(fileGrid, fileCrs, pixelType, references, tags);
    }
}
