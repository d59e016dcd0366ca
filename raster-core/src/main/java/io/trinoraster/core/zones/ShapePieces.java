package io.trinoraster.core.zones;

import io.trinoraster.core.model.Cancellation;
import io.trinoraster.core.model.Window;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Covers a shape with windows of bounded size that do not overlap. Space between distant parts costs nothing.
 */
final class ShapePieces
{
    static final int LARGEST_PIECE = 1024 * 1024;

    // A multiple of the usual block sizes, so that neighbouring pieces rarely share a block
    private static final int CUT_STEP = 512;

    private ShapePieces() {}

    /**
     * Gives the action each piece inside the window, with the parts that reach it.
     */
    static void forEach(List<ShapePart> parts, Window window, BiConsumer<Window, List<ShapePart>> action)
    {
        Cancellation.poll();
        List<ShapePart> near = new ArrayList<>();
        Window box = null;
        for (ShapePart part : parts) {
            Optional<Window> reach = part.reach(window);
            if (reach.isPresent()) {
                near.add(part);
                box = box == null ? reach.get() : Windows.around(box, reach.get());
            }
        }
        if (box == null) {
            return;
        }
        if (box.size() <= LARGEST_PIECE) {
            action.accept(box, near);
        }
        else if (box.width() > box.height()) {
            int width = firstHalf(box.x(), box.width());
            forEach(near, new Window(box.x(), box.y(), width, box.height()), action);
            forEach(near, new Window(box.x() + width, box.y(), box.width() - width, box.height()), action);
        }
        else {
            int height = firstHalf(box.y(), box.height());
            forEach(near, new Window(box.x(), box.y(), box.width(), height), action);
            forEach(near, new Window(box.x(), box.y() + height, box.width(), box.height() - height), action);
        }
    }

    private static int firstHalf(int start, int length)
    {
        return (start + length / 2) / CUT_STEP * CUT_STEP - start;
    }
}
