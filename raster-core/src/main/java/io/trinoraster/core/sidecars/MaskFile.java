package io.trinoraster.core.sidecars;

import com.google.common.collect.ImmutableList;
import io.trinoraster.core.io.Masks;
import io.trinoraster.core.io.RasterFile;
import io.trinoraster.core.model.Grid;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Collections;
import java.util.List;

import static java.lang.Math.toIntExact;

/**
 * A {@code .msk}: a TIFF of one band for all, or of one for each, that is 0 at invalid pixels.
 */
record MaskFile(RasterFile masks)
{
    /**
     * For each of the bands, the mask of a window in an image of this size.
     */
    List<boolean[]> read(Grid image, List<Integer> bands, Window window)
    {
        if (masks.storedBands().size() == 1) {
            return Collections.nCopies(bands.size(), read(image, 0, window));
        }
        return bands.stream().map(band -> read(image, band, window)).toList();
    }

    private boolean[] read(Grid image, int band, Window window)
    {
        for (int overview = 0; overview == 0 || overview <= masks.overviewCount(); overview++) {
            if (masks.grid(overview).window().equals(image.window())) {
                return Masks.nonZero(masks.readStored(overview, ImmutableList.of(band), window).getFirst());
            }
        }
        return sample(image, band, window);
    }

    // An overview that has no mask of its own takes that of the full resolution under each pixel's centre
    private boolean[] sample(Grid image, int band, Window window)
    {
        Grid full = masks.grid(0);
        int left = position(window.x(), image.width(), full.width());
        int width = position(window.endX() - 1, image.width(), full.width()) + 1 - left;
        boolean[] valid = new boolean[toIntExact(window.size())];
        for (int y = 0; y < window.height(); y++) {
            Pixels row = masks.readStored(0, ImmutableList.of(band), new Window(left, position(window.y() + y, image.height(), full.height()), width, 1)).getFirst();
            for (int x = 0; x < window.width(); x++) {
                valid[y * window.width() + x] = row.sample(position(window.x() + x, image.width(), full.width()) - left) != 0;
            }
        }
        return valid;
    }

    private static int position(int index, int size, int fullSize)
    {
        return (int) ((index + 0.5) * fullSize / size);
    }
}
