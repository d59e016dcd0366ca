package io.trinoraster.core.io;

import com.google.common.base.Ascii;

import java.util.Optional;

import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/**
 * The small text files that GIS programs keep beside a raster.
 */
public final class Sidecars
{
    private static final int MAX_BYTES = 64 << 10;

    private final FileStore store;
    private final String name;

    private Sidecars(FileStore store, String name)
    {
        this.store = requireNonNull(store, "store is null");
        this.name = requireNonNull(name, "name is null");
    }

    /**
     * Asks the store for each sidecar that a format wants.
     */
    public static Sidecars lookedUp(FileStore store, String name)
    {
        return new Sidecars(store, name);
    }

    /**
     * For {@code a.tif}: {@code a.tfw}, {@code a.tifw} or {@code a.wld}, in GDAL's order.
     */
    public Optional<OutsideFile> worldFile()
    {
        String extension = extension(name);
        if (extension.length() < 2) {
            return withExtension("wld");
        }
        return withExtension(extension.charAt(0) + extension.substring(extension.length() - 1) + "w", extension + "w", "wld");
    }

    /**
     * In lower case, and empty if there is none.
     */
    public static String extension(String name)
    {
        return Ascii.toLowerCase(name.substring(min(name.length(), stem(name).length() + 1)));
    }

    private static String stem(String name)
    {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') ? name.substring(0, dot) : name;
    }

    /**
     * The first file that has one of these extensions in place of the raster's own.
     */
    public Optional<OutsideFile> withExtension(String... extensions)
    {
        for (String extension : extensions) {
            Optional<OutsideFile> file = store.findSidecar(stem(name) + "." + extension).or(() -> store.findSidecar(stem(name) + "." + Ascii.toUpperCase(extension)));
            if (file.isPresent()) {
                return file;
            }
        }
        return Optional.empty();
    }

    public static String text(OutsideFile file)
    {
        if (file.length() > MAX_BYTES) {
            throw invalid("%s has %s bytes, more than the %s of a world or projection file", file.name(), file.length(), MAX_BYTES);
        }
        byte[] bytes = new byte[(int) file.length()];
        file.read(0, bytes, 0, bytes.length);
        return new String(bytes, UTF_8);
    }
}
