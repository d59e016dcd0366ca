package io.trinoraster.connector.internals;

import java.lang.ref.Cleaner;
import java.util.concurrent.locks.LockSupport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Trino does not tell an aggregate or a table function that its query has failed or was cancelled. But by default each driver
 * has a thread to itself, which bears the driver's name until it ends. With another scheduler, only the garbage collector knows.
 */
public final class DriverEnd
{
    private static final String DRIVER_THREAD = "SplitRunner-";
    private static final long LOOK_EVERY_NANOS = MILLISECONDS.toNanos(250);
    private static final Cleaner CLEANER = Cleaner.create();

    private DriverEnd() {}

    /**
     * Runs a cleanup once: when it is asked for, or soon after this thread's driver has ended. It must not refer to the owner.
     */
    public static Cleaner.Cleanable register(Object owner, Runnable cleanup)
    {
        Cleaner.Cleanable cleanable = CLEANER.register(owner, cleanup);
        Thread driver = Thread.currentThread();
        String name = driver.getName();
        if (name.startsWith(DRIVER_THREAD) && CurrentQuery.id().isPresent()) {
            Thread.startVirtualThread(() -> {
                while (driver.getName().contains(name)) {
                    LockSupport.parkNanos(LOOK_EVERY_NANOS);
                }
                cleanable.clean();
            });
        }
        return cleanable;
    }
}
