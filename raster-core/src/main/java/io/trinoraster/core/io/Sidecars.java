package io.trinoraster.core.io;

import com.google.common.collect.ImmutableList;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static com.google.common.base.Ascii.toLowerCase;
import static com.google.common.base.Ascii.toUpperCase;
import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trinoraster.core.model.RasterException.invalid;
import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/**
 * The files that GIS programs keep beside a raster. Each is known by its ending: what follows the raster's name without its extension.
 */
public final class Sidecars
{
    private static final int MAX_TEXT_BYTES = 64 << 10;
    private static final Pattern ENDING = Pattern.compile("(\\.(aux\\.xml|msk|ovr|hdr|prj|rpb|wld|(?!(raw|ecw)$)(\\w{2}|tiff?|jp2|png|jpe?g|bi[lp]|bsq|flt|img|dat)w)){1,3}|_rpc\\.txt", Pattern.CASE_INSENSITIVE);
    private static final Pattern ANY_ENDING = Pattern.compile("(" + ENDING + ")$", Pattern.CASE_INSENSITIVE);

    private final FileStore store;
    private final String name;
    private final Optional<List<String>> listedEndings;

    private Sidecars(FileStore store, String name, Optional<List<String>> listedEndings)
    {
        this.store = requireNonNull(store, "store is null");
        this.name = requireNonNull(name, "name is null");
        this.listedEndings = listedEndings;
    }

    /**
     * Asks the store for each sidecar that is wanted.
     */
    public static Sidecars lookedUp(FileStore store, String name)
    {
        return new Sidecars(store, name, Optional.empty());
    }

    /**
     * Asks the store only for those that {@link #endings} found in a listing.
     */
    public static Sidecars listed(FileStore store, String name, List<String> endings)
    {
        return new Sidecars(store, name, Optional.of(ImmutableList.copyOf(endings)));
    }

    /**
     * The endings of a file's sidecars among the names around it.
     */
    public static List<String> endings(String name, NavigableSet<String> names)
    {
        String stem = stem(name);
        return Stream.of(".", "_rpc", "_RPC")
                .flatMap(start -> names.subSet(stem + start, stem + start + Character.MAX_VALUE).stream())
                .filter(other -> !other.equals(name) && (isEnding(other, stem) || isEnding(other, name)))
                .map(other -> other.substring(stem.length()))
                .collect(toImmutableList());
    }

    public static boolean isSidecar(String name)
    {
        return ANY_ENDING.matcher(name).find();
    }

    private static boolean isEnding(String other, String start)
    {
        return other.startsWith(start) && ENDING.matcher(other).region(start.length(), other.length()).matches();
    }

    /**
     * The sidecars of one of these sidecars.
     */
    public Sidecars of(OutsideFile sidecar)
    {
        int longer = stem(sidecar.name()).length() - stem(name).length();
        return new Sidecars(store, sidecar.name(), listedEndings.map(endings -> endings.stream()
                .filter(ending -> (stem(name) + ending).startsWith(sidecar.name()))
                .map(ending -> ending.substring(longer))
                .collect(toImmutableList())));
    }

    /**
     * For {@code a.tif}: {@code a.tfw}, {@code a.tifw} or {@code a.wld}, in GDAL's order.
     */
    public Optional<OutsideFile> worldFile()
    {
        String extension = extension(name);
        if (extension.length() < 2) {
            return withEnding(".wld");
        }
        return withEnding("." + extension.charAt(0) + extension.substring(extension.length() - 1) + "w")
                .or(() -> withEnding("." + extension + "w"))
                .or(() -> withEnding(".wld"));
    }

    /**
     * The file with this ending in place of the raster's extension, in small or in capital letters.
     */
    public Optional<OutsideFile> withEnding(String ending)
    {
        return find(ending).or(() -> find(toUpperCase(ending)));
    }

    /**
     * The file that adds this to the raster's whole name. GDAL and ArcGIS add small letters.
     */
    public Optional<OutsideFile> appending(String suffix)
    {
        return find(name.substring(stem(name).length()) + suffix);
    }

    private Optional<OutsideFile> find(String ending)
    {
        if (listedEndings.isEmpty()) {
            return store.findSidecar(stem(name) + ending);
        }
        return listedEndings.get().stream().filter(ending::equalsIgnoreCase).findFirst().flatMap(listed -> store.find(stem(name) + listed));
    }

    /**
     * In lower case, and empty if there is none.
     */
    public static String extension(String name)
    {
        return toLowerCase(name.substring(min(name.length(), stem(name).length() + 1)));
    }

    /**
     * The name without its extension.
     */
    public static String stem(String name)
    {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') ? name.substring(0, dot) : name;
    }

    public static String text(OutsideFile file)
    {
        return text(file, MAX_TEXT_BYTES);
    }

    public static String text(OutsideFile file, int maxBytes)
    {
        if (file.length() > maxBytes) {
            throw invalid("%s has %s bytes, more than the %s of such a file", file.name(), file.length(), maxBytes);
        }
        return file.length() == 0 ? "" : new String(file.read(0, (int) file.length()), UTF_8);
    }
}
