package io.trinoraster.core.geotiff;

import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Some bands of a window of one image, while its blocks arrive.
 */
final class Canvas
{
    private final int imageNumber;
    private final TiffImage image;
    private final BlockLayout layout;
    private final BitSet bands;
    private final Window window;
    private final Pixels[] pixels;

    Canvas(int imageNumber, TiffImage image, BitSet bands, Window window)
    {
        this.imageNumber = imageNumber;
        this.image = image;
        this.layout = image.layout();
        this.bands = bands;
        this.window = window;
        this.pixels = new Pixels[layout.bands()];
    }

    /**
     * Lists the blocks that the window needs and the file has.
     */
    void addBlocks(List<TiffBlock> blocks)
    {
        forEachBlock(index -> {
            if (layout.length(index) != 0) {
                blocks.add(new TiffBlock(imageNumber, index, layout.offset(index), image.storedLength(index)));
            }
        });
    }

    /**
     * Fills in for the blocks that a sparse file leaves out.
     */
    void fillGaps()
    {
        forEachBlock(index -> {
            if (layout.length(index) == 0) {
                fill(index);
            }
        });
    }

    private void forEachBlock(IntConsumer action)
    {
        for (int plane = 0; plane < layout.planes(); plane++) {
            if (layout.planes() > 1 && !bands.get(plane)) {
                continue;
            }
            for (int row = window.y() / layout.blockHeight(); row <= (window.endY() - 1) / layout.blockHeight(); row++) {
                for (int column = window.x() / layout.blockWidth(); column <= (window.endX() - 1) / layout.blockWidth(); column++) {
                    action.accept(layout.index(plane, column, row));
                }
            }
        }
    }

    private void fill(int index)
    {
        Window part = layout.window(index).intersect(window).orElseThrow().shift(-window.x(), -window.y());
        int firstBand = layout.firstBand(index);
        for (int band = firstBand; band < firstBand + layout.bandsPerBlock(); band++) {
            if (bands.get(band)) {
                Pixels target = target(band);
                for (int y = part.y(); y < part.endY(); y++) {
                    target.fill(y * window.width() + part.x(), part.width(), image.fillValue());
                }
            }
        }
    }

    void paste(TiffBlock block, List<Pixels> planes)
    {
        Window blockWindow = layout.window(block.index());
        Window part = blockWindow.intersect(window).orElseThrow();
        int firstBand = layout.firstBand(block.index());
        for (int plane = 0; plane < planes.size(); plane++) {
            int band = firstBand + plane;
            if (!bands.get(band)) {
                continue;
            }
            if (blockWindow.equals(window)) {
                pixels[band] = planes.get(plane);
            }
            else {
                target(band).paste(planes.get(plane), part.shift(-blockWindow.x(), -blockWindow.y()), part.x() - window.x(), part.y() - window.y());
            }
        }
    }

    Pixels band(int band)
    {
        return pixels[band];
    }

    private Pixels target(int band)
    {
        if (pixels[band] == null) {
            pixels[band] = Pixels.allocate(image.pixelType(), window.width(), window.height());
        }
        return pixels[band];
    }
}
