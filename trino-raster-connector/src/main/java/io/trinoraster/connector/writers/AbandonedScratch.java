package io.trinoraster.connector.writers;

import io.trinoraster.core.geotiff.ScratchFile;

import java.lang.ref.Cleaner;

import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * Trino does not tell an aggregate that its query was cancelled or failed elsewhere: only garbage collection shows that.
 * A quiet node may not collect for hours, so a scratch file that lies unused asks for it, at ever longer intervals.
 */
final class AbandonedScratch
{
    private static final Cleaner CLEANER = Cleaner.create();
    private static final long FIRST_WAIT_SECONDS = 15;

    private AbandonedScratch() {}

    static ScratchFile closeWith(Object owner, ScratchFile scratch)
    {
        CLEANER.register(owner, scratch::close);
        watch(scratch, FIRST_WAIT_SECONDS);
        return scratch;
    }

    private static void watch(ScratchFile scratch, long seconds)
    {
        long uses = scratch.uses();
        delayedExecutor(seconds, SECONDS).execute(() -> {
            if (!scratch.isOpen()) {
                return;
            }
            if (scratch.uses() != uses) {
                watch(scratch, FIRST_WAIT_SECONDS);
                return;
            }
            System.gc();
            watch(scratch, 2 * seconds);
        });
    }
}
