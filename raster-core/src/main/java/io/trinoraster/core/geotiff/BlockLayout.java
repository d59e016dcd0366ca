package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.Raster;
import io.trinoraster.core.model.Window;

import static io.trinoraster.core.geotiff.TiffException.damaged;
import static io.trinoraster.core.geotiff.TiffException.refused;
import static java.lang.Math.ceilDiv;
import static java.lang.Math.clamp;
import static java.lang.Math.min;

/**
 * How an image is cut into blocks, and where each lies in the file. Uncompressed strips can be
 * read from any row, so they are joined or cut into blocks of a size that suits a cache.
 */
final class BlockLayout
{
    static final int SEPARATE_PLANES = 2;

    private static final int PLAIN_BLOCK_BYTES = 256 * 1024;

    private final int width;
    private final int height;
    private final int bands;
    private final int bandsPerBlock;
    private final int blockWidth;
    private final int blockHeight;
    private final long rowBytes;
    private final int across;
    private final int down;
    // The height of the file's own tiles or strips, which the offsets and lengths describe
    private final int storedHeight;
    private final long[] offsets;
    private final long[] lengths;
    private final boolean uncompressed;

    BlockLayout(Directory directory, SampleFormat format, Compression compression)
    {
        width = directory.size(Tag.IMAGE_WIDTH);
        height = directory.size(Tag.IMAGE_LENGTH);
        long samplesPerPixel = directory.integer(Tag.SAMPLES_PER_PIXEL, 1);
        if (samplesPerPixel < 1 || samplesPerPixel > Raster.MAX_BANDS) {
            throw refused("it has %s bands, and a raster has 1 to %s", samplesPerPixel, Raster.MAX_BANDS);
        }
        bands = (int) samplesPerPixel;
        bandsPerBlock = directory.integer(Tag.PLANAR_CONFIGURATION, 1) == SEPARATE_PLANES ? 1 : bands;
        uncompressed = compression == Compression.NONE;

        boolean tiled = directory.has(Tag.TILE_WIDTH);
        blockWidth = tiled ? directory.size(Tag.TILE_WIDTH) : width;
        int rows = tiled ? directory.size(Tag.TILE_LENGTH) : stripHeight(directory);
        rowBytes = format.rowBytes((long) blockWidth * bandsPerBlock);
        across = ceilDiv(width, blockWidth);

        // Some writers put the positions of tiles in the tags for strips
        long[] starts = directory.integers(directory.has(Tag.TILE_OFFSETS) ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS);
        long[] counts = directory.integers(directory.has(Tag.TILE_BYTE_COUNTS) ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS);
        double needed = (double) across * ceilDiv(height, rows) * planes();
        if (starts.length < needed || counts.length < needed) {
            throw damaged("an image of %s x %s pixels needs %.0f blocks, but lists %s", width, height, needed, min(starts.length, counts.length));
        }
        checkBlocks(directory.input(), starts, counts, (int) needed, rows);

        if (uncompressed && !tiled && areAdjacent(starts, counts, rows)) {
            offsets = new long[planes()];
            lengths = new long[planes()];
            for (int plane = 0; plane < offsets.length; plane++) {
                offsets[plane] = starts[plane * ceilDiv(height, rows)];
                lengths[plane] = height * rowBytes;
            }
            storedHeight = height;
        }
        else {
            offsets = starts;
            lengths = counts;
            storedHeight = rows;
        }
        blockHeight = uncompressed && !tiled ? plainBlockHeight() : storedHeight;
        down = ceilDiv(height, blockHeight);
        if ((double) across * down * planes() > Integer.MAX_VALUE) {
            throw damaged("an image of %s x %s pixels has too many blocks", width, height);
        }
    }

    private int stripHeight(Directory directory)
    {
        long rows = directory.integer(Tag.ROWS_PER_STRIP, height);
        return rows < 1 ? height : (int) min(rows, height);
    }

    private void checkBlocks(TiffInput input, long[] starts, long[] counts, int blocks, int rows)
    {
        int storedDown = ceilDiv(height, rows);
        for (int i = 0; i < blocks; i++) {
            if (counts[i] == 0) {
                continue;
            }
            if (uncompressed) {
                int visibleRows = min(rows, height - i / across % storedDown * rows);
                if (counts[i] / rowBytes < visibleRows) {
                    throw damaged("block %s has %s bytes for %s rows of %s bytes", i, counts[i], visibleRows, rowBytes);
                }
                counts[i] = visibleRows * rowBytes;
            }
            if (starts[i] == 0) {
                throw damaged("block %s has no position", i);
            }
            input.checkRange(starts[i], counts[i]);
        }
    }

    private boolean areAdjacent(long[] starts, long[] counts, int rows)
    {
        int strips = ceilDiv(height, rows);
        for (int i = 0; i < strips * planes(); i++) {
            if (counts[i] == 0 || (i % strips != 0 && starts[i] != starts[i - 1] + counts[i - 1])) {
                return false;
            }
        }
        return true;
    }

    private int plainBlockHeight()
    {
        int rows = clamp(PLAIN_BLOCK_BYTES / rowBytes, 1, storedHeight);
        // A block must not straddle two strips
        while (storedHeight < height && storedHeight % rows != 0) {
            rows--;
        }
        return rows;
    }

    int width()
    {
        return width;
    }

    int height()
    {
        return height;
    }

    int bands()
    {
        return bands;
    }

    int bandsPerBlock()
    {
        return bandsPerBlock;
    }

    int blockWidth()
    {
        return blockWidth;
    }

    int blockHeight()
    {
        return blockHeight;
    }

    /**
     * The bytes of one row of a decompressed block.
     */
    long rowBytes()
    {
        return rowBytes;
    }

    int planes()
    {
        return bands / bandsPerBlock;
    }

    int index(int plane, int blockColumn, int blockRow)
    {
        return (plane * down + blockRow) * across + blockColumn;
    }

    int firstBand(int index)
    {
        return index / (across * down);
    }

    /**
     * The part of the image that a block holds, without the padding at the right and bottom edges.
     */
    Window window(int index)
    {
        int x = index % across * blockWidth;
        int y = top(index);
        return new Window(x, y, min(blockWidth, width - x), min(blockHeight, height - y));
    }

    long offset(int index)
    {
        return offsets[storedIndex(index)] + top(index) % storedHeight * rowBytes;
    }

    /**
     * Zero for a block that a sparse file leaves out.
     */
    long length(int index)
    {
        long stored = lengths[storedIndex(index)];
        if (uncompressed && stored != 0) {
            return min(blockHeight, height - top(index)) * rowBytes;
        }
        return stored;
    }

    long retainedBytes()
    {
        return (long) Long.BYTES * (offsets.length + lengths.length);
    }

    private int top(int index)
    {
        return index / across % down * blockHeight;
    }

    private int storedIndex(int index)
    {
        return (firstBand(index) * ceilDiv(height, storedHeight) + top(index) / storedHeight) * across + index % across;
    }
}
