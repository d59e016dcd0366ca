package io.trinoraster.core.zones;

import io.trinoraster.core.model.Window;

import static java.lang.Math.max;
import static java.lang.Math.min;

final class Windows
{
    private Windows() {}

    /**
     * The smallest window that holds both.
     */
    static Window around(Window first, Window second)
    {
        int x = min(first.x(), second.x());
        int y = min(first.y(), second.y());
        return new Window(x, y, max(first.endX(), second.endX()) - x, max(first.endY(), second.endY()) - y);
    }
}
