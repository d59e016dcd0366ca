package io.trinoraster.connector.outside;

import static java.util.Objects.requireNonNull;

/**
 * Which files of a folder a query wants. Paths are relative to that folder.
 */
public final class FileSelection
{
    public enum Depth
    {
        FOLDER, SUBFOLDERS
    }

    private final Glob glob;
    private final Depth depth;
    private final boolean matchesPaths;
    private final boolean wantsHidden;
    private final boolean listsOthers;

    public FileSelection(String pattern, Depth depth)
    {
        this.glob = new Glob(pattern);
        this.depth = requireNonNull(depth, "depth is null");
        this.matchesPaths = pattern.contains("/");
        // As in a shell, only a pattern that spells the dot finds hidden names
        this.wantsHidden = isHidden(pattern);
        this.listsOthers = false;
    }

    private FileSelection(FileSelection wanted)
    {
        this.glob = wanted.glob;
        this.depth = wanted.depth;
        this.matchesPaths = wanted.matchesPaths;
        this.wantsHidden = wanted.wantsHidden;
        this.listsOthers = true;
    }

    /**
     * Also lists the files that the glob does not match, of which only the names count.
     */
    FileSelection withOthers()
    {
        return new FileSelection(this);
    }

    private static boolean isHidden(String path)
    {
        return path.startsWith(".") || path.contains("/.");
    }

    boolean entersFolder(String path)
    {
        return depth == Depth.SUBFOLDERS && (wantsHidden || !isHidden(path));
    }

    boolean selects(String path)
    {
        if ((path.contains("/") && depth == Depth.FOLDER) || (isHidden(path) && !wantsHidden)) {
            return false;
        }
        return listsOthers || matches(path);
    }

    boolean matches(String path)
    {
        return glob.matches(matchesPaths ? path : path.substring(path.lastIndexOf('/') + 1));
    }
}
