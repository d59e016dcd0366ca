package io.trinoraster.core.zones;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.model.PixelType;
import io.trinoraster.core.model.Window;

import java.util.Optional;

/**
 * Where a zone's selected pixels lie.
 */
final class SelectedArea
{
    private Window window;
    private long pixelCount;

    private SelectedArea() {}

    /**
     * The window that the selected pixels fill without a gap, if there is one.
     */
    static Optional<Window> filledWindow(Zone zone, SelectionRule rule)
    {
        SelectedArea area = measure(zone, rule);
        return Optional.ofNullable(area.window).filter(window -> window.size() == area.pixelCount);
    }

    /**
     * The window of a one-band result, with its memory reserved.
     */
    static Window reserveResult(Zone zone, SelectionRule rule, Extent extent, int bands, PixelType type)
    {
        Window box = extent == Extent.RASTER ? zone.grid().window() : zone.box();
        Limits.reserveResult(box.width(), box.height(), bands, type);
        if (box.equals(zone.grid().window())) {
            return box;
        }
        // A geometry that ends on a pixel's edge can select the pixel beyond
        Window selected = measure(zone, rule).window;
        return selected == null ? box : Windows.around(box, selected);
    }

    private static SelectedArea measure(Zone zone, SelectionRule rule)
    {
        SelectedArea area = new SelectedArea();
        zone.select(rule, runs -> {
            area.window = area.window == null ? runs.window() : Windows.around(area.window, runs.window());
            area.pixelCount += runs.pixelCount();
        });
        return area;
    }
}
