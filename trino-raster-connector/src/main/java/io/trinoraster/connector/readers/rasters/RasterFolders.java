package io.trinoraster.connector.readers.rasters;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.trinoraster.connector.outside.ListedFile;
import io.trinoraster.connector.outside.OutsideFiles;
import io.trinoraster.connector.outside.RasterListing;
import io.trinoraster.connector.readers.FileSet;
import io.trinoraster.core.formats.CubeFormat;
import io.trinoraster.core.formats.zarr.Zarr;
import io.trinoraster.core.io.RasterNames;
import io.trinoraster.core.io.Sidecars;

import java.util.Iterator;
import java.util.Optional;
import java.util.Set;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.util.stream.Collectors.joining;

/**
 * Which files of a folder {@code read_rasters} takes.
 */
final class RasterFolders
{
    static final String TIFF_GLOB = "*.[tT][iI][fF]{,[fF]}";

    private static final int KINDS_SHOWN = 8;
    private static final Set<String> CUBES = ImmutableSet.of("nc", "nc4", "cdf", "zarr");
    private static final Set<String> VECTORS = ImmutableSet.of("shp", "gpkg", "geojson", "fgb");

    private RasterFolders() {}

    /**
     * Without a glob, a folder that holds only other files is an error, since no rows would pass for no data.
     */
    static Iterator<ListedFile> list(OutsideFiles files, FileSet fileSet)
    {
        RasterListing listing = new RasterListing(files, fileSet.location(), fileSet.selection());
        if (listing.hasNext() || listing.otherKinds().isEmpty()) {
            return listing;
        }
        Multiset<String> kinds = Multisets.copyHighestCountFirst(listing.otherKinds());
        if (!fileSet.glob().equals(TIFF_GLOB)) {
            checkLetterCase(fileSet, kinds.elementSet());
            return listing;
        }
        if (Zarr.isStore(files, fileSet.location())) {
            throw CubeFormat.storeIsNoRaster(fileSet.location());
        }
        throw invalid(
                "%s holds no .tif or .tiff file, only %s. %s",
                fileSet.location(),
                kinds.entrySet().stream()
                        .limit(KINDS_SHOWN)
                        .map(kind -> kind.getCount() + " " + (kind.getElement().isEmpty() ? "without extension" : kind.getElement()))
                        .collect(joining(", ")),
                advice(kinds.elementSet()));
    }

    // A glob may rightly match nothing, but hardly when it misses an extension only by its case
    private static void checkLetterCase(FileSet fileSet, Set<String> kinds)
    {
        String ending = fileSet.glob().substring(Sidecars.stem(fileSet.glob()).length());
        if (!kinds.contains(ending)) {
            kinds.stream().filter(ending::equalsIgnoreCase).findFirst().ifPresent(kind -> {
                throw invalid("Nothing in %s matches %s. A glob is case-sensitive, and the files there end in %s", fileSet.location(), fileSet.glob(), kind);
            });
        }
    }

    private static String advice(Set<String> kinds)
    {
        Optional<String> raster = firstOf(kinds, RasterNames.EXTENSIONS).or(() -> firstOf(kinds, ImmutableSet.of("zip", "dat", "img")));
        if (raster.isEmpty() && firstOf(kinds, CUBES).isPresent()) {
            return "Read cubes with read_cube";
        }
        if (raster.isEmpty() && firstOf(kinds, VECTORS).isPresent()) {
            return "Read vectors with read_vectors";
        }
        String kind = raster.or(() -> kinds.stream().filter(other -> !Sidecars.isSidecar(other)).findFirst()).orElse("");
        return "Say which files to read, as in glob => '*%s'".formatted(kind);
    }

    private static Optional<String> firstOf(Set<String> kinds, Set<String> extensions)
    {
        return kinds.stream().filter(kind -> extensions.contains(Sidecars.extension(kind))).findFirst();
    }
}
