package io.trinoraster.core.warp;

import io.trinoraster.core.model.Band;
import io.trinoraster.core.model.Pixels;
import io.trinoraster.core.model.Window;

import java.util.Arrays;

import static java.lang.Double.NaN;

/**
 * For kernels that look at a pixel's neighbours.
 */
public final class Margins
{
    private Margins() {}

    public static Window around(Window window, int margin)
    {
        return new Window(window.x() - margin, window.y() - margin, window.width() + 2 * margin, window.height() + 2 * margin);
    }

    /**
     * Reads a window that overlaps a band's extent into a row-major array, with NaN for invalid pixels and those beyond the extent.
     */
    public static void readValues(Band band, Window extent, Window window, double[] values)
    {
        Window inside = window.intersect(extent).orElseThrow();
        if (!inside.equals(window)) {
            Arrays.fill(values, 0, (int) window.size(), NaN);
        }
        Pixels pixels = band.read(inside);
        for (int row = 0; row < inside.height(); row++) {
            pixels.readValues(row * inside.width(), inside.width(), values, (inside.y() - window.y() + row) * window.width() + inside.x() - window.x());
        }
    }
}
