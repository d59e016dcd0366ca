package io.trinoraster.connector.internals;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

/**
 * Trino computes a query without FROM, and any VALUES, while it sets a task up, on a thread that no cancel interrupts.
 * That thread holds the task's lock. Only the task's end makes one of Trino's notification threads wait for that lock, which is the sign.
 */
public final class TaskSetup
{
    private static final String SETUP_THREAD = "Task-";
    private static final String NOTIFICATION_THREAD = "task-notification-";
    private static final long LOOK_EVERY_NANOS = MILLISECONDS.toNanos(250);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final ThreadLocal<Long> LAST_LOOK = ThreadLocal.withInitial(System::nanoTime);

    private TaskSetup() {}

    /**
     * Whether this thread sets up a task that has been cancelled or has failed meanwhile.
     */
    public static boolean isAbandoned()
    {
        Thread thread = Thread.currentThread();
        if (!thread.getName().startsWith(SETUP_THREAD) || System.nanoTime() - LAST_LOOK.get() < LOOK_EVERY_NANOS) {
            return false;
        }
        LAST_LOOK.set(System.nanoTime());
        return Arrays.stream(THREADS.getThreadInfo(THREADS.getAllThreadIds()))
                .anyMatch(other -> other != null
                        && other.getLockOwnerId() == thread.threadId()
                        && other.getThreadName().startsWith(NOTIFICATION_THREAD)
                        && other.getLockInfo().getClassName().equals(Object.class.getName()));
    }
}
