package io.trinoraster.core.io;

import io.trinoraster.core.model.Cancellation;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/**
 * The requests that a node makes before their answers are needed, so many at a time. Each only fills a cache,
 * so its failure is dropped: whoever needs the answer then asks again, and gets an error of its own.
 */
public final class BackgroundRequests
{
    private final Semaphore slots;

    public BackgroundRequests(int maxRequests)
    {
        slots = new Semaphore(maxRequests, true);
    }

    public Request start(Runnable work)
    {
        return prepare(work, () -> {}).start();
    }

    /**
     * @param atEnd runs once, also for a request that is cancelled before its turn
     */
    Request prepare(Runnable work, Runnable atEnd)
    {
        return new Request(work, atEnd);
    }

    public final class Request
    {
        private final Thread thread;
        private final FutureTask<Void> task;

        private Request(Runnable work, Runnable atEnd)
        {
            // The name of a thread tells the store which query it works for
            thread = Thread.ofVirtual().name("raster-request-for-" + Thread.currentThread().getName()).unstarted(this::runInTurn);
            task = new FutureTask<>(work, null)
            {
                @Override
                protected void done()
                {
                    atEnd.run();
                    thread.interrupt();
                }
            };
        }

        Request start()
        {
            thread.start();
            return this;
        }

        private void runInTurn()
        {
            try {
                slots.acquire();
            }
            catch (InterruptedException _) {
                return;
            }
            try {
                task.run();
            }
            finally {
                slots.release();
            }
        }

        /**
         * Makes the request on this thread if its turn has not come, so that a stalled server holds up only its own readers.
         */
        public void await()
        {
            task.run();
            try {
                task.get();
            }
            catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
            catch (ExecutionException | CancellationException _) {
                // The cache stays without the answer
            }
            Cancellation.poll();
        }

        public void cancel()
        {
            // The task may be running on another query's thread, which must not be interrupted
            task.cancel(false);
        }

        boolean hasEnded()
        {
            return task.isDone();
        }
    }
}
