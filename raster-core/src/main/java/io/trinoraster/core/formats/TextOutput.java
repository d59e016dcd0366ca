package io.trinoraster.core.formats;

import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import io.trinoraster.core.memory.WayOut;
import io.trinoraster.core.model.Cancellation;

/**
 * Text that grows within the limit of one value.
 */
final class TextOutput
{
    private static final int CHECK_INTERVAL = 64 * 1024;
    // The builder's spare room, and the copies that make a value of it
    private static final int COPIES = 4;

    private final String what;
    private final StringBuilder text = new StringBuilder();
    private int checkedLength;

    /**
     * Refuses at once what cannot fit even at its shortest.
     */
    TextOutput(String what, double leastBytes)
    {
        Limits.checkValueSize(what, leastBytes, WayOut.SMALLER_PICTURE);
        this.what = what;
    }

    TextOutput append(String part)
    {
        text.append(part);
        if (text.length() - checkedLength > CHECK_INTERVAL) {
            check();
        }
        return this;
    }

    String finish()
    {
        check();
        return text.toString();
    }

    private void check()
    {
        Cancellation.poll();
        Limits.checkValueSize(what, text.length(), WayOut.SMALLER_PICTURE);
        MemoryBudget.reserve((long) COPIES * (text.length() - checkedLength));
        checkedLength = text.length();
    }
}
