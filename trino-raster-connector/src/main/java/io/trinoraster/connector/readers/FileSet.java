package io.trinoraster.connector.readers;

import io.trinoraster.connector.outside.FileSelection;

/**
 * The files that a table function was asked for: one file, or those of a folder that match.
 */
public record FileSet(String location, String glob, boolean subfolders)
{
    public FileSelection selection()
    {
        return new FileSelection(glob, subfolders ? FileSelection.Depth.SUBFOLDERS : FileSelection.Depth.FOLDER);
    }

    @Override
    public String toString()
    {
        return "%s, glob %s".formatted(location, glob);
    }
}
