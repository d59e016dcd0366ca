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

    public FileSelection(String pattern, Depth depth)
    {
        this.glob = new Glob(pattern);
        this.depth = requireNonNull(depth, "depth is null");
        this.matchesPaths = pattern.contains("/");
        // As in a shell, only a pattern that spells the dot finds hidden names
        this.wantsHidden = isHidden(pattern);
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
        int slash = path.lastIndexOf('/');
        if ((slash >= 0 && depth == Depth.FOLDER) || (isHidden(path) && !wantsHidden)) {
            return false;
        }
        return glob.matches(matchesPaths ? path : path.substring(slash + 1));
    }
}
