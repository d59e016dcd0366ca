package io.trinoraster.core.formats.zarr;

import com.google.common.base.CharMatcher;
import com.google.common.base.Equivalence;
import com.google.common.collect.ImmutableList;
import io.trinoraster.core.cubes.Cube;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.io.FileAccess;
import io.trinoraster.core.io.FileStore;
import io.trinoraster.core.io.OutsideFile;

import java.util.List;
import java.util.Optional;

import static io.trinoraster.core.cubes.arrays.Refusals.guard;

/**
 * Opens stores of Zarr's formats 2 and 3.
 */
public final class Zarr
{
    // In the order in which they are looked for
    private static final List<String> ROOT_FILES = ImmutableList.of(ZarrStore.NODE, ZarrStore.CONSOLIDATED, ZarrStore.GROUP, ZarrStore.ARRAY);

    private Zarr() {}

    /**
     * Empty if the location is no store.
     */
    public static Optional<Cube> open(FileAccess access, String uri)
    {
        String folder = CharMatcher.is('/').trimTrailingFrom(uri);
        return root(access.store(), folder).map(root -> {
            CubeCache cache = cache(access, root);
            return new Cube(contents(new ZarrStore(access, folder, cache), root), cache);
        });
    }

    public static boolean isStore(FileStore files, String uri)
    {
        return root(files, CharMatcher.is('/').trimTrailingFrom(uri)).isPresent();
    }

    private static Optional<OutsideFile> root(FileStore files, String folder)
    {
        return ROOT_FILES.stream().flatMap(name -> files.findSidecar(folder + "/" + name).stream()).findFirst();
    }

    // A store can change without its root, so what is known of it lasts only as long as this look-up of the root: one query
    private static CubeCache cache(FileAccess access, OutsideFile root)
    {
        return CubeCache.of(access, root, Equivalence.identity().wrap(root));
    }

    private static ZarrContents contents(ZarrStore store, OutsideFile root)
    {
        return store.cache().get(
                store.uri(),
                ZarrContents.class,
                () -> guard(store.uri(), () -> new ZarrContents(store, root, () -> parent(store))),
                _ -> root.length() * ZarrStore.MEMORY_PER_BYTE);
    }

    /**
     * Empty too where the folder above is no allowed location.
     */
    private static Optional<ZarrContents> parent(ZarrStore store)
    {
        FileAccess access = store.access();
        String folder = store.uri().substring(0, store.uri().lastIndexOf('/') + 1);
        // Nothing lies above a bucket or a host
        if (folder.isEmpty() || folder.endsWith("//")) {
            return Optional.empty();
        }
        String uri = folder.substring(0, folder.length() - 1);
        return root(access.store(), uri).map(root -> new ZarrContents(new ZarrStore(access, uri, cache(access, root)), root, Optional::empty));
    }
}
