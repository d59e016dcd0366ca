package io.trinoraster.core.outdb;

import com.google.common.util.concurrent.Striped;
import io.trinoraster.core.crs.CoordinateSystems;
import io.trinoraster.core.formats.AsciiGridReader;
import io.trinoraster.core.geotiff.GeoTiff;
import io.trinoraster.core.io.ByteSource;
import io.trinoraster.core.io.FileCache;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;
import io.trinoraster.core.io.RangeReader;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.io.Scaling;
import io.trinoraster.core.io.Sidecars;
import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Crs;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.RasterException;
import io.trinoraster.core.model.Window;

import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;

import static io.trinoraster.core.model.RasterException.Kind.DENIED;
import static io.trinoraster.core.model.RasterException.Kind.READ_FAILED;
import static io.trinoraster.core.model.RasterException.corrupt;
import static java.util.Objects.requireNonNull;

/**
 * Opens outside raster files and reads references to them, through the node's store and cache. Thread-safe.
 */
public final class OutDbReader
{
    private static final String ASCII_GRID_EXTENSION = "asc";
    private static final int LOCK_STRIPES = 1024;

    // A value has no context to find its node's reader in. Until the node is configured, nothing is allowed
    private static volatile OutDbReader current = new OutDbReader(OutDbReader::deny, new FileCache(0), 1);

    private final FileStore store;
    private final FileCache cache;
    private final int readAhead;
    private final Striped<Lock> openings = Striped.lazyWeakLock(LOCK_STRIPES);

    /**
     * The cache's key for what a file's header and its sidecar, if any, say together.
     */
    private record Header(Optional<String> sidecar) {}

    private record Weighed<T>(T value, long bytes) {}

    public OutDbReader(FileStore store, FileCache cache, int readAhead)
    {
        this.store = requireNonNull(store, "store is null");
        this.cache = requireNonNull(cache, "cache is null");
        this.readAhead = readAhead;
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

    public RasterFile open(String uri)
    {
        return open(store.open(uri));
    }

    public RasterFile open(OutsideFile file)
    {
        if (isAsciiGrid(file.name())) {
            Optional<OutsideFile> projection = Sidecars.projection(store, file.name());
            return header(file, projection, RasterFile.class, () -> {
                RasterFile parsed = parseAsciiGrid(new RangeReader(file, cache, readAhead), projection);
                return new Weighed<>(parsed, parsed.grid(0).size() * parsed.pixelType(Scaling.KEEP).bytes());
            });
        }
        GeoTiff parsed = header(file, Optional.empty(), GeoTiff.class, () -> weigh(GeoTiff.parse(new RangeReader(file, cache, readAhead))));
        Optional<OutsideFile> worldFile = worldFile(parsed);
        GeoTiff tiff = worldFile.isEmpty() ? parsed : header(file, worldFile, GeoTiff.class, () -> weigh(place(parsed, worldFile)));
        return new TiffRasterFile(tiff, new CachedBlocks(file, tiff, cache, readAhead));
    }

    /**
     * Opens a file whose bytes are at hand and are read once, so that it leaves the cache alone.
     */
    public RasterFile openUncached(ByteSource content)
    {
        if (isAsciiGrid(content.name())) {
            return parseAsciiGrid(content, Sidecars.projection(store, content.name()));
        }
        GeoTiff parsed = GeoTiff.parse(content);
        GeoTiff tiff = place(parsed, worldFile(parsed));
        return new TiffRasterFile(tiff, tiff.blocksFrom(content));
    }

    private static boolean isAsciiGrid(String name)
    {
        return Sidecars.extension(name).equals(ASCII_GRID_EXTENSION);
    }

    private static RasterFile parseAsciiGrid(ByteSource source, Optional<OutsideFile> projection)
    {
        Raster raster = AsciiGridReader.read(source);
        Crs crs = projection.map(Sidecars::text).map(String::strip).filter(text -> !text.isEmpty()).map(OutDbReader::parseProjection).orElse(raster.crs());
        return new ParsedRasterFile(source.name(), raster.relabel(raster.grid(), crs));
    }

    private static Crs parseProjection(String text)
    {
        try {
            return CoordinateSystems.parse(text);
        }
        catch (RasterException _) {
            // Such as ArcInfo's older keywords. The pixels stay usable, and a spatial use fails naming the text
            return Crs.ofText(text);
        }
    }

    private Optional<OutsideFile> worldFile(GeoTiff tiff)
    {
        return tiff.isGeoreferenced() ? Optional.empty() : Sidecars.worldFile(store, tiff.name());
    }

    private static GeoTiff place(GeoTiff tiff, Optional<OutsideFile> worldFile)
    {
        return worldFile.map(Sidecars::text).map(tiff::withWorldFile).orElse(tiff);
    }

    private static Weighed<GeoTiff> weigh(GeoTiff tiff)
    {
        return new Weighed<>(tiff, tiff.retainedBytes());
    }

    private <T> T header(OutsideFile file, Optional<OutsideFile> sidecar, Class<T> type, Supplier<Weighed<T>> parser)
    {
        Header key = new Header(sidecar.map(present -> present.name() + " " + present.version()));
        T header = cache.get(file, key, type);
        if (header == null) {
            // The threads that start on one file's tiles wait for one of them, but share none of its failures
            Lock lock = openings.get(file.name());
            acquire(lock);
            try {
                header = cache.get(file, key, type);
                if (header == null) {
                    cache.headers().miss();
                    Weighed<T> parsed = parser.get();
                    cache.put(file, key, parsed.value(), parsed.bytes());
                    return parsed.value();
                }
            }
            finally {
                lock.unlock();
            }
        }
        cache.headers().hit();
        return header;
    }

    private static void acquire(Lock lock)
    {
        try {
            lock.lockInterruptibly();
        }
        catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw Cancellation.cancelled();
        }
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
        RasterFile file = open(reference.uri());
        Scaling scaling = reference.rescaled() ? Scaling.APPLY : Scaling.KEEP;
        if (reference.overview() > file.overviewCount()) {
            throw replaced(file, "it has no overview " + reference.overview());
        }
        if (!grid.matches(file.grid(reference.overview()))) {
            throw replaced(file, "its grid was %s and is %s".formatted(grid, file.grid(reference.overview())));
        }
        if (reference.fileCrs().srid() != file.crs().srid()) {
            throw replaced(file, "its SRID was %s and is %s".formatted(reference.fileCrs().srid(), file.crs().srid()));
        }
        if (reference.band() > file.bands(scaling).size()) {
            throw replaced(file, "it has no band " + reference.band());
        }
        PixelType fileType = file.pixelType(scaling);
        if (fileType != type && fileType.widen(type) != type) {
            throw replaced(file, "its pixels were %s and are %s".formatted(type.plainName(), fileType.plainName()));
        }
        return file.read(reference.overview(), reference.band() - 1, window, scaling).widen(type);
    }

    private static RasterException replaced(RasterFile file, String difference)
    {
        return new RasterException(READ_FAILED, "%s is no longer the file that this raster refers to: %s. Load it again".formatted(file.name(), difference));
    }
}
