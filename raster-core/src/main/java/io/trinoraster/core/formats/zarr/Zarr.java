package io.trinoraster.core.formats.zarr;

import com.google.common.base.CharMatcher;
import com.google.common.base.Equivalence;
import com.google.common.collect.ImmutableList;
import io.trinoraster.core.cubes.Cube;
import io.trinoraster.core.cubes.arrays.CubeCache;
import io.trinoraster.core.io.FileAccess;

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
        return ROOT_FILES.stream().flatMap(name -> access.store().findSidecar(folder + "/" + name).stream()).findFirst().map(root -> {
            // A store can change without its root, so what is known of it lasts only as long as this look-up of the root: one query
            CubeCache cache = CubeCache.of(access, root, Equivalence.identity().wrap(root));
            ZarrStore store = new ZarrStore(access, folder, cache);
            return new Cube(cache.get(folder, ZarrContents.class, () -> guard(folder, () -> new ZarrContents(store, root)), _ -> root.length() * ZarrStore.MEMORY_PER_BYTE), cache);
        });
    }
}
