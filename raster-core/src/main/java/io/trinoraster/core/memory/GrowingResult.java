package io.trinoraster.core.memory;

/**
 * Holds a result whose size is not known beforehand to the limit of one value and the node's budget.
 */
public final class GrowingResult
{
    private static final long STEP_BYTES = 1 << 16;

    private final String what;
    private double bytes;
    private double reserved;

    public GrowingResult(String what)
    {
        this.what = what + ", so far,";
    }

    /**
     * Call before allocating.
     */
    public void add(double moreBytes)
    {
        bytes += moreBytes;
        if (bytes > reserved) {
            Limits.checkValueSize(what, bytes);
            MemoryBudget.reserve((long) (bytes - reserved) + STEP_BYTES);
            reserved = bytes + STEP_BYTES;
        }
    }
}
