package io.trinoraster.connector.outside;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;

import java.util.Iterator;

import static io.trinoraster.core.model.RasterException.invalid;

/**
 * Finds the folders that are one thing each, as a Zarr store is, without listing the many files inside them.
 */
public final class StoreFolders
{
    // Links can make a local tree endless
    private static final int MAX_DEPTH = 32;

    private StoreFolders() {}

    /**
     * The locations of the selected folders under one whose names have this ending, found as the iterator advances.
     */
    public static Iterator<String> list(OutsideFiles files, String uri, FileSelection selection, String ending)
    {
        FileLocation root = FileLocation.parse(uri);
        Traverser<String> tree = Traverser.forTree(path -> {
            if (!path.isEmpty() && (path.endsWith(ending) || !selection.entersFolder(path))) {
                return ImmutableList.of();
            }
            if (CharMatcher.is('/').countIn(path) >= MAX_DEPTH) {
                throw invalid("The folders under %s are nested more than %s deep. Pass subfolders => false, or a location further down", root, MAX_DEPTH);
            }
            return Lists.transform(files.folders(path.isEmpty() ? uri : root.child(path).toString()), name -> path.isEmpty() ? name : path + "/" + name);
        });
        Iterator<String> stores = Iterators.filter(tree.depthFirstPreOrder("").iterator(), path -> path.endsWith(ending) && selection.selects(path));
        return Iterators.transform(stores, path -> root.child(path).toString());
    }
}
