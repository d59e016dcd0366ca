package io.trinoraster.core.outdb;

import io.trinoraster.core.Grid;
import io.trinoraster.core.Window;

/**
 * A window of one band of a file outside the table.
 *
 * @param overview 0 for full resolution
 * @param band the band's number in the file, from 1
 * @param rescaled whether the file's scale and offset apply to the samples
 * @param fileGrid with the SRID, the whole overview's grid when the reference was made; a file that has another now is not read
 */
public record FileReference(String uri, int overview, Window window, int band, boolean rescaled, Grid fileGrid, int fileSrid)
{
    /**
     * The reference to a window given relative to this one's.
     */
    public FileReference crop(Window part)
    {
        return new FileReference(uri, overview, part.shift(window.x(), window.y()), band, rescaled, fileGrid, fileSrid);
    }
}
