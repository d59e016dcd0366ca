package io.trinoraster.core.outdb;

import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.formats.CubeFormat;
import io.trinoraster.core.formats.zarr.Zarr;
import io.trinoraster.core.geotiff.GeoTiffFormat;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.io.SourceFile;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;
import io.trinoraster.core.sidecars.FileWithSidecars;

import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static io.trinoraster.core.model.RasterException.corrupt;
import static java.util.Objects.requireNonNull;

/**
 * Opens outside raster files and reads references to them, through the node's store and cache. Thread-safe.
 */
public final class OutDbReader
{
    // A value has no context to find its node's reader in. Until the node is configured, nothing is allowed
    private static volatile OutDbReader current = new OutDbReader(OutDbReader::deny, new FileCache(0), 1);

    private final FileAccess access;

    public OutDbReader(FileStore store, FileCache cache, int readAhead)
    {
        this.access = new FileAccess(store, cache, readAhead);
    }

    private static Optional<OutsideFile> deny(String uri)
    {
        throw new RasterException(DENIED, "Location is not in raster.external-locations: " + uri);
    }

    public static OutDbReader current()
    {
        return current;
    }

    public static void install(OutDbReader reader)
    {
        current = requireNonNull(reader, "reader is null");
    }

    public FileAccess access()
    {
        return access;
    }

    public RasterFile open(String uri)
    {
        FileWithSidecars.expect(access.store(), uri);
        return open(access.store().find(uri).orElseThrow(() -> Zarr.isStore(access.store(), uri) ? CubeFormat.storeIsNoRaster(uri) : FileStore.missing(uri)));
    }

    public RasterFile open(OutsideFile file)
    {
        return open(file, Optional.empty());
    }

    /**
     * Where a listing has shown the endings of the file's sidecars, no others are looked for.
     */
    public RasterFile open(OutsideFile file, Optional<List<String>> sidecarEndings)
    {
        Sidecars sidecars = sidecarEndings
                .map(endings -> Sidecars.listed(access.store(), file.name(), endings))
                .orElseGet(() -> Sidecars.lookedUp(access.store(), file.name()));
        return RasterFormats.open(new SourceFile(file, sidecars, access));
    }

    RasterFile open(FileReference reference)
    {
        if (reference.cubeStep().isPresent()) {
            return RasterFormats.openStep(access, reference.uri(), reference.cubeStep().get());
        }
        if (reference.isFromCatalog()) {
            return CatalogReads.open(this, reference.uri());
        }
        if (reference.sidecars()) {
            return open(reference.uri());
        }
        OutsideFile file = access.store().open(reference.uri());
        return RasterFormats.openAlone(new SourceFile(file, Sidecars.lookedUp(access.store(), file.name()), access));
    }

    /**
     * Only GeoTIFFs have their blocks fetched ahead, and to open some other formats is to read them whole.
     */
    Optional<RasterFile> openIfTiff(FileReference reference)
    {
        SourceFile file = new SourceFile(access.store().open(reference.uri()), Sidecars.lookedUp(access.store(), reference.uri()), access);
        return new GeoTiffFormat().recognizes(file) ? Optional.of(open(reference)) : Optional.empty();
    }

    /**
     * Reads a reference's whole window, if the file still is what the reference describes.
     */
    Pixels read(FileReference reference, PixelType type)
    {
        Window window = reference.window();
        Grid grid = reference.fileGrid();
        if (reference.overview() < 0 || reference.band() < 1 || window.x() < 0 || window.y() < 0 || window.width() > grid.width() - window.x() || window.height() > grid.height() - window.y()) {
            throw corrupt("its reference to %s lies outside that file", reference.uri());
        }
        RasterFile file = open(reference);
        if (reference.isFromCatalog()) {
            return CatalogReads.read(file, reference, type);
        }
        Scaling scaling = reference.rescaled() ? Scaling.APPLY : Scaling.KEEP;
        if (reference.overview() > 0 && reference.overview() > file.overviewCount()) {
            throw replaced(file, "it has no overview " + reference.overview());
        }
        if (!grid.matches(file.grid(reference.overview()))) {
            throw replaced(file, "its grid was %s and is %s".formatted(grid, file.grid(reference.overview())));
        }
        checkCrs(reference, file);
        if (reference.band() > file.bands(scaling).size()) {
            throw replaced(file, "it has no band " + reference.band());
        }
        PixelType fileType = file.pixelType(scaling);
        if (fileType != type && fileType.widen(type) != type) {
            throw replaced(file, "its pixels were %s and are %s".formatted(type.plainName(), fileType.plainName()));
        }
        return file.read(reference.overview(), reference.band() - 1, window, scaling).widen(type);
    }

    private static void checkCrs(FileReference reference, RasterFile file)
    {
        Crs was = reference.fileCrs();
        // Format version 1 kept only the SRID
        boolean textUnknown = !reference.sidecars() && was.isNone();
        if ((textUnknown && file.crs().srid() == 0) || CoordinateSystems.same(was, file.crs())) {
            return;
        }
        if (was.srid() != file.crs().srid()) {
            throw replaced(file, "its SRID was %s and is %s".formatted(was.srid(), file.crs().srid()));
        }
        throw replaced(file, "it has another CRS");
    }

    private static RasterException replaced(RasterFile file, String difference)
    {
        return new RasterException(READ_FAILED, "%s is no longer the file that this raster refers to: %s. Load it again".formatted(file.name(), difference));
    }
}
